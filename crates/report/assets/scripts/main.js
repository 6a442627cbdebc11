// The page of a tree, or of the trees of a mix. These modules are joined into one script, so no two
// of them may declare the same name.

import { addressedTree, writeAddress } from "./address.js";
import { fillSheet, startPrinting } from "./crib.js";
import { Outline } from "./outline.js";
import { byId } from "./parts.js";
import { showAddress, startPlay } from "./play.js";
import { startSearch } from "./search.js";
import { startTaps } from "./taps.js";
import { readTree } from "./tree.js";
import { startViews } from "./views.js";

/** @type {HTMLElement[]} The JSON of each tree. */
const holders = [...document.querySelectorAll("script")].filter((own) => "tree" in own.dataset);

function addressedHolder() {
  return holders.find((holder) => holder.dataset.tree === addressedTree()) ?? holders[0];
}

let shownHolder = addressedHolder();
let shownTree = readTree(JSON.parse(shownHolder.textContent ?? ""));

/** @param {HTMLSelectElement} choice */
function startChoice(choice) {
  choice.value = shownHolder.dataset.tree ?? "";
  choice.addEventListener("change", () => {
    writeAddress(undefined, choice.value);
    followAddress();
    byId("which").focus();
  });
}

function startView() {
  const outline = new Outline(byId("outline"), shownTree);
  byId("fold").addEventListener("click", () => outline.foldAll());
  startPlay(shownTree);
  startSearch(shownTree, outline);
  document.querySelector("#print")?.addEventListener("click", () => window.print());
  const choice = document.querySelector("select");
  if (choice) startChoice(choice);
}

function followAddress() {
  if (addressedHolder() === shownHolder) return showAddress(shownTree);
  shownHolder = addressedHolder();
  shownTree = readTree(JSON.parse(shownHolder.textContent ?? ""));
  showView();
}

startTaps();
const showView = startViews(startView);
window.addEventListener("hashchange", followAddress);
if (document.querySelector("#crib")) startPrinting(() => fillSheet(shownTree));
