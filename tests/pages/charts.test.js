// The pages of compare, sweep and equilibrium, and each chart as a file of its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFitsScreen, numball, ODD_WORDS, PHONE, texts, visit, write } from "./runner.js";

const ODD_NAME = '<b a="1">&amp;\'.json';
write("odd.txt", ODD_WORDS);
numball("solve --secrets odd.txt --out", [ODD_NAME]);

/** A command, and words that both its page and its chart must show. */
const CASES = [
  [['solve --alphabet <&"= --length 2'], ['2 symbols from <&"=', "guesses"]],
  [
    ["compare --secrets odd.txt", [ODD_NAME]],
    [ODD_NAME, "best worst case", "random"],
  ],
  [["compare --clue 123,3,0"], ["no guess is needed"]],
  [["sweep --lengths 1..7 --symbols 2..3 --repeats all --strategy first,entropy"], ["length 7"]],
  [["sweep --lengths 3 --symbols 5,9 --max-guesses 5"], ["impossible", "worst 4"]],
  [["sweep --lengths 4 --symbols 2"], ["no cell has a code"]],
  [["equilibrium --length 2 --alphabet 1-3 --repeats all"], ["all the same", "33.33% if even"]],
  [["equilibrium --secrets odd.txt"], ODD_WORDS],
];

for (const [command, words] of CASES) {
  test(command[0], async () => {
    numball(...command, "--out result.html --out result.svg");
    const assertShown = (shown) => {
      for (const word of words) assert.ok(shown.join("\n").includes(word), word);
    };
    const usePage = async (page) => {
      assertShown(await texts(page, "header, #chart"));
      await assertFitsScreen(page);
    };
    await visit("result.html", usePage, PHONE);
    await visit("result.svg", async (page) => {
      assert.equal(await page.locator("parsererror").count(), 0);
      assertShown(await texts(page, "text"));
    });
  });
}

/** A command, and the columns that a phone must show with no scrolling. */
const FIRST_COLUMNS = [
  ["equilibrium --rules mastermind --length 3", ["kind", "tree", "chance", "exactly"]],
  ["compare", ["strategy", "average", "% over best", "worst"]],
  ["duel --length 2", ["tree", "chance", "worst", "total"]],
  ["sweep --lengths 2..3 --symbols 2..7", ["game", "status", "worst", "total", "average"]],
];

for (const [command, columns] of FIRST_COLUMNS) {
  test(`${command}: a phone shows the labels and results`, async () => {
    numball(command, "--out result.html");
    const inView = (headers) => {
      const right = (box) => box.getBoundingClientRect().right;
      const fits = (header) => right(header) <= right(header.closest(".scroll")) + 1;
      return headers.filter(fits).map((header) => header.textContent);
    };
    const use = async (page) => {
      const shown = await page.locator("th").evaluateAll(inView);
      for (const column of columns) assert.ok(shown.includes(column), column);
      assert.doesNotMatch((await texts(page, "th")).join(), /_/);
    };
    await visit("result.html", use, PHONE);
  });
}
