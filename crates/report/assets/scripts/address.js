// The game so far, kept in the page's address, so that a reload or a link comes back to it.
// Each reply is kept with its guess, since the file may hold another tree by then.

import { follow, turnsTo } from "./tree.js";

/** @import { Tree, TreeNode } from "./tree.js" */

/** Which tree of a mix the address names, if any. */
export function addressedTree() {
  return new URLSearchParams(location.hash.slice(1)).get("tree");
}

/**
 * @param {TreeNode | undefined} node
 * @param {string | null} tree
 */
export function writeAddress(node, tree = addressedTree()) {
  const keys = new URLSearchParams(tree ? { tree } : {});
  for (const { code, reply } of node ? turnsTo(node) : []) {
    keys.append("guess", code);
    keys.append("reply", reply);
  }
  const address = new URL(location.href);
  address.hash = keys.toString();
  history.replaceState(null, "", address);
}

/**
 * The `node` that the address leads to. If it `isCut`, a move in it did not fit the tree.
 * @param {Tree} tree
 */
export function readAddress(tree) {
  const moves = new URLSearchParams(location.hash.slice(1));
  const guesses = moves.getAll("guess");
  let [node] = tree.nodes;
  for (const [turn, reply] of moves.getAll("reply").entries()) {
    const next = guesses[turn] === node.code && follow(node, reply);
    if (!next) return { node, isCut: true };
    node = next;
  }
  return { node, isCut: false };
}
