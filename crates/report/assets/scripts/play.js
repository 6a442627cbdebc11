// Play along: the page names a guess, and the player says what the reply was.

import { readAddress, writeAddress } from "./address.js";
import { displayOf, movesTo, replyTo } from "./moves.js";
import { button, byId, counted, element } from "./parts.js";
import { picker } from "./picker.js";
import { ignoreSecondTap } from "./taps.js";
import { alphabet, branchesOf, clues, follow, hasLies, hasTiles, isLeaf, root } from "./tree.js";

let position = root;

/** `undone` is the reply that was just taken back, if any. */
function moveTo(node, undone) {
  showPosition(node, undone);
  // The button that was pressed is gone, and the keyboard must not be sent back to the top.
  byId("turn").focus();
  writeAddress(node);
}

function takeReply(reply, click) {
  const next = follow(position, reply);
  if (next) moveTo(next);
  else warn(`No secret gives this reply. Check the colours. If they are right, ${doubt()}`);
  ignoreSecondTap(click);
  byId("missing").scrollIntoView({ block: "nearest" });
}

/** Why the player may have got a reply that the tree does not expect. */
function doubt() {
  const outside = alphabet ? "the secret breaks the rules above" : "the secret is not in the list";
  if (position === root && clues.length === 0) return `${outside}.`;
  if (hasLies) return `more replies may be wrong than the rules allow, or ${outside}.`;
  return `an earlier reply may be wrong, or ${outside}.`;
}

function warn(text) {
  byId("warning").textContent = text;
}

function showPosition(node, undone) {
  position = node;
  const played = byId("played");
  played.replaceChildren(...movesTo(node));
  played.scrollTop = played.scrollHeight;
  byId("back").disabled = byId("restart").disabled = node === root;
  warn("");
  if (node.role === "known") showEnd(node);
  else if (hasTiles) showPicker(node, undone);
  else showReplies(node);
}

function showTurn({ above, code, below, replies = [], missing = "" }) {
  byId("turn").replaceChildren(element("div", "", above), code, element("p", "hint", below));
  byId("replies").replaceChildren(...replies);
  byId("missing").textContent = missing;
}

function showEnd(node) {
  const below =
    node.guesses === 0 ? "No guess is needed." : `Found in ${counted(node.guesses, "guess")}.`;
  // A secret that was worked out, and not hit, is only as sure as the replies.
  const isHit = node.parent?.hit === node || node.guesses === 0;
  const missing = isHit ? "" : `Is it another? Then ${doubt()}`;
  showTurn({ above: "The secret is", code: displayOf(node), below, missing });
}

function outlook(node) {
  if (isLeaf(node)) return "It is the only secret left.";
  const toGo = counted(node.worst - node.guesses + 1, "guess");
  return `${counted(node.secrets, "secret")} left, and at most ${toGo} to go.`;
}

function showReplies(node) {
  const offer = (branch) => button((click) => takeReply(branch.reply, click), replyTo(branch));
  showTurn({
    above: `Guess ${node.guesses}`,
    code: displayOf(node),
    below: `${outlook(node)} Play this guess, and tap the reply that you get.`,
    replies: branchesOf(node).map(offer),
    missing: `Is your reply missing? Then ${doubt()}`,
  });
}

function showPicker(node, undone) {
  const handlers = { onChange: () => warn(""), onReply: takeReply };
  const { tiles, buttons } = picker(node.code, undone, handlers);
  showTurn({
    above: `Guess ${node.guesses}`,
    code: tiles,
    below: `${outlook(node)} Play this guess, and tap its tiles until they match the reply.`,
    replies: buttons,
  });
}

/** The button keeps the focus for another press, for as long as there is a move to undo. */
function goBack() {
  moveTo(position.parent, position.reply);
  if (!byId("back").disabled) byId("back").focus();
}

function showAddress() {
  const { node, isCut } = readAddress();
  showPosition(node);
  if (isCut) warn("The game in this link does not fit this page, and is shown as far as it does.");
}

export function startPlay() {
  byId("back").addEventListener("click", goBack);
  byId("restart").addEventListener("click", () => moveTo(root));
  window.addEventListener("hashchange", showAddress);
  showAddress();
}
