// The folding tree. Only the rows below an unfolded node exist, and they are all siblings, so
// neither a large tree nor a deep one slows the page.

import { say } from "./language.js";
import { codeOf, countedSecrets, leadOf, priceOf, replyTo } from "./moves.js";
import { element } from "./parts.js";
import { branchesOf, isLeaf, pathTo } from "./tree.js";

/** @import { Child } from "./parts.js" */
/** @import { Tree, TreeNode } from "./tree.js" */

/**
 * What a row shows: its `node`, or else that and the further nodes that it stands in for, `hidden`.
 * @typedef {{node: TreeNode, hidden?: TreeNode[]}} RowContent
 */

/** The most replies of one guess that appear at once. */
const BATCH = 250;

export class Outline {
  #box;
  #root;

  /** @type {WeakMap<Element, RowContent>} */
  #contents = new WeakMap();

  /** @type {WeakMap<TreeNode, HTMLElement>} */
  #rows = new WeakMap();

  /** @type {Set<TreeNode>} What `reveal` has unfolded, and the reader has not used since. */
  #borrowed = new Set();

  /**
   * @param {HTMLElement} box An element with the role `tree`, which holds no other outline.
   * @param {Tree} tree
   */
  constructor(box, tree) {
    this.#box = box;
    this.#root = tree.nodes[0];
    this.foldAll();
    box.addEventListener("click", (event) => {
      const row = /** @type {Element} */ (event.target).closest(".row");
      if (!row) return;
      this.#focus(row);
      this.#activate(row);
    });
    box.addEventListener("keydown", (event) => {
      const action = this.#keys(/** @type {Element} */ (event.target))[event.key];
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    });
  }

  /** Folds all but the first guess. */
  foldAll() {
    const top = this.#nodeRow(this.#root);
    this.#borrowed.clear();
    this.#box.replaceChildren(top);
    this.#makeTabStop(top);
    this.#activate(top);
  }

  /** Undoes `reveal`. What the reader has unfolded stays as it is. */
  conceal() {
    for (const row of this.#box.querySelectorAll(".on-path")) row.classList.remove("on-path");
    for (const node of this.#borrowed) {
      if (this.#rowOf(node).isConnected) this.#fold(this.#rowOf(node));
    }
    this.#borrowed.clear();
    if (!this.#box.querySelector('[tabindex="0"]')) this.#makeTabStop(this.#rowOf(this.#root));
  }

  /** @param {TreeNode} node The way to it is unfolded and marked. */
  reveal(node) {
    this.conceal();
    for (const step of pathTo(node)) {
      if (step.parent && !this.#rows.get(step)?.isConnected) this.#bringOut(step, step.parent);
      this.#rowOf(step).classList.add("on-path");
    }
    this.#makeTabStop(this.#rowOf(node));
  }

  /** @param {TreeNode} node It is revealed, and the keyboard and the view move to it. */
  goTo(node) {
    this.reveal(node);
    this.#focus(this.#rowOf(node));
  }

  /** @param {TreeNode} node One that has had a row. */
  #rowOf(node) {
    return /** @type {HTMLElement} */ (this.#rows.get(node));
  }

  /** @param {Element} row */
  #contentOf(row) {
    return /** @type {RowContent} */ (this.#contents.get(row));
  }

  /**
   * @param {RowContent} content
   * @param {Child[]} step
   * @param {(string | number)[]} figures
   */
  #makeRow(content, step, figures = []) {
    const cells = figures.map((figure) => element("span", "", String(figure)));
    const row = element("div", "row", element("span", "step", ...step), ...cells);
    row.setAttribute("role", "treeitem");
    row.setAttribute("aria-level", String(content.node.depth + 1));
    row.style.setProperty("--depth", String(content.node.depth));
    row.tabIndex = -1;
    this.#contents.set(row, content);
    return row;
  }

  /** @param {TreeNode} node */
  #nodeRow(node) {
    const { tree } = node;
    const [worst, average] = [node.dearest, node.average?.toFixed(2) ?? "–"];
    const next = element("span", "", leadOf(node), " ", codeOf(tree, node));
    const step = [replyTo(node), " ", next, priceOf(tree, node)];
    const row = this.#makeRow({ node }, step, [node.secrets, worst, average]);
    const holes = { secrets: countedSecrets(tree, node.secrets), worst, average };
    row.title = tree.costs
      ? say("{secrets}, dearest game {worst}, mean cost {average}", holes)
      : say("{secrets}, worst {worst}, average {average}", holes);
    row.setAttribute("aria-posinset", String(node.place));
    row.setAttribute("aria-setsize", String(node.parent ? branchesOf(node.parent).length : 1));
    if (!isLeaf(node)) row.ariaExpanded = "false";
    this.#rows.set(node, row);
    return row;
  }

  /**
   * Rows for a batch of siblings that holds the one at `index`, and for those left out.
   * @param {TreeNode[]} siblings
   */
  #batchRows(siblings, index = 0) {
    const start = index - (index % BATCH);
    /** @param {TreeNode[]} hidden */
    const standIn = (hidden) => {
      if (hidden.length === 0) return [];
      const words = say("{count} more…", { count: hidden.length });
      const row = this.#makeRow({ node: hidden[0], hidden }, [words]);
      row.classList.add("more");
      return [row];
    };
    return [
      ...standIn(siblings.slice(0, start)),
      ...siblings.slice(start, start + BATCH).map((node) => this.#nodeRow(node)),
      ...standIn(siblings.slice(start + BATCH)),
    ];
  }

  /**
   * @param {Element} row
   * @param {number} index The branch that must get a row.
   */
  #unfold(row, index = 0) {
    row.ariaExpanded = "true";
    row.after(...this.#batchRows(branchesOf(this.#contentOf(row).node), index));
  }

  /** @param {Element} row */
  #fold(row) {
    row.ariaExpanded = "false";
    const { depth } = this.#contentOf(row).node;
    while (row.nextElementSibling && this.#contentOf(row.nextElementSibling).node.depth > depth) {
      row.nextElementSibling.remove();
    }
  }

  /** @param {Element} row */
  #activate(row) {
    const { node, hidden } = this.#contentOf(row);
    for (const step of pathTo(node)) this.#borrowed.delete(step);
    if (hidden) {
      const rows = this.#batchRows(hidden);
      row.replaceWith(...rows);
      this.#focus(rows[0]);
    } else if (row.ariaExpanded === "true") this.#fold(row);
    else if (row.ariaExpanded === "false") this.#unfold(row);
  }

  /**
   * The tree is one stop for the Tab key.
   * @param {HTMLElement} row
   */
  #makeTabStop(row) {
    this.#box.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    row.tabIndex = 0;
  }

  /** @param {Element | null | undefined} row */
  #focus(row) {
    if (!(row instanceof HTMLElement)) return;
    this.#makeTabStop(row);
    row.focus();
  }

  /**
   * What each key does on `row`.
   * @param {Element} row
   * @returns {Record<string, (() => void) | undefined>}
   */
  #keys(row) {
    const { parent } = this.#contentOf(row).node;
    const activate = () => this.#activate(row);
    const down = () => this.#focus(row.nextElementSibling);
    const out = () => this.#focus(parent && this.#rowOf(parent));
    const isOpen = row.ariaExpanded === "true";
    return {
      ArrowDown: down,
      ArrowUp: () => this.#focus(row.previousElementSibling),
      ArrowRight: isOpen ? down : activate,
      ArrowLeft: isOpen ? activate : out,
      Home: () => this.#focus(this.#box.firstElementChild),
      End: () => this.#focus(this.#box.lastElementChild),
      Enter: activate,
      " ": activate,
    };
  }

  /**
   * Makes a row for `node`, whose `parent` has one.
   * @param {TreeNode} node
   * @param {TreeNode} parent
   */
  #bringOut(node, parent) {
    const above = this.#rowOf(parent);
    if (above.ariaExpanded === "false") {
      this.#borrowed.add(parent);
      return this.#unfold(above, node.place - 1);
    }
    for (const row of this.#box.querySelectorAll(".more")) {
      const { hidden } = this.#contentOf(row);
      if (hidden?.includes(node)) row.replaceWith(...this.#batchRows(hidden, hidden.indexOf(node)));
    }
  }
}
