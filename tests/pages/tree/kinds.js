// Games with costs, several boards and uncertain replies, each played to its end.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFitsScreen, PHONE, texts, visit, write } from "../runner.js";
import { colour, give, giveTiles, solve } from "./reader.js";

write("heavy.txt", ["12 5", "21 0"]);

const SMALL = "--length 2 --alphabet 1-4 --notation numbers";
const TILES = "--feedback positional";
const COST = "--cost sum(guess)";

/** Each game's flags, its secrets, and the clues' guesses. */
const GAMES = {
  "costs after a clue": [`${COST} --clue 12,0,1`, ["41"], ["12"]],
  "three boards with weights": ["--boards 3 --weights heavy.txt", ["43", "21", "43"]],
  "boards of tiles with costs": [`--boards 2 ${TILES} ${COST}`, ["34", "13"]],
  "a board that a clue has hit": ["--boards 2 --clue 12,hit|0,1", ["12", "24"], ["12"]],
  "false tiles with costs": [`--false-tiles 1 ${TILES} ${COST}`, ["42"]],
};

/** The reply to a guess of two different symbols. A false row has its first tile wrong. */
function replyTo(guess, secret, rules) {
  const mark = (own, place) => (own === secret[place] ? "G" : secret.includes(own) ? "Y" : "B");
  const row = [...guess].map(mark);
  const count = (wanted) => row.filter((own) => own === wanted).length;
  if (rules.feedback !== "positional") return `${count("G")} ${count("Y")}`;
  if (rules["false-tiles"] && guess !== secret) row[0] = row[0] === "B" ? "Y" : "B";
  return row.join("");
}

/** Gives each open board its reply. The last tap must be on a board that has a choice, if any has. */
async function answerBoards(page, replies, hasTiles) {
  const boards = page.locator(".board");
  assert.equal(await boards.count(), replies.length);
  if (hasTiles) {
    for (const [at, reply] of replies.entries()) await colour(boards.nth(at), reply);
    return give(page, "That was the reply");
  }
  const sizes = await boards.evaluateAll((all) => all.map((own) => own.childElementCount));
  const last = sizes.indexOf(Math.max(...sizes));
  for (const at of [...replies.keys()].filter((at) => at !== last && sizes[at] > 2).concat(last)) {
    await boards.nth(at).getByRole("button", { name: replies[at] }).press("Enter");
  }
}

/** Returns all guesses of the game, those already `played` among them. */
async function playOut(page, rules, secrets, played) {
  const open = secrets.filter((secret) => !played.includes(secret));
  if (open.length === 0) return played;
  const guess = await page.textContent("#turn .tiles");
  const replies = open.map((secret) => replyTo(guess, secret, rules));
  const hasTiles = rules.feedback === "positional";
  if (rules.boards) await answerBoards(page, replies, hasTiles);
  else await (hasTiles ? giveTiles : give)(page, replies[0]);
  assert.equal(await page.textContent("#warning"), "");
  return playOut(page, rules, secrets, [...played, guess]);
}

function costOf(guesses) {
  return [...guesses.join("")].reduce((sum, digit) => sum + Number(digit), 0);
}

for (const [name, [flags, secrets, clues = []]] of Object.entries(GAMES)) {
  test(`${name}: has the replay's figures, plays and searches`, async () => {
    const { rules, summary } = solve(SMALL, flags);
    const use = async (page) => {
      const [worst, total, before] = rules.cost
        ? [summary.worst_cost, summary.total_cost, costOf(clues)]
        : [summary.worst, summary.total, clues.length];
      const figures = await texts(page, ".figures b");
      assert.ok([worst, total].every((own) => figures.includes(String(own))));
      const average = before + (summary.average * total) / summary.total;
      assert.deepEqual(await texts(page, "#outline .row:first-child .step ~ span"), [
        String(summary.secrets),
        String(before + worst),
        average.toFixed(2),
      ]);
      const bars = summary.histogram.filter(Boolean).map(String);
      assert.deepEqual(await texts(page, "#chart .figure"), bars);

      const guesses = await playOut(page, rules, secrets, clues);
      assert.deepEqual(await texts(page, "#turn .tiles"), secrets);
      const cost = rules.cost ? ` The whole game costs ${costOf(guesses)}.` : "";
      assert.equal(await page.textContent("#turn p"), `Found in ${guesses.length} guesses.${cost}`);

      await page.fill("#secret", secrets.join(" "));
      const found = await page.textContent("#found p");
      if (rules["false-tiles"]) {
        assert.match(found, /the worst of its \d+ possible games/);
        assert.ok(Number(found.match(/costs (\d+)/)[1]) >= costOf(guesses));
      } else {
        assert.equal(found, `${secrets.join(" | ")} takes ${guesses.length} guesses.${cost}`);
        assert.deepEqual(await texts(page, "#found li"), await texts(page, "#played li"));
      }
      await assertFitsScreen(page);
    };
    await visit("tree.html", use, PHONE);
  });
}

test("a reply that no secret gives is blamed on its board", async () => {
  solve(SMALL, TILES, "--boards 2");
  await visit("tree.html", async (page) => {
    await answerBoards(page, ["BB", "GY"], true);
    assert.match(await page.textContent("#warning"), /^Board 2: No secret gives this reply/);
  });
});
