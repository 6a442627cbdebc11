// The folding tree. Only the rows below an unfolded node exist, and they are all siblings, so
// neither a large tree nor a deep one slows the page.

import { codeOf, leadOf, replyTo } from "./moves.js";
import { byId, counted, element } from "./parts.js";
import { branchesOf, isLeaf, pathTo, root } from "./tree.js";

/** The most replies of one guess that appear at once. */
const BATCH = 250;

const outline = byId("outline");

/** For a row, its `depth`, and either its `node` or the nodes that it stands in for, `hidden`. */
const contents = new WeakMap();
const rowOfNode = new WeakMap();

/** The nodes that the search has unfolded, and that the reader has not used since. */
const borrowed = new Set();

function makeRow(content, step, figures = []) {
  const cells = figures.map((figure) => element("span", "", figure));
  const row = element("div", "row", element("span", "step", ...step), ...cells);
  row.setAttribute("role", "treeitem");
  row.setAttribute("aria-level", content.depth + 1);
  row.style.setProperty("--depth", content.depth);
  row.tabIndex = -1;
  contents.set(row, content);
  return row;
}

function nodeRow(node) {
  const figures = [node.secrets, node.worst, node.average?.toFixed(2) ?? "–"];
  const step = [node.parent ? replyTo(node) : "", " ", leadOf(node), " ", codeOf(node)];
  const row = makeRow({ node, depth: node.depth }, step, figures);
  const [, worst, average] = figures;
  row.title = `${counted(node.secrets, "secret")}, worst ${worst}, average ${average}`;
  row.setAttribute("aria-posinset", node.place);
  row.setAttribute("aria-setsize", node.parent ? branchesOf(node.parent).length : 1);
  if (!isLeaf(node)) row.ariaExpanded = "false";
  rowOfNode.set(node, row);
  return row;
}

/** Rows for a batch of siblings that holds the one at `index`, and for those left out. */
function batchRows(siblings, index = 0) {
  const start = index - (index % BATCH);
  const standIn = (hidden) => {
    if (hidden.length === 0) return [];
    const row = makeRow({ hidden, depth: hidden[0].depth }, [`${hidden.length} more…`]);
    row.classList.add("more");
    return [row];
  };
  const shown = siblings.slice(start, start + BATCH).map(nodeRow);
  return [
    ...standIn(siblings.slice(0, start)),
    ...shown,
    ...standIn(siblings.slice(start + BATCH)),
  ];
}

function unfold(row, towards) {
  row.ariaExpanded = "true";
  row.after(...batchRows(branchesOf(contents.get(row).node), towards ? towards.place - 1 : 0));
}

function fold(row) {
  row.ariaExpanded = "false";
  const { depth } = contents.get(row);
  while (row.nextSibling && contents.get(row.nextSibling).depth > depth) row.nextSibling.remove();
}

function activate(row) {
  const { node, hidden } = contents.get(row);
  for (const step of pathTo(node ?? hidden[0])) borrowed.delete(step);
  if (hidden) {
    const rows = batchRows(hidden);
    row.replaceWith(...rows);
    focusRow(rows[0]);
  } else if (row.ariaExpanded === "true") fold(row);
  else if (row.ariaExpanded === "false") unfold(row);
}

/** The tree is one stop for the Tab key. */
function makeTabStop(row) {
  outline.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  row.tabIndex = 0;
}

function focusRow(row) {
  if (!row) return;
  makeTabStop(row);
  row.focus();
}

function parentRow(row) {
  const { node, hidden } = contents.get(row);
  return rowOfNode.get((node ?? hidden[0]).parent);
}

const KEYS = {
  ArrowDown: (row) => focusRow(row.nextSibling),
  ArrowUp: (row) => focusRow(row.previousSibling),
  ArrowRight: (row) => (row.ariaExpanded === "true" ? focusRow(row.nextSibling) : activate(row)),
  ArrowLeft: (row) => (row.ariaExpanded === "true" ? activate(row) : focusRow(parentRow(row))),
  Home: () => focusRow(outline.firstChild),
  End: () => focusRow(outline.lastChild),
  Enter: activate,
  " ": activate,
};

/** Folds all but the first guess. */
function foldAll() {
  const top = nodeRow(root);
  borrowed.clear();
  outline.replaceChildren(top);
  makeTabStop(top);
  activate(top);
}

/** Makes a row for `node`, whose parent has one. */
function bringOut(node) {
  const above = rowOfNode.get(node.parent);
  if (above.ariaExpanded === "false") {
    borrowed.add(node.parent);
    return unfold(above, node);
  }
  for (const row of outline.querySelectorAll(".more")) {
    const { hidden } = contents.get(row);
    if (hidden.includes(node)) row.replaceWith(...batchRows(hidden, hidden.indexOf(node)));
  }
}

/** Undoes `reveal`. What the reader has unfolded stays as it is. */
export function conceal() {
  for (const row of outline.querySelectorAll(".on-path")) row.classList.remove("on-path");
  for (const node of borrowed) if (rowOfNode.get(node).isConnected) fold(rowOfNode.get(node));
  borrowed.clear();
  if (!outline.querySelector('[tabindex="0"]')) makeTabStop(outline.firstChild);
}

/** Unfolds and marks the way to `node`. */
export function reveal(node) {
  conceal();
  for (const step of pathTo(node)) {
    if (!rowOfNode.get(step)?.isConnected) bringOut(step);
    rowOfNode.get(step).classList.add("on-path");
  }
  makeTabStop(rowOfNode.get(node));
}

/** Reveals `node`, and moves the keyboard and the view to it. */
export function goTo(node) {
  reveal(node);
  focusRow(rowOfNode.get(node));
}

export function startOutline() {
  foldAll();
  byId("fold").addEventListener("click", foldAll);
  outline.addEventListener("click", (event) => {
    const row = event.target.closest(".row");
    if (!row) return;
    focusRow(row);
    activate(row);
  });
  outline.addEventListener("keydown", (event) => {
    const action = KEYS[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action(event.target);
  });
}
