// English and Korean.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { assertFitsScreen, numball, PHONE, visit } from "../runner.js";
import { give, solve } from "./reader.js";

const SCRIPTS = new URL("../../../crates/report/assets/scripts/", import.meta.url);

test("the scripts and their Korean have the same templates", async () => {
  const read = (name) => readFileSync(new URL(name, SCRIPTS), "utf8");
  const { KOREAN } = await import(`data:text/javascript,${encodeURIComponent(read("korean.js"))}`);
  const source = readdirSync(SCRIPTS).map(read).join();
  const said = [...source.matchAll(/\bsay(?:With)?\(\s*"(.*?)"/g)].map((match) => match[1]);
  const nouns = [...source.matchAll(/\bcounted\([^"\n]*"(\w+)"/g)].map((match) => `# ${match[1]}`);
  assert.deepEqual(new Set(Object.keys(KOREAN)), new Set([...said, ...nouns]));
  const holes = (template) => new Set(template.match(/\{\w+\}|^#/g));
  for (const english of said) assert.deepEqual(holes(KOREAN[english]), holes(english), english);
});

test("a page is in the browser's language, and the switch keeps the game and lasts", async () => {
  solve("--length 2");
  numball("compare --length 2 --out report.html");
  const korean = { ...PHONE, locale: "ko-KR" };
  const play = async (page) => {
    assert.match(await page.title(), /^숫자 야구 방식의 게임: 정답 72개/);
    await give(page, "0S 1B");
    assert.match(await page.textContent("#turn"), /^2번째 추측/);
    await assertFitsScreen(page);
    await page.getByRole("button", { name: "English" }).press("Enter");
    assert.equal(await page.getAttribute("html", "lang"), "en");
    assert.match(await page.textContent("#turn"), /^Guess 2/);
    await page.reload();
    assert.match(await page.textContent("#turn"), /^Guess 2/);
    await page.getByRole("button", { name: "한국어" }).press("Enter");
  };
  await visit("tree.html", play, korean);
  const read = async (page) => assert.equal(await page.locator("h2").first().textContent(), "결론");
  await visit("report.html", read, korean);
});
