// Play along: the page names a guess, and the player says what the reply was.

import { readAddress, writeAddress } from "./address.js";
import { counted, say } from "./language.js";
import { displayOf, movesTo, replyTo } from "./moves.js";
import { button, byId, element } from "./parts.js";
import { picker } from "./picker.js";
import { ignoreSecondTap } from "./taps.js";
import { branchesOf, follow, isLeaf } from "./tree.js";

/** @import { Tree, TreeNode } from "./tree.js" */

/** @type {TreeNode} */
let position;

/** @type {TreeNode | undefined} The game that Start over has just cleared. */
let cleared;

/**
 * Every move is made here, so that a double tap never makes two.
 * @param {TreeNode} node
 * @param {MouseEvent} click
 * @param {{undone?: string, left?: TreeNode}} from The reply that is taken back, or the game that
 *   is cleared.
 */
function moveTo(node, click, { undone, left } = {}) {
  ignoreSecondTap(click);
  cleared = left;
  showPosition(node, undone);
  // The button that was pressed is gone, and the keyboard must not be sent back to the top.
  byId("turn").focus();
  writeAddress(node);
}

/**
 * @param {string} reply
 * @param {MouseEvent} click
 */
function takeReply(reply, click) {
  const next = follow(position, reply);
  const holes = { doubt: doubt() };
  if (next) moveTo(next, click);
  else
    warn(say("No secret gives this reply. Check the colours. If they are right, {doubt}", holes));
  byId("missing").scrollIntoView({ block: "nearest" });
}

/** Why the player may have got a reply that the tree does not expect. */
function doubt() {
  const { alphabet, clues, hasLies } = position.tree;
  const outside = alphabet
    ? say("the secret breaks the rules above.")
    : say("the secret is not in the list.");
  if (!position.parent && clues.length === 0) return outside;
  return hasLies
    ? say("more replies may be wrong than the rules allow, or {outside}", { outside })
    : say("an earlier reply may be wrong, or {outside}", { outside });
}

/** @param {string} text */
function warn(text) {
  byId("warning").textContent = text;
}

/**
 * @param {TreeNode} node
 * @param {string} [undone]
 */
function showPosition(node, undone) {
  position = node;
  const played = byId("played");
  played.replaceChildren(...movesTo(node));
  played.scrollTop = played.scrollHeight;
  byId("back").toggleAttribute("disabled", !node.parent);
  byId("restart").toggleAttribute("disabled", !node.parent && !cleared);
  byId("restart").textContent = cleared ? say("Undo start over") : say("Start over");
  warn("");
  if (node.role === "known") showEnd(node);
  else if (node.tree.hasTiles) showPicker(node, undone);
  else showReplies(node);
}

/** @param {{above: string, code: Node, below: string, replies?: Node[], missing?: string}} turn */
function showTurn({ above, code, below, replies = [], missing = "" }) {
  byId("turn").replaceChildren(element("div", "", above), code, element("p", "hint", below));
  byId("replies").replaceChildren(...replies);
  byId("missing").textContent = missing;
}

/** @param {TreeNode} node */
function showEnd(node) {
  const guesses = counted(node.guesses, "guess");
  const found =
    node.guesses === 0 ? say("No guess is needed.") : say("Found in {guesses}.", { guesses });
  // A secret that was worked out, and not hit, is only as sure as the replies.
  const isHit = node.parent?.hit === node || node.guesses === 0;
  showTurn({
    above: say("The secret is"),
    code: displayOf(node.tree, node),
    below: node.lies ? `${found} ${falseReplies(node.lies)}` : found,
    missing: isHit ? "" : say("Is it another? Then {doubt}", { doubt: doubt() }),
  });
}

/** @param {[number, string][]} lies */
function falseReplies(lies) {
  const turns = lies.map(([turn]) => turn).join(", ");
  if (lies.length === 0) return say("No reply was false.");
  if (lies.length === 1) return say("Reply {turns} was false.", { turns });
  return say("Replies {turns} were false.", { turns });
}

/** @param {TreeNode} node */
function outlook(node) {
  if (isLeaf(node)) return say("It is the only secret left.");
  return say("{secrets} left, and at most {guesses} to go.", {
    secrets: counted(node.secrets, "secret"),
    guesses: counted(node.worst - node.guesses + 1, "guess"),
  });
}

/** @param {TreeNode} node */
function showReplies(node) {
  /** @param {TreeNode} branch */
  const offer = (branch) => button((click) => takeReply(branch.reply, click), replyTo(branch));
  showTurn({
    above: say("Guess {turn}", { turn: node.guesses }),
    code: displayOf(node.tree, node),
    below: `${outlook(node)} ${say("Play this guess, and tap the reply that you get.")}`,
    replies: branchesOf(node).map(offer),
    missing: say("Is your reply missing? Then {doubt}", { doubt: doubt() }),
  });
}

/**
 * @param {TreeNode} node
 * @param {string} [undone]
 */
function showPicker(node, undone) {
  const handlers = { onChange: () => warn(""), onReply: takeReply };
  const { tiles, buttons } = picker(node.code, undone, handlers);
  const how = say("Play this guess, and tap its tiles until they match the reply.");
  showTurn({
    above: say("Guess {turn}", { turn: node.guesses }),
    code: tiles,
    below: `${outlook(node)} ${how}`,
    replies: buttons,
  });
}

/**
 * The button keeps the focus for another press, for as long as there is a move to undo.
 * @param {MouseEvent} click
 */
function goBack(click) {
  if (position.parent) moveTo(position.parent, click, { undone: position.reply });
  if (position.parent) byId("back").focus();
}

/**
 * Until the next move, the same button brings the game back.
 * @param {MouseEvent} click
 */
function startOver(click) {
  if (cleared) moveTo(cleared, click);
  else moveTo(position.tree.nodes[0], click, { left: position });
}

/** @param {Tree} tree */
export function showAddress(tree) {
  const { node, isCut } = readAddress(tree);
  cleared = undefined;
  showPosition(node);
  if (isCut) {
    warn(say("The game in this link does not fit this page, and is shown as far as it does."));
  }
}

/** @param {Tree} tree */
export function startPlay(tree) {
  byId("back").addEventListener("click", goBack);
  byId("restart").addEventListener("click", startOver);
  showAddress(tree);
}
