// How guesses and replies look on the screen.

import { element } from "./parts.js";
import { alphabet, clues, hasNames, hasTiles, hitReply, pathTo } from "./tree.js";

export const COLOURS = { B: "grey", Y: "yellow", G: "green" };

/** Whether the symbols are the initials of colours, as in `RGBYOP`. `tiles.css` paints each. */
const hasPegs =
  !hasTiles && /^[RGBYOPVCMNWK]+$/i.test(alphabet ?? "") && /[RGBY].*[RGBY]/i.test(alphabet);

function peg(symbol, className) {
  const made = element("span", className, symbol);
  made.dataset.peg = symbol.toUpperCase();
  return made;
}

export function codeOf({ code, role = "" }) {
  const symbols = hasPegs ? [...code].map((symbol) => peg(symbol, "")) : [code];
  return element("bdi", `code ${role}`, ...symbols);
}

/** A code with a tile for each symbol; `marks` such as `GYB` colour them. */
function tiles(code, marks = "") {
  const symbols = [...code];
  const colour = (place) => COLOURS[marks[place]] ?? "plain";
  const tile = (symbol, place) =>
    hasPegs ? peg(symbol, "tile") : element("span", `tile ${colour(place)}`, symbol);
  const row = element("span", "tiles", ...symbols.map(tile));
  const spoken = symbols.map((symbol, place) => `${symbol} ${colour(place)}`).join(", ");
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", marks ? spoken : code);
  return row;
}

/** The code of `node`, to stand alone: as the guess to play, or as the secret once it is known. */
export function displayOf({ code, role }) {
  const isFound = role === "known";
  if (hasNames) return element("bdi", isFound ? "name hit" : "name", code);
  return tiles(code, isFound ? "G".repeat([...code].length) : "");
}

function replyOf(guess, reply) {
  if (hasTiles) return tiles(guess, reply);
  return element("bdi", reply === hitReply(guess) ? "reply hit" : "reply", reply);
}

/** The reply that leads to `node`. */
export function replyTo(node) {
  return replyOf(node.parent.code, node.reply);
}

/** A list item for each clue, and for each guess on the way to `node`. */
export function movesTo(node) {
  const move = (guess, reply) =>
    element("li", "", hasTiles ? "" : codeOf(guess), replyOf(guess.code, reply));
  const steps = pathTo(node).slice(1);
  return [
    ...clues.map((clue) => move(clue, clue.reply)),
    ...steps.map((step) => move(step.parent, step.reply)),
  ];
}

/** What stands before the code of `node`: the number of the guess, or that none is needed. */
export function leadOf(node) {
  return element("small", "", node.role === "known" ? "it is" : `#${node.guesses}`);
}
