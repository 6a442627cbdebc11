// Playing along.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BROWSER, PHONE, texts, visit, write } from "../runner.js";
import { give, giveTiles, replyButton, solve, TILES } from "./reader.js";

async function assertShows(page, selector, pattern) {
  assert.match(await page.textContent(selector), pattern);
}

test("a phone's first screen has the game, its replies and the status", async () => {
  solve("--rules bulls-and-cows --objective average --time-limit 0");
  const use = async (page) => {
    await assertShows(page, "h1", /^Bulls and Cows: .* guesses on average$/);
    await assertShows(page, "header", /not proved.*stopped early.*1 bull and 2 cows/s);
    const { y, height } = await page.locator("#turn .tiles").boundingBox();
    assert.ok(y + height <= 720);
  };
  await visit("tree.html", use, PHONE);
});

test("a double tap is one move, and Start over can be undone", async () => {
  solve("--rules baseball");
  const use = async (page) => {
    // The page's clock stands still, so that a busy machine cannot stretch the gaps.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    const pointer = BROWSER === "firefox" ? "click" : "tap";
    const tapAfter = async (gap) => {
      await page.clock.runFor(gap);
      await page.locator("#replies button").first()[pointer]();
      return page.locator("#played li").count();
    };
    assert.deepEqual([await tapAfter(0), await tapAfter(120), await tapAfter(1000)], [1, 1, 2]);
    const movesAfterDoubleTap = async (id) => {
      await page.clock.runFor(1000);
      await page.locator(id)[pointer]();
      await page.locator(id)[pointer]();
      return page.locator("#played li").count();
    };
    assert.equal(await movesAfterDoubleTap("#back"), 1);
    assert.equal(await movesAfterDoubleTap("#restart"), 0);
    await assertShows(page, "#restart", /Undo/);
    assert.equal(await movesAfterDoubleTap("#restart"), 1);
  };
  await visit("tree.html", use, { ...PHONE, hasTouch: true });
});

test("a reload or a link comes back to the position", async () => {
  solve("--rules baseball --notation plus-minus");
  await visit("tree.html", async (page) => {
    await give(page, "+0 -1", "+1 -1");
    const middle = await page.textContent("#play");
    await page.reload();
    await assertShows(page, "#turn", /^Guess 3/);
    assert.equal(await page.textContent("#play"), middle);

    await page.click("#restart");
    assert.ok(!page.url().includes("#"));
    await give(page, "+3 -0");
    await page.reload();
    await assertShows(page, "#turn", /^The secret is123Found in 1 guess\./);

    await page.evaluate(() => location.assign("#guess=123&reply=%2B0+-1&reply=%"));
    await page.getByText("does not fit this page").waitFor();
    await assertShows(page, "#turn", /^Guess 2/);
  });
});

test("an address is cut where the file's tree guesses something else", async () => {
  solve("--alphabet 1-6 --first 123");
  await visit("tree.html", async (page) => {
    await give(page, "0S 1B");
    await page.locator("#replies button").first().press("Enter");
    assert.equal(await page.locator("#played li").count(), 2);
    for (const [opening, moves] of [
      ["--first 123 --first 321", 1],
      ["--first 456", 0],
    ]) {
      solve("--alphabet 1-6", opening);
      await page.reload();
      await assertShows(page, "#warning", /does not fit this page/);
      assert.equal(await page.locator("#played li").count(), moves);
    }
  });
});

test("a missing reply is explained", async () => {
  solve("--rules baseball");
  await visit("tree.html", async (page) => {
    await assertShows(page, "#missing", /missing\? Then the secret breaks the rules/);
    await give(page, "0S 0B");
    assert.equal(await replyButton(page, "2S 1B").count(), 0);
    await assertShows(page, "#missing", /an earlier reply may be wrong, or the secret breaks/);
  });
});

test("a word outside the list is not blamed on the player", async () => {
  write("words.txt", ["cat", "cot", "cut", "dog"]);
  solve("--secrets words.txt --feedback positional --first cat");
  await visit("tree.html", async (page) => {
    await giveTiles(page, "GBG");
    assert.equal(await page.textContent("#warning"), "");
    await giveTiles(page, "GBB");
    await assertShows(page, "#warning", /reply may be wrong, or the secret is not in the list/);
    assert.equal(await page.locator("#played li").count(), 1);
    await page.locator("#turn button").first().click();
    assert.equal(await page.textContent("#warning"), "");
  });
});

test("Back keeps the colours of the reply that it undoes", async () => {
  solve(TILES, "--first abcd");
  await visit("tree.html", async (page) => {
    await giveTiles(page, "GYBB");
    await page.click("#back");
    const labels = (tiles) => tiles.map((tile) => tile.ariaLabel).join();
    const shown = await page.locator("#turn button").evaluateAll(labels);
    assert.equal(shown, "a green,b yellow,c grey,d grey");
  });
});

test("a clue is move 1, and the winning reply is in the notation", async () => {
  solve("--clue 123,1,1 --notation korean");
  await visit("tree.html", async (page) => {
    assert.deepEqual(await texts(page, "#played li"), ["1231스트라이크 1볼"]);
    await assertShows(page, "#turn", /^Guess 2/);
    await give(page, "0스트라이크 0볼");
    await page.locator("#replies button").first().press("Enter");
    await give(page, "3스트라이크 0볼");
    await assertShows(page, "#turn", /Found in 4 guesses/);
  });
});

test("a hit has the balls that its rule counts", async () => {
  solve("--alphabet 12 --repeats all --feedback all-pairs --first 112");
  await visit("tree.html", async (page) => {
    assert.deepEqual(await texts(page, "#replies .hit"), ["3S 2B"]);
    await page.fill("#secret", "111");
    assert.deepEqual(await texts(page, "#found .hit"), ["3S 6B"]);
  });
});

test("a hit that may be a lie does not end the game, and the end names the lie", async () => {
  solve("--lies 1 --length 1 --alphabet 1-3");
  await visit("tree.html", async (page) => {
    await give(page, "1S 0B");
    await assertShows(page, "#turn", /^Guess 2/);
    await assertShows(page, "#missing", /more replies may be wrong than the rules allow/);
    while (await page.locator("#replies button").count()) {
      const guess = await page.textContent("#turn .tiles");
      await give(page, guess === "3" ? "1S 0B" : "0S 0B");
    }
    await assertShows(page, "#turn", /^The secret is3.*Reply 1 was false\./);
    assert.deepEqual(await texts(page, "#played li:has(.lie)"), [
      "11S 0Bfalse; the true reply is 0S 0B",
    ]);
  });
});

test("the initials of colours have their colours, and other letters have none", async () => {
  const colours = (tiles) =>
    new Set(tiles.map((own) => getComputedStyle(own).backgroundColor)).size;
  for (const [alphabet, count] of Object.entries({ RGBY: 3, RGBA: 1 })) {
    solve("--first RGB --alphabet", alphabet);
    await visit("tree.html", async (page) => {
      assert.equal(await page.locator("#turn .tile").evaluateAll(colours), count);
    });
  }
});
