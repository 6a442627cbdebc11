// The search: a secret's whole game, and its place in the tree.

import { counted, say, sayWith } from "./language.js";
import { codeOf, countedSecrets, movesTo } from "./moves.js";
import { button, byId, element } from "./parts.js";
import { BETWEEN_BOARDS, hitBelow, isLeaf, secretsAt } from "./tree.js";

/** @import { Outline } from "./outline.js" */
/** @import { Tree, TreeNode } from "./tree.js" */

/**
 * Where the worst game of a secret ends, or with several boards that of a secret for each.
 * @typedef {object} Ending
 * @property {TreeNode} node
 * @property {string} name The secrets as they are written.
 * @property {string} key The same, for the search.
 * @property {number} games How many games they can have.
 */

const MOST_SUGGESTIONS = 12;

/**
 * Spaces, letter case and full-width digits do not matter, unless they tell two secrets apart. Nor
 * does the sign between the secrets of several boards.
 * @param {Tree} tree
 * @param {string} text
 */
function searchKey({ boards }, text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(boards ? /[\s|,]/g : /\s/g, "");
}

/** @param {Tree} tree */
function endingsOf(tree) {
  /** @type {Map<string, Ending>} */
  const endings = new Map();
  for (const node of tree.endings) {
    const name = secretsAt(node).join(BETWEEN_BOARDS);
    const own = endings.get(name) ?? { node, name, key: searchKey(tree, name), games: 0 };
    if ((node.spent - own.node.spent || node.guesses - own.node.guesses) > 0) own.node = node;
    own.games++;
    endings.set(name, own);
  }
  return [...endings.values()];
}

/**
 * @param {Ending[]} endings
 * @param {string} typed
 */
function lookUp(endings, typed) {
  /** @param {string} text */
  const spelled = (text) => endings.find(({ name }) => name === text);
  const exact = spelled(typed) ?? spelled(typed.replace(/\s/g, ""));
  if (exact) return [exact];
  const wanted = searchKey(endings[0].node.tree, typed);
  const begun = endings.filter(({ key }) => key.startsWith(wanted));
  const whole = begun.filter(({ key }) => key === wanted);
  if (whole.length > 0) return whole;
  // 42 is also 042, but that must not come before the secrets that someone is still typing.
  /** @param {Ending} ending */
  const isPadded = ({ key }) => key.replace(/^0+(?=\d+$)/, "") === wanted;
  const padded = begun.length > 1 ? [] : endings.filter(isPadded);
  return [...new Set([...padded, ...begun])];
}

/** @param {TreeNode} node Its game's secrets, within a line. */
function secretsInLine(node) {
  const codes = secretsAt(node).map((code) => codeOf(node.tree, { code, role: node.role }));
  if (codes.length === 1) return codes[0];
  return element("span", "", ...codes.flatMap((code) => [BETWEEN_BOARDS, code]).slice(1));
}

/** @param {Ending} ending */
function lengthOf({ node, games }) {
  const { tree, guesses, spent } = node;
  const holes = { secret: secretsInLine(node), guesses: counted(guesses, "guess") };
  const length = tree.hasLies
    ? sayWith("{secret} takes {guesses} if no lie is told.", holes)
    : sayWith("{secret} takes {guesses}.", holes);
  if (tree.costs) length.push(" ", say("The whole game costs {cost}.", { cost: spent }));
  if (games > 1)
    length.push(" ", say("That is the worst of its {games} possible games.", { games }));
  return length;
}

/**
 * @param {Ending} ending
 * @param {Outline} outline
 */
function gameOf(ending, outline) {
  const { node } = ending;
  const end = hitBelow(node) ?? node;
  const row = isLeaf(node) ? node : end;
  outline.reveal(row);
  return [
    element("p", "", ...lengthOf(ending)),
    element("ol", "moves", ...movesTo(end)),
    button(() => outline.goTo(row), say("Go to it in the tree")),
  ];
}

/**
 * @param {Ending[]} matches
 * @param {(ending: Ending) => void} choose
 */
function suggestions(matches, choose) {
  const first = matches
    .sort((one, other) => (one.name < other.name ? -1 : 1))
    .slice(0, MOST_SUGGESTIONS);
  const secrets = countedSecrets(first[0].node.tree, matches.length);
  const count = element("p", "hint", say("{secrets} fit that.", { secrets }));
  return [count, ...first.map((own) => button(() => choose(own), secretsInLine(own.node)))];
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

  /** @param {Ending} ending */
  const choose = (ending) => {
    field.value = ending.name;
    // The field cannot hold a line break, so the name is not looked up again.
    byId("found").replaceChildren(...gameOf(ending, outline));
    byId("found").querySelector("button")?.focus();
  };
  const answer = () => {
    endings ??= endingsOf(tree);
    const typed = field.value.trim() && field.value;
    const matches = typed ? lookUp(endings, typed) : [];
    if (matches.length === 1) return gameOf(matches[0], outline);
    outline.conceal();
    if (matches.length > 1) return suggestions(matches, choose);
    return typed ? [element("p", "hint", say("No secret of this game begins like that."))] : [];
  };

  const example = secretsAt(tree.nodes[tree.nodes.length - 1]).join(" ");
  field.placeholder = say("such as {code}", { code: example });
  field.addEventListener("keydown", pressFirst);
  field.addEventListener("input", () => byId("found").replaceChildren(...answer()));
}
