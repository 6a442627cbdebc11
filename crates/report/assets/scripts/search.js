// The search: a secret's whole game, and its place in the tree.

import { counted, say, sayWith } from "./language.js";
import { codeOf, movesTo } from "./moves.js";
import { button, byId, element } from "./parts.js";
import { hitBelow, isLeaf } from "./tree.js";

/** @import { Outline } from "./outline.js" */
/** @import { Tree, TreeNode } from "./tree.js" */

/** @typedef {{node: TreeNode, key: string}} Ending Where a secret's game ends, and its search key. */

const MOST_SUGGESTIONS = 12;

/**
 * Spaces, letter case and full-width digits do not matter, unless they tell two secrets apart.
 * @param {string} text
 */
function searchKey(text) {
  return text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
}

/**
 * @param {Ending[]} endings
 * @param {string} typed
 */
function lookUp(endings, typed) {
  /** @param {string} code */
  const spelled = (code) => endings.find(({ node }) => node.code === code);
  const exact = spelled(typed) ?? spelled(typed.replace(/\s/g, ""));
  if (exact) return [exact.node];
  const wanted = searchKey(typed);
  const begun = endings.filter(({ key }) => key.startsWith(wanted));
  const whole = begun.filter(({ key }) => key === wanted);
  if (whole.length > 0) return whole.map(({ node }) => node);
  // 42 is also 042, but that must not come before the secrets that someone is still typing.
  /** @param {Ending} ending */
  const isPadded = ({ key }) => key.replace(/^0+(?=\d+$)/, "") === wanted;
  const padded = begun.length > 1 ? [] : endings.filter(isPadded);
  return [...new Set([...padded, ...begun])].map(({ node }) => node);
}

/**
 * @param {TreeNode} node
 * @param {Outline} outline
 */
function gameOf(node, outline) {
  const end = hitBelow(node) ?? node;
  const row = isLeaf(node) ? node : end;
  outline.reveal(row);
  const holes = { secret: codeOf(node.tree, node), guesses: counted(node.guesses, "guess") };
  const length = node.tree.hasLies
    ? sayWith("{secret} takes {guesses} if no lie is told.", holes)
    : sayWith("{secret} takes {guesses}.", holes);
  return [
    element("p", "", ...length),
    element("ol", "moves", ...movesTo(end)),
    button(() => outline.goTo(row), say("Go to it in the tree")),
  ];
}

/**
 * @param {TreeNode[]} matches
 * @param {(node: TreeNode) => void} choose
 */
function suggestions(matches, choose) {
  const first = matches
    .sort((one, other) => (one.code < other.code ? -1 : 1))
    .slice(0, MOST_SUGGESTIONS);
  const count = element("p", "hint", say("{count} secrets fit that.", { count: matches.length }));
  return [count, ...first.map((node) => button(() => choose(node), codeOf(node.tree, node)))];
}

/**
 * Enter presses the first button: the first suggestion, or the way to the tree.
 * @param {KeyboardEvent} event
 */
function pressFirst(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  byId("found").querySelector("button")?.click();
}

/**
 * @param {Tree} tree
 * @param {Outline} outline
 */
export function startSearch(tree, outline) {
  const field = /** @type {HTMLInputElement} */ (byId("secret"));
  /** @type {Ending[] | undefined} */
  let endings;

  /** @param {TreeNode} node */
  const choose = (node) => {
    field.value = node.code;
    // The field cannot hold a line break, so the name is not looked up again.
    byId("found").replaceChildren(...gameOf(node, outline));
    byId("found").querySelector("button")?.focus();
  };
  const answer = () => {
    endings ??= tree.endings.map((node) => ({ node, key: searchKey(node.code) }));
    const typed = field.value.trim() && field.value;
    const matches = typed ? lookUp(endings, typed) : [];
    if (matches.length === 1) return gameOf(matches[0], outline);
    outline.conceal();
    if (matches.length > 1) return suggestions(matches, choose);
    return typed ? [element("p", "hint", say("No secret of this game begins like that."))] : [];
  };

  field.placeholder = say("such as {code}", { code: tree.nodes[tree.nodes.length - 1].code });
  field.addEventListener("keydown", pressFirst);
  field.addEventListener("input", () => byId("found").replaceChildren(...answer()));
}
