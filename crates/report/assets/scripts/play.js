// Play along: the page names a guess, and the player says what the reply was.

import { readAddress, writeAddress } from "./address.js";
import { boardButtons, boardTiles } from "./boards.js";
import { counted, say } from "./language.js";
import { countedSecrets, displayOf, movesTo, replyTo } from "./moves.js";
import { button, byId, element } from "./parts.js";
import { picker } from "./picker.js";
import { ignoreSecondTap } from "./taps.js";
import { branchesOf, costOf, follow, isLeaf, partsOf, secretsAt } from "./tree.js";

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
  if (next) moveTo(next, click);
  else warn(refusal(reply));
  byId("missing").scrollIntoView({ block: "nearest" });
}

/** @param {string} reply One in tiles, which the tree does not expect. */
function refusal(reply) {
  const holes = { doubt: doubt() };
  const words = say(
    "No secret gives this reply. Check the colours. If they are right, {doubt}",
    holes,
  );
  if (!position.tree.boards) return words;
  const parts = partsOf(position.tree, reply);
  const board = possibleParts(position).findIndex((own, at) => !own.includes(parts[at])) + 1;
  return `${say("Board {board}", { board })}: ${words}`;
}

/**
 * For each board, the replies that it may give to the guess of `node`. Any of one board go with any
 * of another.
 * @param {TreeNode} node
 */
function possibleParts(node) {
  const rows = branchesOf(node).map(({ reply }) => partsOf(node.tree, reply));
  return rows[0].map((_, board) => [...new Set(rows.map((parts) => parts[board]))]);
}

/** Why the player may have got a reply that the tree does not expect. */
function doubt() {
  const { alphabet, clues, hasLies, isUncertain } = position.tree;
  const outside = alphabet
    ? say("the secret breaks the rules above.")
    : say("the secret is not in the list.");
  if (isUncertain) return say("a reply is none that the rules allow, or {outside}", { outside });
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
  else if (node.tree.boards) showBoards(node, undone);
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
  const cost = node.tree.costs && say("The whole game costs {cost}.", { cost: node.spent });
  const remark = node.lies ? falseReplies(node.lies) : cost;
  const secrets = secretsAt(node).map((code) => displayOf(node.tree, { code, role: "known" }));
  showTurn({
    above: secrets.length > 1 ? say("The secrets are") : say("The secret is"),
    code: secrets.length > 1 ? element("span", "boards", ...secrets) : secrets[0],
    below: remark ? `${found} ${remark}` : found,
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
  const left = isLeaf(node)
    ? say("It is the only secret left.")
    : say("{secrets} left, and at most {guesses} to go.", {
        secrets: countedSecrets(node.tree, node.secrets),
        guesses: counted(node.worst - node.guesses + 1, "guess"),
      });
  if (!node.tree.costs) return left;
  const cost = costOf(node.tree, node.code);
  const holes = { cost, spent: node.spent - cost, dearest: node.dearest };
  return `${left} ${say("Spent so far: {spent}. This guess costs {cost}, and the whole game at most {dearest}.", holes)}`;
}

/**
 * @param {TreeNode} node
 * @param {string} [undone]
 */
function showBoards(node, undone) {
  const { tree, code } = node;
  const handlers = { onChange: () => warn(""), onReply: takeReply };
  const possible = possibleParts(node);
  const start = undone
    ? partsOf(tree, undone)
    : possible.map((replies) => (replies.length === 1 ? replies[0] : undefined));
  const how = tree.hasTiles
    ? say("Play this guess, and tap each board’s tiles until they match its reply.")
    : say("Play this guess, and tap the reply that you get on each board.");
  showTurn({
    above: say("Guess {turn}", { turn: node.guesses }),
    code: displayOf(tree, node),
    below: `${outlook(node)} ${how}`,
    replies: tree.hasTiles
      ? boardTiles(code, start, handlers)
      : boardButtons(tree, code, possible, handlers),
    missing: tree.hasTiles ? "" : say("Is your reply missing? Then {doubt}", { doubt: doubt() }),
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
