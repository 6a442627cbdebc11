// How the codes and the turns of a board look.

import { element, moves as pages, say } from "../shared.ts";
import { type Child, hint } from "../widgets.ts";
import type { Board, OneBoard, Reply, Row } from "./board.ts";

export function looks(board: Board) {
  const hasNames = board.names !== null;
  const alphabet = hasNames || board.listed ? null : board.symbols.join("");
  const look = { hasTiles: board.tiles, hasNames, alphabet, hitReply: () => "" };
  return {
    code: (code: string) => pages.codeOf(look, { code }),
    display: (code: string) => pages.displayOf(look, { code }),
    found: (code: string) => pages.displayOf(look, { code, role: "known" }),
    reply: ({ guess, reply, hit }: Reply) =>
      pages.replyOf({ ...look, hitReply: () => (hit ? reply : "") }, guess, reply),
  };
}

export function replyOf(board: Board, reply: Reply): Child {
  return looks(board).reply(reply);
}

export function leftOf(count: number) {
  return say("{count} left", { count });
}

/** What is left on each board, for a screen reader. */
export function allLeftOf(board: Board) {
  return board.boards.map((own) => (own.done ? say("done") : leftOf(own.count))).join(", ");
}

/** A board's name, which a game with just one does without. */
export function nameOf(board: Board, index: number) {
  return board.boards.length > 1 ? say("Board {number}", { number: index + 1 }) : "";
}

/** What every list of turns shows of the one at index `at`. */
export function rowOf(board: Board, row: Row, at: number): Child[] {
  const [reply, cost] = [looks(board).reply(row), board.turns[at]?.cost];
  for (const place of row.false_tiles) reply.children[place]?.classList.add("false");
  const places = row.false_tiles.map((place) => place + 1).join(", ");
  return [
    board.tiles ? "" : looks(board).display(row.guess),
    reply,
    row.lie ? element("b", "bad", say("a lie")) : "",
    places && element("small", "bad", say("false: tile {places}", { places })),
    cost == null ? "" : element("small", "cost", say("cost {cost}", { cost })),
    element("small", "left", leftOf(row.left)),
  ];
}

/** The turns of each board, side by side. `below` makes what stands under one's turns. */
export function boardsOf(
  board: Board,
  item: (row: Row, at: number) => Child[],
  below: (one: OneBoard) => Child = () => "",
) {
  const panel = (one: OneBoard, index: number) => {
    const name = nameOf(board, index);
    const items = one.rows.map((row, at) => element("li", "", ...item(row, at)));
    const list = element("ol", "moves turns", ...items);
    list.ariaLabel = name || say("The game so far");
    const state = element("small", "", one.done ? `✓ ${say("done")}` : leftOf(one.count));
    return element("div", "board", name && element("h3", "", name, " ", state), list, below(one));
  };
  const { cost, turns } = board;
  const spent = cost !== null && turns.length > 0 && hint(say("Cost in all: {cost}", { cost }));
  const panels = element("div", "boards", ...board.boards.map(panel));
  panels.style.setProperty("--length", String(board.length));
  return [panels, spent || ""];
}

/** The candidates of one board, each as `show` makes it from its look. */
export function candidatesOf(
  board: Board,
  one: OneBoard,
  show: (look: Child, code: string) => Child,
) {
  const { code: look } = looks(board);
  const items = one.candidates.map((code) => element("li", "", show(look(code), code)));
  const more = one.count - items.length;
  if (more > 0) items.push(element("li", "hint", say("and {count} more", { count: more })));
  return element("ul", "candidates", ...items);
}

/** The secrets, once they are told. */
export function secretsOf(board: Board) {
  return (board.secrets ?? []).map((own) => element("div", "guess", looks(board).found(own)));
}
