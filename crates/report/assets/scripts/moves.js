// How guesses and replies look on the screen.

import { counted, say, sayWith } from "./language.js";
import { element } from "./parts.js";
import { costOf, DONE, partsOf, turnsTo } from "./tree.js";

/** @import { Look, TreeNode } from "./tree.js" */

/** @type {Record<string, string>} */
export const COLOURS = { B: "grey", Y: "yellow", G: "green" };

/**
 * A tile as a screen reader says it.
 * @param {string} symbol
 * @param {string} mark `G`, `Y` or `B`.
 */
export function spokenTile(symbol, mark) {
  return `${symbol} ${{ G: say("green"), Y: say("yellow") }[mark] ?? say("grey")}`;
}

/**
 * Whether the symbols are the initials of colours, as in `RGBYOP`. `tiles.css` paints each.
 * @param {Look} look
 */
export function hasPegs({ hasTiles, alphabet }) {
  const symbols = alphabet ?? "";
  return !hasTiles && /^[RGBYOPVCMNWK]+$/i.test(symbols) && /[RGBY].*[RGBY]/i.test(symbols);
}

/**
 * @param {string} symbol
 * @param {string} className
 */
export function peg(symbol, className) {
  const made = element("span", className, symbol);
  made.dataset.peg = symbol.toUpperCase();
  return made;
}

/**
 * A code within a line.
 * @param {Look} look
 * @param {{code: string, role?: string}} guess
 */
export function codeOf(look, { code, role = "" }) {
  const symbols = hasPegs(look) ? [...code].map((symbol) => peg(symbol, "")) : [code];
  return element("bdi", `code ${role}`, ...symbols);
}

/**
 * A code with a tile for each symbol.
 * @param {Look} look
 * @param {string} code
 * @param {string} marks Such as `GYB`. They colour the tiles.
 */
export function tilesOf(look, code, marks = "") {
  const symbols = [...code];
  const tiles = symbols.map((symbol, place) =>
    hasPegs(look)
      ? peg(symbol, "tile")
      : element("span", `tile ${COLOURS[marks[place]] ?? "plain"}`, symbol),
  );
  const row = element("span", "tiles", ...tiles);
  const spoken = symbols.map((symbol, place) => spokenTile(symbol, marks[place])).join(", ");
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", marks ? spoken : code);
  return row;
}

/**
 * A code that stands alone: as the guess to play, or as the secret once it is `known`.
 * @param {Look} look
 * @param {{code: string, role?: string}} guess
 */
export function displayOf(look, { code, role }) {
  const isFound = role === "known";
  if (look.hasNames) return element("bdi", isFound ? "name hit" : "name", code);
  return tilesOf(look, code, isFound ? "G".repeat([...code].length) : "");
}

/**
 * @param {Look} look
 * @param {string} guess
 * @param {string} reply
 */
export function replyOf(look, guess, reply) {
  const parts = partsOf(look, reply);
  if (parts.length === 1) return partOf(look, guess, reply);
  /** @param {string} part */
  const shown = (part) =>
    part === DONE ? element("span", "done", "–") : partOf(look, guess, part);
  return element("span", "boards", ...parts.map(shown));
}

/**
 * The reply of one board.
 * @param {Look} look
 * @param {string} guess
 * @param {string} reply
 */
export function partOf(look, guess, reply) {
  if (look.hasTiles) return tilesOf(look, guess, reply);
  return element("bdi", reply === look.hitReply(guess) ? "reply hit" : "reply", reply);
}

/**
 * The reply that leads to `node`. The root has none.
 * @param {TreeNode} node
 */
export function replyTo({ tree, parent, reply }) {
  return parent ? replyOf(tree, parent.code, reply) : "";
}

/**
 * A guess and its reply, as an item of a list of the class `moves`.
 * @param {Look} look
 * @param {{code: string, role?: string, reply: string}} move
 */
export function moveOf(look, move) {
  const guess = look.hasTiles ? "" : codeOf(look, move);
  return element("li", "", guess, replyOf(look, move.code, move.reply), priceOf(look, move));
}

/**
 * What a guess costs, if guesses have costs.
 * @param {Look} look
 * @param {{code: string, role?: string}} guess
 */
export function priceOf(look, { code, role }) {
  if (!look.costs || role === "known") return "";
  return element("small", "price", say("costs {cost}", { cost: costOf(look, code) }));
}

/**
 * So many secrets, or with several boards so many ways to choose them.
 * @param {Look} look
 * @param {number} count
 */
export function countedSecrets({ boards = 1 }, count) {
  if (boards === 1) return counted(count, "secret");
  const sets = boards === 2 ? counted(count, "pair") : counted(count, "set");
  return say("{sets} of secrets", { sets });
}

/**
 * A list item for each clue, and for each guess on the way to `node`. Once the secret is known, each
 * false reply is marked.
 * @param {TreeNode} node
 */
export function movesTo(node) {
  const moves = [...node.tree.clues, ...turnsTo(node)];
  const items = moves.map((move) => moveOf(node.tree, move));
  for (const [turn, truth] of node.lies ?? []) {
    const reply = replyOf(node.tree, moves[turn - 1].code, truth);
    const words = sayWith("false; the true reply is {reply}", { reply });
    items[turn - 1].append(element("span", "lie", ...words));
  }
  return items;
}

/**
 * What stands before the code of `node`: the number of the guess, or that none is needed.
 * @param {TreeNode} node
 */
export function leadOf(node) {
  return element("small", "", node.role === "known" ? say("it is") : `#${node.guesses}`);
}
