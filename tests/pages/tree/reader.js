// What a reader does on the page of a tree.

import { numball, read } from "../runner.js";

/** A game of tiles whose first guess has many replies, and whose later ones have few. */
export const TILES = "--length 4 --alphabet a-f --feedback positional --strategy entropy";

/** Writes `tree.html`, and returns the JSON file of the same tree. */
export function solve(...flags) {
  numball("solve --out tree.html --out tree.json", ...flags);
  return JSON.parse(read("tree.json"));
}

export function replyButton(page, reply) {
  return page.locator("#replies").getByRole("button").filter({ hasText: reply });
}

/** Gives replies by the keyboard, since quick taps would count as double taps. */
export async function give(page, ...replies) {
  for (const reply of replies) await replyButton(page, reply).press("Enter");
}

/** Colours the tiles within `box` as `marks`, such as `GYB`. */
export function colour(box, marks) {
  const tap = (tiles, marks) => {
    for (const [place, tile] of tiles.entries()) {
      const name = { B: "grey", Y: "yellow", G: "green" }[marks[place]];
      while (!tile.classList.contains(name)) tile.click();
    }
  };
  return box.locator("button.tile").evaluateAll(tap, marks);
}

/** Colours the guess as `marks`, and sends them. */
export async function giveTiles(page, marks) {
  await colour(page.locator("#turn"), marks);
  await give(page, "That was the reply");
}

/** Has the page make its crib sheet, as it does when it is printed. */
export function fillCrib(page) {
  return page.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
}
