// The crib sheet: the whole tree for paper, whatever is folded on the screen. It is made only when
// the page is printed, and of plain text, which prints much faster than tiles do.

import { leadOf } from "./moves.js";
import { paginate } from "./paper.js";
import { byId, element } from "./parts.js";
import { hasTiles, isLeaf, nodes, pathTo, root } from "./tree.js";

/** The legend in `tree.html` explains them. */
const SIGNS = { G: "■", Y: "○", B: "·" };

/** A line cannot be split between columns, so one with more endings goes on in a further line. */
const MOST_ENDINGS = 8;

/** The most lines that the top of a column repeats. */
const LONGEST_LEAD_IN = 12;

function printedReply({ reply }) {
  return element("bdi", "reply", hasTiles ? reply.replace(/./g, (mark) => SIGNS[mark]) : reply);
}

function printedCode({ code, role }) {
  return element("bdi", `code ${role}`, code);
}

function indented(node, className, ...children) {
  const line = element("div", `line ${className}`, ...children);
  line.style.setProperty("--depth", Math.max(node.depth - 1, 0));
  return line;
}

/** The reply that leads to `node`, and the guess to play then. */
function stepLine(node, className, ...endings) {
  const step = [node.parent ? printedReply(node) : "", " ", leadOf(node), " ", printedCode(node)];
  return indented(node, className, ...step, ...endings);
}

/** A reply that leaves one secret, and that secret. */
function ending(leaf) {
  return element("span", "ending", "[", printedReply(leaf), " ", printedCode(leaf), "]");
}

/** The lines from the first guess down to that of `node`. */
function linesDownTo(node) {
  const steps = pathTo(node).slice(-LONGEST_LEAD_IN);
  return steps.map((step) => stepLine(step, "repeated"));
}

/** The guess of `node` with its endings, as entries for `paginate`. */
function entriesOf(node) {
  const leaves = node.children.filter(isLeaf);
  const endingsFrom = (start) => leaves.slice(start, start + MOST_ENDINGS).map(ending);
  const line = stepLine(node, node.depth <= 1 ? "opening" : "", ...endingsFrom(0));
  const entries = [{ line, leadIn: () => linesDownTo(node.parent) }];
  for (let start = MOST_ENDINGS; start < leaves.length; start += MOST_ENDINGS) {
    const line = indented(node, "further", ...endingsFrom(start));
    entries.push({ line, leadIn: () => linesDownTo(node) });
  }
  return entries;
}

/** An example line from this sheet, and what it means. */
function workedExample() {
  const isTelling = ({ parent, reply, children: [only, other] }) =>
    parent && only && !other && isLeaf(only) && only.reply !== reply;
  const node = nodes.find(isTelling);
  if (!node) return [];
  const [leaf] = node.children;
  const reading = [
    [` reads: if guess #${node.parent.guesses} got `, printedReply(node)],
    [", play ", printedCode(node), "; if that gets ", printedReply(leaf)],
    [", the secret is ", printedCode(leaf), "."],
  ];
  return ["So ", stepLine(node, "", ending(leaf)), ...reading.flat()];
}

function fillSheet() {
  if (byId("sheet").hasChildNodes()) return;
  byId("example").append(...workedExample());
  const entries = nodes.filter((node) => node === root || !isLeaf(node)).flatMap(entriesOf);
  byId("crib").classList.add("measuring");
  paginate(byId("sheet"), byId("legend"), entries);
  byId("crib").classList.remove("measuring");
  document.body.classList.add("has-crib");
}

export function startCrib() {
  byId("print").addEventListener("click", () => window.print());
  window.addEventListener("beforeprint", fillSheet);
  // Some browsers only switch the medium, and send no event of their own.
  const paper = window.matchMedia("print");
  paper.addEventListener("change", fillSheet);
  if (paper.matches) fillSheet();
}
