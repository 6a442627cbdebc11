// The page of a game with a table or a formula, whose names and replies are any text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFitsScreen, numball, PHONE, read, texts, visit, write } from "../runner.js";
import { fillCrib } from "./reader.js";

const NAMES = [
  "two words",
  "two words more",
  'a, "b" \\ c',
  "line\nbreak",
  "</script><b>x",
  "<img src=x onerror=alert(1)>",
  "&amp; | ".repeat(30).trim(),
];
const REPLIES = ['<b>"lower",\nmuch', "</script> \\ &lt; | higher"];
const TITLE = "</title><i>Odd & ends";

/** Higher or lower among the names. With an `ending`, no guess is a secret. */
function solve(ending) {
  const quote = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const reply = (secret, guess) =>
    secret === guess && !ending ? "hit" : REPLIES[+(secret > guess)];
  const rows = NAMES.flatMap((secret, row) =>
    NAMES.map((guess, column) => [secret, guess + ending, reply(row, column)].map(quote).join(",")),
  );
  write("table.csv", ["secret,guess,reply", ...rows]);
  numball("solve --table table.csv --out tree.html --out tree.json", ["--name", TITLE]);
  return JSON.parse(read("tree.json")).tree;
}

/** Plays along against one secret, with the tree of the JSON file beside the page. */
async function play(page, tree, secret, ending) {
  for (let node = tree; node.guess; ) {
    assert.equal(await page.textContent("#turn .name"), node.guess);
    const isHigher = NAMES.indexOf(secret) > NAMES.findIndex((own) => own + ending === node.guess);
    const reply = node.guess === secret ? "hit" : REPLIES[+isHigher];
    const offered = await texts(page, "#replies button");
    await page.locator("#replies button").nth(offered.indexOf(reply)).press("Enter");
    await assertFitsScreen(page);
    node = node.replies[reply] ?? {};
  }
  assert.equal(await page.textContent("#turn .name.hit"), secret);
  await page.press("#restart", "Enter");
}

for (const [kind, ending] of Object.entries({ "are guesses": "", "are no guesses": "?" })) {
  test(`odd names that ${kind}: plays, searches and prints on a phone`, async () => {
    const tree = solve(ending);
    const use = async (page) => {
      const verb = ending ? "identify" : "find";
      assert.ok((await page.title()).startsWith(`${TITLE}: ${verb} any of 7 secrets`));
      assert.ok((await page.textContent("h1")).startsWith(TITLE));
      for (const secret of NAMES) {
        await play(page, tree, secret, ending);
        await page.fill("#secret", secret);
        assert.equal(await page.textContent("#found p .code"), secret);
        await assertFitsScreen(page);
      }
      await page.fill("#secret", "TWO w");
      assert.deepEqual(await texts(page, "#found button"), NAMES.slice(0, 2));
      await fillCrib(page);
      assert.deepEqual((await texts(page, "#sheet .code:not(.probe)")).sort(), NAMES.toSorted());
      assert.deepEqual(new Set(await texts(page, "#sheet .reply")), new Set(REPLIES));
    };
    await visit("tree.html", use, PHONE);
  });
}

test("a formula's replies are text, even under the feedback that has tiles", async () => {
  const formula = 'if secret[0] > guess[0] { "<b>" } else { "G" }';
  numball("solve --length 1 --feedback positional --out tree.html", ["--reply", formula]);
  await visit("tree.html", async (page) => {
    assert.deepEqual(await texts(page, "#replies button"), ["<b>", "G", "hit"]);
    assert.ok((await page.textContent("header")).includes(formula));
  });
});
