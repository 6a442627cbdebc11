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
const tabs = new Map();
let browser;
let visits = 0;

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

/** A new tab takes Firefox longer than most tests do, so one is kept for each set of options. */
async function tabWith(options) {
  browser ??= await LAUNCHERS[BROWSER]();
  const key = JSON.stringify(options);
  if (!tabs.has(key)) tabs.set(key, await browser.newPage({ offline: true, ...options }));
  return tabs.get(key);
}

/** Lends `use` the open file, and fails if it logs an error or asks for any other file. */
export async function visit(name, use, options = {}) {
  const page = await tabWith(options);
  await page.bringToFront();
  page.setDefaultTimeout(120_000);
  // The query keeps the browser from taking this file for an earlier one of the same name.
  const address = `${pathToFileURL(join(folder, name))}?${visits++}`;
  const faults = [];
  const isOwn = (request) => [address, "data:,"].includes(request.url().split("#")[0]);
  const listeners = Object.entries({
    console: (message) => faults.push(message.text()),
    pageerror: (error) => faults.push(error.message),
    request: (request) => isOwn(request) || faults.push(request.url()),
  });
  for (const listener of listeners) page.on(...listener);
  try {
    await page.goto(address);
    assert.deepEqual(faults, []);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    for (const listener of listeners) page.off(...listener);
    await page.emulateMedia({ media: null });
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
