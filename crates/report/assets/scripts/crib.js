// The crib sheet: the whole tree for paper, whatever is folded on the screen. It is made only when
// the page is printed, and of plain text, which prints much faster than tiles do.

import { sayWith } from "./language.js";
import { leadOf } from "./moves.js";
import { paginate } from "./paper.js";
import { byId, element } from "./parts.js";
import { isLeaf, pathTo } from "./tree.js";

/** @import { Child } from "./parts.js" */
/** @import { Tree, TreeNode } from "./tree.js" */

/** @type {Record<string, string>} The legend explains them. */
const SIGNS = { G: "■", Y: "○", B: "·" };

/** A line cannot be split between columns, so one with more endings goes on in a further line. */
const MOST_ENDINGS = 8;

/** The most lines that the top of a column repeats. */
const LONGEST_LEAD_IN = 12;

/** @param {TreeNode} node */
function printedReply({ tree, reply }) {
  const signs = tree.hasTiles ? reply.replace(/./g, (mark) => SIGNS[mark]) : reply;
  return element("bdi", "reply", signs);
}

/** @param {TreeNode} node */
function printedCode({ code, role }) {
  return element("bdi", `code ${role}`, code);
}

/**
 * @param {TreeNode} node
 * @param {string} className
 * @param {Child[]} children
 */
function indented(node, className, ...children) {
  const line = element("div", `line ${className}`, ...children);
  line.style.setProperty("--depth", String(Math.max(node.depth - 1, 0)));
  return line;
}

/**
 * The reply that leads to `node`, and the guess to play then.
 * @param {TreeNode} node
 * @param {string} className
 * @param {Child[]} endings
 */
function stepLine(node, className, ...endings) {
  const step = [node.parent ? printedReply(node) : "", " ", leadOf(node), " ", printedCode(node)];
  return indented(node, className, ...step, ...endings);
}

/**
 * A reply that leaves one secret, and that secret.
 * @param {TreeNode} leaf
 */
function ending(leaf) {
  return element("span", "ending", "[", printedReply(leaf), " ", printedCode(leaf), "]");
}

/**
 * The lines from the first guess down to that of `node`.
 * @param {TreeNode | undefined} node
 */
function linesDownTo(node) {
  const steps = pathTo(node).slice(-LONGEST_LEAD_IN);
  return steps.map((step) => stepLine(step, "repeated"));
}

/**
 * The guess of `node` with its endings, as entries for `paginate`.
 * @param {TreeNode} node
 */
function entriesOf(node) {
  const leaves = node.children.filter(isLeaf);
  /** @param {number} start */
  const endingsFrom = (start) => leaves.slice(start, start + MOST_ENDINGS).map(ending);
  const line = stepLine(node, node.depth <= 1 ? "opening" : "", ...endingsFrom(0));
  const entries = [{ line, leadIn: () => linesDownTo(node.parent) }];
  for (let start = MOST_ENDINGS; start < leaves.length; start += MOST_ENDINGS) {
    const line = indented(node, "further", ...endingsFrom(start));
    entries.push({ line, leadIn: () => linesDownTo(node) });
  }
  return entries;
}

/**
 * An example line from this sheet, and what it means.
 * @param {Tree} tree
 */
function workedExample(tree) {
  const node = tree.nodes.find(
    ({ parent, reply, children: [only, other] }) =>
      parent && only && !other && isLeaf(only) && only.reply !== reply,
  );
  if (!node?.parent) return [];
  const [leaf] = node.children;
  return sayWith(
    "So {line} reads: if guess #{turn} got {reply}, play {guess}; if that gets {last}, the secret is {secret}.",
    {
      line: stepLine(node, "", ending(leaf)),
      turn: node.parent.guesses,
      reply: printedReply(node),
      guess: printedCode(node),
      last: printedReply(leaf),
      secret: printedCode(leaf),
    },
  );
}

/** @param {Tree} tree */
export function fillSheet(tree) {
  if (byId("sheet").hasChildNodes()) return;
  byId("example").append(...workedExample(tree));
  const entries = tree.nodes.filter((node) => !node.parent || !isLeaf(node)).flatMap(entriesOf);
  byId("crib").classList.add("measuring");
  paginate(byId("sheet"), byId("legend"), entries);
  byId("crib").classList.remove("measuring");
  document.body.classList.add("has-crib");
}

/** @param {() => void} prepare It is called before the page is printed. */
export function startPrinting(prepare) {
  window.addEventListener("beforeprint", prepare);
  // Some browsers only switch the medium, and send no event of their own.
  const paper = window.matchMedia("print");
  paper.addEventListener("change", prepare);
  if (paper.matches) prepare();
}
