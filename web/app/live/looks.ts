// How the codes and the turns of a board look.

import { element, moves as pages, say } from "../shared.ts";
import type { Child } from "../widgets.ts";
import type { Board, Clue, Turn } from "./board.ts";

export function looks(board: Board) {
  const hasNames = board.names !== null;
  const alphabet = hasNames || board.listed ? null : board.symbols.join("");
  const look = { hasTiles: board.tiles, hasNames, alphabet, hitReply: () => "" };
  return {
    code: (code: string) => pages.codeOf(look, { code }),
    display: (code: string) => pages.displayOf(look, { code }),
    found: (code: string) => pages.displayOf(look, { code, role: "known" }),
    reply: ({ guess, reply, hit }: Clue) =>
      pages.replyOf({ ...look, hitReply: () => (hit ? reply : "") }, guess, reply),
  };
}

export function replyOf(board: Board, clue: Clue): Child {
  return looks(board).reply(clue);
}

export function leftOf(count: number) {
  return say("{count} left", { count });
}

/** What every list of turns shows of one. */
export function turnOf(board: Board, turn: Turn): Child[] {
  return [
    board.tiles ? "" : looks(board).display(turn.guess),
    replyOf(board, turn),
    turn.lie ? element("b", "bad", say("a lie")) : "",
    element("small", "left", leftOf(turn.left)),
  ];
}

/** The candidates, each as `show` makes it from its look. */
export function candidatesOf(board: Board, show: (look: Child, code: string) => Child) {
  const { code: look } = looks(board);
  const items = board.candidates.map((code) => element("li", "", show(look(code), code)));
  const more = board.count - items.length;
  if (more > 0) items.push(element("li", "hint", say("and {count} more", { count: more })));
  return element("ul", "candidates", ...items);
}
