// The app as a player uses it, on a phone's screen.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { APP, launch } from "./browser.js";
import { commandAnswer } from "./command.js";

const folder = mkdtempSync(join(tmpdir(), "numball-"));
const browser = await launch(process.env.TEST_BROWSER);
const page = await browser.newPage({ offline: true, viewport: { width: 360, height: 740 } });
page.setDefaultTimeout(Number(process.env.TEST_TIMEOUT ?? 120_000));

let faults = [];
page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
page.on("pageerror", (error) => faults.push(error.message));
page.on("request", (own) => /^(file|blob|data|about):/.test(own.url()) || faults.push(own.url()));

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A test that begins at this address, and fails if the page logs an error or asks the network. */
function visit(name, request, use) {
  test(name, async () => {
    faults = [];
    await page.goto(`${APP}#${request}`);
    await use();
    const spare = () => innerWidth - document.documentElement.scrollWidth;
    assert.ok((await page.evaluate(spare)) >= 0, "the page scrolls sideways");
    assert.deepEqual(faults, []);
  });
}

/** Waits until the view is at rest, and the elements of `selector` have these texts. */
async function shows(selector, ...expected) {
  const read = (own) =>
    [...document.querySelectorAll(`main:not([inert]) ${own}`)].map((one) => one.textContent.trim());
  const has = `JSON.stringify((${read})(${JSON.stringify(selector)})) === ${JSON.stringify(JSON.stringify(expected))}`;
  const deadline = Date.now() + Number(process.env.TEST_TIMEOUT ?? 120_000);
  while (!(await page.evaluate(has)) && Date.now() < deadline) await page.waitForTimeout(50);
  assert.deepEqual(await page.evaluate(read, selector), expected);
}

function says(text) {
  return page.locator("main:not([inert])").getByText(text).first().waitFor();
}

/** By the keyboard, which the guard against double taps leaves alone. */
function press(name, within = "main:not([inert])") {
  const control = page.locator(`:is(${within}) :is(button, a, summary):not([inert] *)`);
  return control.filter({ hasText: name }).first().press("Enter");
}

async function play(guess, reply) {
  for (const symbol of guess) await press(symbol, "main:not([inert]) .keys");
  await page.locator(`.answering[aria-label$="${guess}"]:not([inert])`).waitFor();
  await press(reply, ".answering");
}

const clues = () => new URLSearchParams(new URL(page.url()).hash.slice(1)).getAll("clue");

/** The bytes that a button offers as a file. */
async function download(name) {
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    window.offered = new Promise((resolve) => {
      URL.createObjectURL = (blob) => {
        URL.createObjectURL = create;
        HTMLAnchorElement.prototype.click = () => resolve(blob.text());
        return create(blob);
      };
    });
  });
  await press(name);
  const path = join(folder, `${name.replace(/\W/g, "")}.json`);
  writeFileSync(path, await page.evaluate(() => window.offered));
  return path;
}

const TWO_CLUES = "do=next&clue=123+1+1&clue=356+1+0";

visit("an address gives the command's guess and candidates", TWO_CLUES, async () => {
  await shows(".guess", commandAnswer(TWO_CLUES).guess);
  await shows(".verdict .status", "proved");
  await shows(".candidates li", "152", "324", "327", "328", "329");
});

visit("any guess is entered, corrected and taken back", "do=next", async () => {
  await shows(".guess", "123");
  await page.locator(".choices button", { hasText: "1S 1B" }).dblclick();
  await shows(".turn .left", "36 left");
  await play("356", "1S 0B");
  await shows(".turn .left", "36 left", "5 left");
  await press("1S 1B", ".turns");
  await says("Correct turn 1");
  await press("0S 1B", ".answering");
  await shows(".turn .reply", "0S 1B", "1S 0B");
  assert.deepEqual(clues(), ["123 0S 1B", "356 1S 0B"]);
  await page.reload();
  await press("Take back");
  await shows(".turn .left", "180 left");
  await page.evaluate(() => history.go(-2));
  await shows(".turn .left", "36 left", "5 left");
  await page.locator(".stage").focus();
  await page.keyboard.type("328");
  await page.locator('.answering[aria-label$="328"]:not([inert])').waitFor();
  await press("3S 0B", ".answering");
  await says("The secret is");
  await press("Review");
  await shows("tbody td:nth-child(2)", "123", "356", "328");
});

visit("a pasted log that contradicts itself is diagnosed and mended", "do=next", async () => {
  await shows(".guess", "123");
  await press("Paste a log");
  await page.locator("textarea").fill("123 1 1\n356 0 1\n327 2 0\n489 0 1");
  await press("Read the log");
  await says("turn 2 (356 0S 1B) should have said 1S 0B");
  await press("1S 0B", ".fixes");
  await shows(".candidates li", "324", "328");
});

visit("neither an empty log nor a game in Play loses the turns", TWO_CLUES, async () => {
  await shows(".turn .left", "36 left", "5 left");
  await press("Paste a log");
  await press("Read the log");
  await says("This log has no turns");
  await press("Play", "nav");
  await press("Hint");
  await shows(".guess", "123");
  await press("Guess");
  await page.locator("main:not([inert]) .turns li").waitFor();
  const played = page.url();
  await press("Help", "nav");
  await shows(".turn .left", "36 left", "5 left");
  await press("Play", "nav");
  assert.equal(page.url(), played);
});

visit("no word of a reply is broken", "do=next&notation=korean", async () => {
  await says("0스트라이크 0볼");
  const lines = await page.locator(".choices .reply").evaluateAll((replies) =>
    replies.map((reply) => {
      const word = new Range();
      word.setStart(reply.firstChild, 0);
      word.setEnd(reply.firstChild, reply.textContent.search(/ |$/));
      return word.getClientRects().length;
    }),
  );
  assert.deepEqual(new Set(lines), new Set([1]));
});

visit("a reply in tiles is entered by colouring", "do=next&rules=configs/wordle.toml", async () => {
  const { guess } = commandAnswer("do=next&rules=configs/wordle.toml");
  await shows(".answering .tiles", guess);
  await page.locator(".word").fill("batch");
  await page.keyboard.press("Enter");
  await shows(".answering .tiles", "batch");
  await shows(".answering :focus", "b");
  for (const letter of "aattcchh") await press(letter, ".answering .tiles");
  await press("That was the reply");
  await shows(".candidates li", "catch", "latch", "match", "patch", "watch");
  assert.deepEqual(clues(), ["batch BGGGG"]);
});

visit("numball keeps the secret of its seed", "do=play&seed=7", async () => {
  const [secret] = commandAnswer("do=board&seed=7&give-up=true").secrets;
  await press("Hint");
  await shows(".guess", "123");
  await press("Guess");
  await shows(".turns .reply", commandAnswer("do=board&seed=7&guess=123").boards[0].rows[0].reply);
  await page.keyboard.type(secret);
  await page.keyboard.press("Enter");
  await says("You found it on turn 2");
});

visit("each open board is asked for its reply", "do=next&boards=2&alphabet=1-4", async () => {
  await shows(".guess", "123");
  await press("3S 0B", ".answering");
  await shows(".answering h3", "Board 2");
  await press("Previous board");
  await press("0S 3B", ".answering");
  await press("3S 0B", ".answering");
  await shows(".board h3", "Board 1 2 left", "Board 2 ✓ done");
  await shows(".board .candidates li", "231", "312");
  await play("124", "2S 0B");
  await says("No secret fits board 1");
  assert.deepEqual(clues(), ["123 0S 3B | hit", "124 2S 0B | -"]);
  await press("0S 2B", ".board li:last-child .fixes");
  await play("312", "3S 0B");
  await says("The secrets are");
  await shows(".guess", "312", "123");
  await shows(".stage + .actions > *", "Take back", "Start over");
});

const TILES = "do=next&boards=2&length=2&alphabet=1-3&feedback=positional&clue=12+YY+|+GB";

visit("a board's only possible reply is coloured already", TILES, async () => {
  await press("21", ".candidates");
  await page.locator('.answering[aria-label$="21"]:not([inert])').waitFor();
  await press("That was the reply");
  await shows(".answering h3", "Board 2");
  await press("That was the reply");
  await shows(".board h3", "Board 1 ✓ done", "Board 2 1 left");
});

visit("what a game cannot have is refused by name", "do=compare&boards=2", async () => {
  await shows(".alarm", "`numball compare` is not supported for a game with --boards");
});

const FIBBLE = "rules=configs/fibble.toml&seed=7";

visit("false tiles are marked only at the end", `do=play&${FIBBLE}`, async () => {
  await page.locator(".word").fill("batch");
  await page.keyboard.press("Enter");
  await shows(".turns .tiles", "batch");
  await shows(".false");
  await press("Give up");
  const { rows } = commandAnswer(`do=board&${FIBBLE}&guess=batch&give-up=true`).boards[0];
  await shows(".false", "batch"[rows[0].false_tiles[0]]);
});

visit("costs are stated, summed and made least", "do=rules&length=2&alphabet=1-5", async () => {
  await press("Boards, uncertain replies and costs");
  await page.locator("[name=cost]").fill("sum(secret)");
  await page.locator("#fault-cost .alarm").waitFor();
  await page.locator("[name=cost]").fill("sum(guess)");
  await page.locator("#fault-cost .alarm").waitFor({ state: "detached" });
  await press("Use this game");
  await shows(".verdict .status", "proved");
  await play("45", "0S 0B");
  await says("Cost in all: 9");
  await press("Solve", "nav");
  await press("Take the whole game instead");
  await shows(".figures li:nth-child(odd)", "14.3000cost on average", "286cost in total");
  await shows("[name=objective] option", "Least cost on average", "Least cost at worst");
  assert.equal(commandAnswer("do=verify", await download(".json")).total_cost, 286);
  assert.equal(await page.getByText("Certificate of the proof").count(), 0);
});

const MASTERMIND = "do=solve&rules=mastermind&objective=average";

visit("a proof gives a tree to explore and to save", MASTERMIND, async () => {
  await shows(".figures b", "6", "4.3403", "5625");
  await shows(".card .status", "proved");
  assert.equal(commandAnswer("do=verify", await download(".json")).total, 5625);
  assert.equal(commandAnswer("do=verify&rules=mastermind", await download(".csv")).total, 5625);
  const framed = page.frameLocator("iframe");
  await framed.locator("#replies button").first().press("Enter");
  await framed.locator("#played li").waitFor();
});

visit("a certificate is saved and checked, and a false one refused", "do=solve", async () => {
  await shows(".figures b", "6", "4.6369", "2337");
  const path = await download("Certificate");
  const { status, result } = commandAnswer("do=check", path);
  assert.equal(status, "optimal");
  await press("Check", "nav");
  await says("Check a certificate");
  await page.locator("input[type=file]").first().setInputFiles(path);
  await says(result);
  writeFileSync(path, readFileSync(path, "utf8").replaceAll("2337", "2336"));
  await page.locator("input[type=file]").first().setInputFiles(path);
  await page.locator("main :is(.bad, .alarm)").waitFor();
});

const LONG = "do=solve&rules=super-mastermind&objective=average";

visit("a stop keeps the tree and the bound that were shown", LONG, async () => {
  await says("Stop and keep this");
  const stop = () => {
    const figures = [...document.querySelectorAll(".figures b")].map((own) => own.textContent);
    document.querySelector(".job button").click();
    return figures;
  };
  const figures = await page.evaluate(stop);
  const path = await download(".json");
  await shows(".figures b", ...figures);
  await shows(".card .status", "not proved");
  assert.equal(commandAnswer("do=verify", path).total, Number(figures[2]));
  assert.match(readFileSync(path, "utf8"), new RegExp(`"bound": ?${figures[3]}\\b`));
});

visit("too large a game is refused", "do=solve&length=8&alphabet=0-9&repeats=all", async () => {
  await says(/100000000 guesses and needs about/);
});

visit("strategies are compared", "do=compare&alphabet=1-6", async () => {
  const { total } = commandAnswer("do=solve&alphabet=1-6");
  await page.frameLocator("iframe").getByText(`${total}`).first().waitFor();
});

visit("a form shows a mistake at its field, and keeps a list", "do=rules", async () => {
  await page.locator("[name=alphabet]").fill("1~9");
  await page.locator("#fault-alphabet .alarm").waitFor();
  await page.locator("[name=alphabet]").fill("");
  await page.locator("[name=length]").fill("3 ");
  await press("Replies and play");
  await page.locator("[name=lies]").fill("x");
  await page.locator("#fault-lies .alarm").waitFor();
  for (const name of ["lies", "length"]) await page.locator(`[name=${name}]`).fill("");
  await press("Lists, a table");
  await page.locator("[name=secrets]").fill("cat\nox\ndog");
  await page.locator("#fault-secrets .alarm").waitFor();
  await page.locator("[name=secrets]").fill("cat\ncot\ndog");
  await page.locator("#fault-secrets .alarm").waitFor({ state: "detached" });
  await press("Use this game");
  await shows(".candidates li", "cat", "cot", "dog");
  await page.reload();
  await shows(".candidates li", "cat", "cot", "dog");
});

visit("a file too long for a link outlasts a reload", "do=rules", async () => {
  const path = join(folder, "long.txt");
  writeFileSync(path, Array.from({ length: 6000 }, (_, at) => 10000 + at).join("\n"));
  await page.locator(".field:has([name=secrets]) [type=file]").setInputFiles(path);
  await says("A link cannot hold these files");
  await page.reload();
  await says(/^6000$/);
});

const ODD = "<img/src=x>";
const ODD_GAME = new URLSearchParams({
  name: ODD,
  table: "t.csv",
  "file:t.csv": `secret,guess,reply\n${ODD},</b>,<i>\nb,</b>,"a & b"`,
});

visit("text from an address stays text", `do=next&${ODD_GAME}`, async () => {
  await shows(".candidates li", ODD, "b");
  assert.equal(await page.locator(".game").textContent(), ODD);
  await press("<i>", ".answering");
  await shows(".guess", ODD);
  assert.equal(await page.locator("img, i").count(), 0);
});

visit("the switch changes the app, the solver's words and the pages", "do=solve", async () => {
  await shows(".card .status", "proved");
  await press("한국어", "header");
  await shows(".card .status", "증명됨");
  await page.frameLocator("iframe").locator("html[lang=ko]").waitFor();
  await page.goto(`${APP}#do=next&clue=1234+1+1`);
  assert.match(await page.locator(".alarm").textContent(), /[가-힣]/);
  await press("English", "header");
});
