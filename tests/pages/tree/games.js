// Games of each kind, played on the page and checked against the JSON file of the same tree.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertFitsScreen,
  BROWSER,
  numball,
  ODD_WORDS,
  PHONE,
  read,
  texts,
  visit,
  write,
} from "../runner.js";
import { fillCrib, give, giveTiles, solve, TILES } from "./reader.js";

write("odd.txt", ODD_WORDS);
write("weights.txt", ["123 50", "124 0", "987 7"]);

const GAMES = {
  default: "--rules baseball",
  identify: "--goal identify --strategy entropy",
  weights: "--weights weights.txt --strategy minimax",
  clues: "--clue 123,1,1",
  "a hit among the clues": "--clue 123,3,0",
  bounded: "--rules bulls-and-cows --time-limit 0",
  "few tiles": "--length 2 --alphabet 1-3 --feedback positional",
  "many tiles": TILES,
  "odd words": "--secrets odd.txt --strategy first",
  "odd words as tiles": "--secrets odd.txt --feedback positional",
};

/** The longest game below a node of the JSON file, as steps of a guess and its reply. */
function longestGame(node) {
  if (node.secret) return { steps: [], secret: node.secret, isHit: false };
  let longest = { steps: [], secret: node.guess, isHit: true };
  for (const [reply, next] of Object.entries(node.replies ?? {})) {
    const game = longestGame(next);
    game.steps.unshift({ guess: node.guess, reply });
    if (game.steps.length + game.isHit >= longest.steps.length + longest.isHit) longest = game;
  }
  return longest;
}

async function play(page, rules, { guess, reply }) {
  assert.equal(await page.textContent("#turn .tiles"), guess);
  if (rules.feedback === "positional") {
    return reply === "hit" ? give(page, "All green") : giveTiles(page, reply);
  }
  await give(page, reply === "hit" ? `${[...guess].length} 0` : reply.replace(",", " "));
}

async function assertFinds(page, secret, guesses) {
  await page.fill("#secret", secret);
  assert.ok((await page.textContent("#found p")).startsWith(`${secret} takes ${guesses} guess`));
  assert.equal(await page.locator("#found li").count(), guesses);
  assert.equal((await texts(page, ".on-path .code")).at(-1), secret);
  await assertFitsScreen(page);
}

async function assertPrintsAll(page, secrets) {
  await fillCrib(page);
  assert.equal(new Set(await texts(page, "#sheet .code:not(.probe)")).size, secrets);
}

for (const [name, flags] of Object.entries(GAMES)) {
  test(`${name}: plays, searches and prints on a phone`, async () => {
    const { rules, clues, summary, tree } = solve(flags, "--notation numbers");
    const length = clues.length + summary.worst;
    const { steps, secret, isHit } = longestGame(tree);
    const moves = isHit ? [...steps, { guess: secret, reply: "hit" }] : steps;
    const use = async (page) => {
      assert.equal(
        await page.textContent(".status"),
        summary.status === "optimal" ? "proved" : "not proved",
      );
      const figures = [summary.worst, summary.average.toFixed(4), summary.total];
      assert.deepEqual(await texts(page, ".figures b"), figures.map(String));
      assert.deepEqual(
        await texts(page, "#chart .figure"),
        summary.histogram.filter(Boolean).map(String),
      );
      for (const move of moves) await play(page, rules, move);
      assert.ok((await page.textContent("#turn")).startsWith(`The secret is${secret}`));
      assert.equal(await page.locator("#played li").count(), length);
      await assertFinds(page, secret, length);
      await assertPrintsAll(page, summary.secrets);
    };
    await visit("tree.html", use, PHONE);
  });
}

test("a number is found without its leading zeros", async () => {
  write("numbers.txt", ["001", "007", "042", "100", "123", "124", "012"]);
  solve("--secrets numbers.txt");
  await visit("tree.html", async (page) => {
    const rows = { 42: ["042"], 7: ["007"], 10: ["100"], 12: ["123", "124"] };
    for (const [typed, found] of Object.entries(rows)) {
      await page.fill("#secret", typed);
      assert.deepEqual(await texts(page, "#found p .code, #found > button .code"), found);
    }
  });
});

test("every odd word is found as it is written", async () => {
  solve("--secrets odd.txt");
  await visit("tree.html", async (page) => {
    for (const word of ODD_WORDS) {
      await page.fill("#secret", word);
      assert.equal(await page.textContent("#found p .code"), word);
    }
    await page.fill("#secret", "<");
    assert.equal(await page.locator("#found button").count(), 3);
    await page.fill("#secret", "none");
    assert.match(await page.textContent("#found"), /No secret/);
  });
});

const LARGE = {
  "5 of 8 symbols": "--rules super-mastermind --strategy first",
  "one guess with every reply":
    "--length 15 --alphabet 01 --repeats all --feedback positional --strategy first",
};

const skip = BROWSER !== "chromium" && "the sizes are the same in every browser";

for (const [name, flags] of Object.entries(LARGE)) {
  test(`32,768 secrets, ${name}: under 3 MB, with few elements`, { skip }, async (context) => {
    const { summary, tree } = solve(flags);
    const bytes = Buffer.byteLength(read("tree.html"));
    assert.equal(summary.secrets, 32768);
    assert.ok(bytes < 3_000_000);
    await visit("tree.html", async (page) => {
      const loaded = () => performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd;
      context.diagnostic(`${bytes} bytes, ready in ${Math.round(await page.evaluate(loaded))} ms`);
      assert.ok((await page.locator("*").count()) < 7000);
      await assertFinds(page, longestGame(tree).secret, summary.worst);
    });
  });
}

test("a tree 500 guesses deep, from verify", async () => {
  let tree = { guess: "1", replies: { "0,0": { guess: "2" } } };
  for (let guesses = 2; guesses < 500; guesses++) tree = { guess: "3", replies: { "0,0": tree } };
  write("deep.json", [JSON.stringify(tree)]);
  numball("verify deep.json --length 1 --alphabet 12 --guess-alphabet 123 --out deep.html");
  const use = async (page) => {
    assert.match(await page.textContent("main"), /not proved to be the best/);
    await assertFinds(page, "2", 500);
    await assertPrintsAll(page, 2);
  };
  await visit("deep.html", use, PHONE);
});
