// Runs numball in a folder of its own, and opens what it wrote. `.ci/pages.sh` sets the variables.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** Codes that would be markup, script, an escape, an entity or a formula if they were not text. */
export const ODD_WORDS = [
  "</script>",
  "<!--<b>a=",
  'a"id="x"b',
  "\\N\\G\\l\\\\\\",
  "=1+1&copy",
  "<svg/a=1>",
  "가'나😀]]>`$",
];

/** The channel `moz-firefox` drives an ordinary Firefox, through WebDriver BiDi. */
const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: process.env.CHROMIUM }),
  firefox: () => firefox.launch({ executablePath: process.env.FIREFOX, channel: "moz-firefox" }),
};

export const BROWSER = process.env.TEST_BROWSER ?? "chromium";

const folder = mkdtempSync(join(tmpdir(), "numball-"));
let browser;

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

export function write(name, lines) {
  writeFileSync(join(folder, name), lines.join("\n"));
}

export function read(name) {
  return readFileSync(join(folder, name), "utf8");
}

/** Each argument is a string of words, or a list of words that may hold spaces. */
export function numball(...parts) {
  const words = parts.flatMap((part) => (Array.isArray(part) ? part : part.split(" ")));
  const options = { cwd: folder, encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] };
  execFileSync(process.env.NUMBALL, words, options);
}

/** Lends `use` the open file, and fails if it logs an error or asks for any other file. */
export async function visit(name, use, options = {}) {
  browser ??= await LAUNCHERS[BROWSER]();
  const page = await browser.newPage({ offline: true, ...options });
  page.setDefaultTimeout(120_000);
  const address = pathToFileURL(join(folder, name)).href;
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  const isOwn = (request) => [address, "data:,"].includes(request.url().split("#")[0]);
  page.on("request", (request) => isOwn(request) || faults.push(request.url()));
  try {
    await page.goto(address);
    assert.deepEqual(faults, []);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

export const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

export async function assertFitsScreen(page) {
  const spare = () => window.innerWidth - document.documentElement.scrollWidth;
  assert.ok((await page.evaluate(spare)) >= 0, "the page scrolls sideways");
}

export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}
