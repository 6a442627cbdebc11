// The crib sheet, on paper.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { texts, visit } from "../runner.js";
import { solve } from "./reader.js";

async function printedPages(page, format) {
  const input = await page.pdf({ format });
  return Number(
    execFileSync("pdfinfo", ["-"], { input, encoding: "utf8" }).match(/Pages: +(\d+)/)[1],
  );
}

test("the default game's crib sheet explains a line of its own, on one A4 page", async () => {
  solve("--rules baseball");
  await visit("tree.html", async (page) => {
    assert.equal(await printedPages(page, "A4"), 1);
    assert.match(await page.textContent("#example"), /reads: if guess #\d got .* the secret is/);
    const [example] = await texts(page, "#example .line");
    assert.ok((await texts(page, "#sheet .line")).includes(example));
  });
});

/** For each column, its height, the lines that it repeats, and the lines that lead to it. */
function readColumns(columns) {
  document.getElementById("crib").classList.add("measuring");
  const path = [];
  return columns.map((column) => {
    const repeated = [...column.querySelectorAll(".repeated")].map((line) => line.textContent);
    let leading;
    for (const line of column.querySelectorAll(".line:not(.repeated)")) {
      const guess = line.querySelector("small")?.textContent.slice(1);
      if (guess) path.length = guess - 1;
      leading ??= [...path];
      if (guess) path.push(line.textContent.split("[")[0]);
    }
    const height =
      column.lastChild.getBoundingClientRect().bottom - column.getBoundingClientRect().top;
    return { repeated, leading, millimetres: (height * 25.4) / 96 };
  });
}

test("a long sheet fills its pages, and each column repeats the way to it", async () => {
  solve("--length 4 --alphabet a-g --feedback positional --strategy entropy");
  await visit("tree.html", async (page) => {
    const pages = await printedPages(page, "Letter");
    assert.ok(pages > 1);
    assert.equal(pages, await page.locator("#sheet .page").count());
    const columns = await page.locator("#sheet .column").evaluateAll(readColumns);
    for (const { repeated, leading } of columns) assert.deepEqual(repeated, leading);
    for (const { millimetres } of columns.slice(0, -1)) assert.ok(millimetres > 190);
  });
});
