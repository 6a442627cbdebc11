// The search: a secret's whole game, and its place in the tree.

import { codeOf, movesTo } from "./moves.js";
import { conceal, goTo, reveal } from "./outline.js";
import { button, byId, counted, element } from "./parts.js";
import { endingNodes, hasLies, hitBelow, isLeaf, nodes } from "./tree.js";

const MOST_SUGGESTIONS = 12;

/** The node at which each secret's game ends, with a `key` to look it up by. */
let endings;

/** Spaces, letter case and full-width digits do not matter, unless they tell two secrets apart. */
function searchKey(text) {
  return text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
}

function lookUp(typed) {
  endings ??= endingNodes().map((node) => ({ node, key: searchKey(node.code) }));
  const spelled = (code) => endings.find(({ node }) => node.code === code);
  const exact = spelled(typed) ?? spelled(typed.replace(/\s/g, ""));
  if (exact) return [exact.node];
  const wanted = searchKey(typed);
  const begun = endings.filter(({ key }) => key.startsWith(wanted));
  const whole = begun.filter(({ key }) => key === wanted);
  if (whole.length > 0) return whole.map(({ node }) => node);
  // 42 is also 042, but that must not come before the secrets that someone is still typing.
  const isPadded = ({ key }) => key.replace(/^0+(?=\d+$)/, "") === wanted;
  const padded = begun.length > 1 ? [] : endings.filter(isPadded);
  return [...new Set([...padded, ...begun])].map(({ node }) => node);
}

function gameOf(node) {
  const end = hitBelow(node) ?? node;
  const row = isLeaf(node) ? node : end;
  reveal(row);
  const when = hasLies ? " if no lie is told" : "";
  return [
    element("p", "", codeOf(node), ` takes ${counted(node.guesses, "guess")}${when}.`),
    element("ol", "moves", ...movesTo(end)),
    button(() => goTo(row), "Go to it in the tree"),
  ];
}

function suggestions(matches) {
  const choose = (node) => {
    byId("secret").value = node.code;
    // The field cannot hold a line break, so the name is not looked up again.
    byId("found").replaceChildren(...gameOf(node));
    byId("found").querySelector("button").focus();
  };
  const first = matches
    .sort((one, other) => (one.code < other.code ? -1 : 1))
    .slice(0, MOST_SUGGESTIONS);
  const count = element("p", "hint", `${matches.length} secrets fit that.`);
  return [count, ...first.map((node) => button(() => choose(node), codeOf(node)))];
}

function answer(text) {
  const typed = text.trim() && text;
  const matches = typed ? lookUp(typed) : [];
  if (matches.length === 1) return gameOf(matches[0]);
  conceal();
  if (matches.length > 1) return suggestions(matches);
  return typed ? [element("p", "hint", "No secret of this game begins like that.")] : [];
}

function showSearch() {
  byId("found").replaceChildren(...answer(byId("secret").value));
}

/** Enter presses the first button: the first suggestion, or the way to the tree. */
function pressFirst(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  byId("found").querySelector("button")?.click();
}

export function startSearch() {
  byId("secret").placeholder = `such as ${nodes.at(-1).code}`;
  byId("secret").addEventListener("keydown", pressFirst);
  byId("secret").addEventListener("input", showSearch);
}
