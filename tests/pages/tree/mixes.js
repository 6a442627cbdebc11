// The trees on the pages of a duel and of an equilibrium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { numball, read, visit } from "../runner.js";
import { give } from "./reader.js";

/** A command, and for each of its mixes the key in the file and the start of a tree's key. */
const MIXES = [
  ["duel --length 2", { first: "first-", second: "second-" }],
  ["equilibrium --length 2 --alphabet 1-4 --repeats all", { guesser: "" }],
];

for (const [command, seats] of MIXES) {
  test(`${command}: each tree can be played along with`, async () => {
    numball(command, "--notation numbers --out mix.html --out mix.json");
    const saved = JSON.parse(read("mix.json"));
    await visit("mix.html", async (page) => {
      let guess;
      for (const [seat, start] of Object.entries(seats)) {
        for (const [index, { tree }] of saved[seat].entries()) {
          await page.locator("#which").evaluate(
            (choice, key) => {
              choice.value = key;
              choice.dispatchEvent(new Event("change"));
            },
            `${start}${index + 1}`,
          );
          await give(page, "0 1");
          ({ guess } = tree.replies["0,1"]);
          assert.equal(await page.textContent("#turn .tiles"), guess);
        }
      }
      await page.reload();
      assert.equal(await page.textContent("#turn .tiles"), guess);
      assert.equal(await page.locator("#which option:last-child:checked").count(), 1);
    });
  });
}
