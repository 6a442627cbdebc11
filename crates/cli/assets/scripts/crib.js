// The crib sheet: the whole tree for paper, whatever is folded on the screen. It is made only when
// the page is printed.

import { byId, codeOf, element, replyTo, stepTo } from "./parts.js";
import { isLeaf, nodes, root } from "./tree.js";

/** A guess, and after it the replies that leave one secret. */
function cribLine(node) {
  const line = element("div", node.depth <= 1 ? "line opening" : "line", ...stepTo(node));
  line.style.setProperty("--depth", Math.max(node.depth - 1, 0));
  for (const leaf of node.children.filter(isLeaf)) {
    line.append(element("span", "ending", replyTo(leaf), " ", codeOf(leaf)));
  }
  return line;
}

function fillSheet() {
  const sheet = byId("sheet");
  if (sheet.hasChildNodes()) return;
  for (const node of nodes) {
    if (node === root || !isLeaf(node)) sheet.append(cribLine(node));
  }
}

export function startCrib() {
  byId("print").addEventListener("click", () => window.print());
  window.addEventListener("beforeprint", fillSheet);
  // Some browsers only switch the medium, and send no event of their own.
  const paper = window.matchMedia("print");
  paper.addEventListener("change", fillSheet);
  if (paper.matches) fillSheet();
}
