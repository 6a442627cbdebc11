// The pages of compare, sweep, equilibrium and duel, and each chart as a file of its own.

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
  [["sweep --lengths 3 --symbols 5,9 --max-guesses 5"], ["infeasible", "worst 4"]],
  [["sweep --lengths 4 --symbols 2"], ["no cell has a code"]],
  [["equilibrium --length 2 --alphabet 1-3 --repeats all"], ["all the same", "33.33% if even"]],
  [["equilibrium --secrets odd.txt"], ODD_WORDS],
  [["duel --length 2"], ["The second player", "secrets", "2 digits from 1-9"]],
];

/** The bars and labels that reach beyond their drawings. It runs in the browser. */
function cutOff(drawings) {
  return drawings.flatMap((drawing) => {
    const frame = drawing.getBoundingClientRect();
    const isOutside = (shape) => {
      const { left, right, top } = shape.getBoundingClientRect();
      return left < frame.left - 1 || right > frame.right + 1 || top < frame.top - 1;
    };
    const shapes = [...drawing.querySelectorAll("rect, text")];
    return shapes.filter(isOutside).map((shape) => shape.textContent);
  });
}

/** The smallest text of a drawing, in points. A drawing wider than 160 mm is scaled to that. */
function leastPoints(drawings) {
  const points = (drawing) => {
    const width = Math.min(drawing.getBoundingClientRect().width, (160 / 25.4) * 96);
    const sizes = [...drawing.querySelectorAll("text")].map((text) =>
      Number.parseFloat(getComputedStyle(text).fontSize),
    );
    return (0.75 * Math.min(...sizes) * width) / drawing.viewBox.baseVal.width;
  };
  // A tree's page prints its crib sheet in place of the chart.
  return Math.min(...drawings.filter((drawing) => drawing.checkVisibility()).map(points));
}

/** A4, less the margins that the pages ask for. */
const PAPER = { viewport: { width: 710, height: 1040 } };

for (const [command, words] of CASES) {
  test(command[0], async () => {
    numball(...command, "--out result.html --out result.svg");
    const assertShown = (shown) => {
      for (const word of words) assert.ok(shown.join("\n").includes(word), word);
    };
    const usePage = async (page) => {
      assertShown(await texts(page, "header, #chart"));
      await assertFitsScreen(page);
      assert.deepEqual(await page.locator("#chart svg").evaluateAll(cutOff), []);
      // No drawing scrolls, so a grid never loses the labels of its rows.
      const scrolls = (figures) => figures.some((own) => own.scrollWidth > own.clientWidth);
      assert.ok(!(await page.locator("figure").evaluateAll(scrolls)));
      await page.setViewportSize(PAPER.viewport);
      await page.emulateMedia({ media: "print" });
      const points = await page.locator("#chart svg").evaluateAll(leastPoints);
      await page.setViewportSize(PHONE.viewport);
      assert.ok(points >= 8, `${points} pt`);
    };
    await visit("result.html", usePage, PHONE);
    await visit("result.svg", async (page) => {
      assert.equal(await page.locator("parsererror").count(), 0);
      assertShown(await texts(page, "text"));
      assert.deepEqual(await page.locator("svg").evaluateAll(cutOff), []);
      assert.ok((await page.locator("svg").evaluateAll(leastPoints)) >= 8);
      assert.ok((await page.locator("svg").boundingBox()).width <= (160 / 25.4) * 96);
    });
  });
}

/** A command, and the columns that a phone must show with no scrolling. */
const FIRST_COLUMNS = [
  ["equilibrium --rules mastermind --length 3", ["kind", "tree", "chance", "exactly"]],
  ["compare", ["strategy", "average", "% over", "worst"]],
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

const LONG_NAME = `${"the_tree_that_we_saved_".repeat(8)}.json`;
numball("solve --strategy minimax --out", [LONG_NAME]);

test("compare: a phone shows the answer first, and the names while the table scrolls", async () => {
  numball("compare --out result.html", [LONG_NAME]);
  const use = async (page) => {
    const titles = await texts(page, "h2");
    assert.deepEqual(titles.slice(0, 2), ["The answer", "The figures"]);
    assert.ok(titles.indexOf("Secrets by number of guesses") > 1);
    const table = page.locator(".scroll").first();
    const name = table.getByRole("cell", { name: "entropy" });
    const before = await name.boundingBox();
    const swipe = (box) => {
      box.scrollLeft = box.scrollWidth;
      return box.scrollLeft;
    };
    assert.ok((await table.evaluate(swipe)) > 0);
    assert.equal((await name.boundingBox()).x, before.x);
  };
  await visit("result.html", use, PHONE);
});

/** The numbers that stand on more than one line. It runs in the browser. */
function brokenNumbers() {
  const broken = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const { 0: number, index } of walker.currentNode.data.matchAll(/\d+([./]\d+)?%?/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + number.length);
      const lines = new Set([...range.getClientRects()].map((box) => box.top));
      if (lines.size > 1) broken.push(number);
    }
  }
  return broken;
}

test("equilibrium: in print the chart of many kinds is too short to leave a page blank", async () => {
  numball("equilibrium --length 2 --alphabet 1-5 --where number(secret)%7>0 --out result.html");
  const use = async (page) => {
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("#chart rect").count(), 2 * 16);
    const { height } = await page.locator("#chart .panels").boundingBox();
    assert.ok(height < PAPER.viewport.height / 2);
  };
  await visit("result.html", use, PAPER);
});

/** Each has a long path, name, remark or fraction in or beside its tables. */
const CROWDED = [
  ["compare", [LONG_NAME]],
  ["sweep --vary alphabet=1-2,1-4,0-9 --strategy optimal,entropy --name", [LONG_NAME]],
  ["sweep --lengths 3,4,15 --symbols 4,12 --repeats all --time-limit 0"],
  [
    "sweep --vary length=2,4 --objective race --rival random --strategy optimal,first --time-limit 0",
  ],
  ["equilibrium --rules mastermind --length 3"],
  ["duel --rules mastermind --time-limit 0"],
];

for (const command of CROWDED) {
  test(`${command[0]}: in print no number wraps, and the tables fit`, async () => {
    numball(...command, "--out result.html");
    const use = async (page) => {
      await page.emulateMedia({ media: "print" });
      assert.deepEqual(await page.evaluate(brokenNumbers), []);
      await assertFitsScreen(page);
    };
    await visit("result.html", use, PAPER);
  });
}
