// The game so far, kept in the page's address, so that a reload or a link comes back to it.
// Each reply is kept with its guess, since the file may hold another tree by then.

import { follow, pathTo, root } from "./tree.js";

export function writeAddress(node) {
  const steps = pathTo(node).slice(1);
  const address = new URL(location.href);
  const move = (step) => Object.entries({ guess: step.parent.code, reply: step.reply });
  address.hash = new URLSearchParams(steps.flatMap(move));
  history.replaceState(null, "", address);
}

/** The `node` that the address leads to. If it `isCut`, a move in it did not fit the tree. */
export function readAddress() {
  const moves = new URLSearchParams(location.hash.slice(1));
  const guesses = moves.getAll("guess");
  let node = root;
  for (const [turn, reply] of moves.getAll("reply").entries()) {
    const next = guesses[turn] === node.code && follow(node, reply);
    if (!next) return { node, isCut: true };
    node = next;
  }
  return { node, isCut: false };
}
