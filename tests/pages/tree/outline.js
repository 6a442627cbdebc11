// The folding tree and the search.

import assert from "node:assert/strict";
import { test } from "node:test";
import { texts, visit } from "../runner.js";
import { solve } from "./reader.js";

test("the keyboard plays, goes back and walks the tree", async () => {
  solve("--rules baseball");
  await visit("tree.html", async (page) => {
    const press = async (keys) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    };
    await press("Tab Tab Enter Tab Enter");
    assert.match(await page.textContent("#turn"), /^Guess 3/);
    await page.press("#back", "Enter");
    assert.match(await page.textContent("#turn"), /^Guess 2.*120 secrets left/);
    await press("Enter");
    assert.match(await page.textContent("#turn"), /^Guess 1/);
    await press("Tab Enter");
    await page.press("#restart", "Enter");
    assert.ok(await page.isDisabled("#back"));

    const rows = page.getByRole("treeitem");
    assert.equal(await rows.count(), 10);
    await page.focus("#secret");
    await press("Tab ArrowDown ArrowRight ArrowRight");
    assert.equal(await page.getAttribute(":focus", "aria-level"), "3");
    await press("ArrowLeft ArrowLeft");
    assert.equal(await rows.count(), 10);
    assert.match(await page.getAttribute(":focus", "title"), /^120 secrets, worst 6/);
  });
});

test("a branch's rows add up to its secrets", async () => {
  solve("--rules baseball");
  await visit("tree.html", async (page) => {
    const [whole, ...parts] = (await texts(page, "#outline .step + span")).map(Number);
    assert.deepEqual([whole, parts.reduce((sum, part) => sum + part)], [504, 504]);
    assert.equal((await texts(page, "#outline .step")).at(-1), "3S 0B it is 123");
  });
});

test("the search leaves open what the reader opened, and Enter goes to the secret", async () => {
  solve("--rules baseball");
  await visit("tree.html", async (page) => {
    await page.getByRole("treeitem").nth(2).click();
    const opened = await texts(page, "#outline .row");
    await page.fill("#secret", "98");
    await page.press("#secret", "Enter");
    assert.equal(await page.inputValue("#secret"), "981");
    await page.fill("#secret", "987");
    await page.press("#secret", "Enter");
    assert.equal(await page.textContent(".row:focus .code"), "987");
    await page.fill("#secret", "");
    assert.deepEqual(await texts(page, "#outline .row"), opened);
  });
});

test("a long path shows whole, with unbroken words, below heads that stay in view", async () => {
  solve("--length 1 --strategy first --notation korean");
  const use = async (page) => {
    await page.fill("#secret", "9");
    const isWhole = (list) => list.children.length === 9 && list.scrollHeight <= list.clientHeight;
    assert.ok(await page.locator("#found ol").evaluate(isWhole));

    const isBroken = ({ firstChild: text }) => {
      const word = new Range();
      word.setStart(text, 0);
      word.setEnd(text, text.data.indexOf(" "));
      return new Set([...word.getClientRects()].map((box) => Math.round(box.bottom / 10))).size > 1;
    };
    assert.equal(await page.locator(".on-path .reply").last().evaluate(isBroken), false);

    await page
      .locator(".on-path")
      .nth(4)
      .evaluate((row) => row.scrollIntoView());
    assert.equal(Math.round((await page.locator(".head").boundingBox()).y), 0);
  };
  await visit("tree.html", use, { viewport: { width: 360, height: 300 } });
});
