// The game so far, kept in the page's address, so that a reload or a link comes back to it.

import { follow, pathTo, root } from "./tree.js";

export function writeAddress(node) {
  const steps = pathTo(node).slice(1);
  const address = new URL(location.href);
  address.hash = new URLSearchParams(steps.map((step) => ["reply", step.reply]));
  history.replaceState(null, "", address);
}

/** The `node` that the address leads to. If it `isCut`, a reply in it did not fit the tree. */
export function readAddress() {
  let node = root;
  for (const reply of new URLSearchParams(location.hash.slice(1)).getAll("reply")) {
    const next = follow(node, reply);
    if (!next) return { node, isCut: true };
    node = next;
  }
  return { node, isCut: false };
}
