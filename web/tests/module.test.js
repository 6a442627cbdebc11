// The app's module against the command: WebAssembly has other vectors, and addresses of 32 bits.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { KOREAN as SHARED } from "../../crates/report/assets/scripts/korean.js";
import { CHECKOUT, commandAnswer } from "./command.js";

const SOURCES = join(CHECKOUT, "web/app");

async function imported(name) {
  const options = { entryPoints: [join(SOURCES, name)], format: "esm", write: false };
  return import(
    `data:text/javascript,${encodeURIComponent(buildSync(options).outputFiles[0].text)}`
  );
}

const page = readFileSync(join(CHECKOUT, "web/dist/index.html"), "utf8");
const wasm = gunzipSync(Buffer.from(/id="module">([^<]*)/.exec(page)[1], "base64"));
const { bind } = await imported("binding.ts");
const perform = await bind(new WebAssembly.Module(wasm), () => {});

function ask(task, files = new Map()) {
  return perform({ ...task, language: "en", memory: 2 ** 29, seed: 0 }, files);
}

function assertSame(request) {
  const query = new URLSearchParams(request);
  const named = [...query.keys()].filter((key) => key !== "do");
  const keys = Object.fromEntries(named.map((key) => [key, query.getAll(key)]));
  const { json, error } = ask({
    task: "run",
    command: query.get("do"),
    keys: { ...keys, json: "true" },
  });
  assert.equal(error, undefined, request);
  // Logarithms may differ in their last digit.
  const rounded = (value) =>
    JSON.stringify(value, (_, own) => (own % 1 ? Number(own.toFixed(9)) : own), 1);
  assert.equal(rounded(json), rounded(commandAnswer(request)), request);
}

test("the search takes the same steps as on any processor", () => {
  for (const game of [
    "rules=baseball",
    "rules=baseball-zero&objective=last",
    "rules=mastermind&objective=average",
    "rules=bulls-and-cows&clue=0123 1 1",
    "alphabet=a-f&feedback=positional&repeats=all&guesses=hard",
    "alphabet=1-6&reply=[strikes, sign(sum(secret) - sum(guess))]",
  ]) {
    assertSame(`do=solve&${game}&stats=true&threads=1&memory=512MiB`);
  }
});

test("every kernel gives the same tree, for short and long codes and each feedback", () => {
  const { feedback: rules } = ask({ task: "vocabulary" }).json.choices;
  const shapes = ["1 1-9", "2 0-9a-z", "3 a-l", "4 1-6", "5 1-4", "7 1-3", "10 1-2"];
  for (const [length, alphabet] of shapes.map((shape) => shape.split(" "))) {
    for (const feedback of rules) {
      const game = `length=${length}&alphabet=${alphabet}&repeats=all&feedback=${feedback}`;
      // Without places, anagrams take a guess each, and a tree would be too deep.
      const command = feedback === "shared-only" ? "next&top=20" : "solve";
      assertSame(`do=${command}&${game}&strategy=minimax`);
    }
  }
});

test("other questions have the same answers", () => {
  for (const request of [
    "do=count&length=7&alphabet=0-9&clue=0123456 2 3",
    "do=next&rules=super-mastermind&clue=11234 1b 2w",
    "do=review&clue=123 1 1&clue=356 1 0&clue=327 2 0",
    "do=solve&alphabet=1-4&lies=1",
    "do=puzzle&seed=7",
    "do=board&seed=7&lies=1&guess=123",
    "do=board&seed=7&boards=3&cost=sum(guess)&guess=123",
    "do=solve&length=2&alphabet=1-4&boards=2&objective=average",
    "do=solve&length=2&alphabet=1-5&cost=sum(guess)",
    "do=solve&alphabet=1-3&feedback=positional&false-tiles=1",
    "do=solve&length=2&alphabet=a-v&repeats=all&reply=0&strategy=first",
  ]) {
    assertSame(request);
  }
});

test("a refusal names the keys that it comes from", () => {
  const files = new Map([["list.txt", Buffer.from("crane\nox\nslate")]]);
  for (const [game, fields] of [
    [{ length: "4", alphabet: "1~9", name: "Ours" }, ["alphabet"]],
    [{ length: "four", goal: "hit" }, ["length"]],
    [{ length: "5", alphabet: "1-3", goal: "hit" }, ["length", "alphabet"]],
    [{ length: "2", where: "sum(secret) >", reply: "balls" }, ["where"]],
    [{ length: "2", reply: "1 / strikes" }, ["reply"]],
    [{ feedback: "positional", secrets: "list.txt" }, ["secrets"]],
  ]) {
    assert.deepEqual(ask({ task: "describe", game }, files).fields, fields);
  }
});

test("each of the app's words has its Korean, and each Korean is used", async () => {
  const { KOREAN } = await imported("korean.ts");
  const names = readdirSync(SOURCES, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const source = names.map((name) => readFileSync(join(SOURCES, name), "utf8")).join("");
  const said = new Set([...source.matchAll(/\bsay\(\s*"([^"]+)"/g)].map((match) => match[1]));
  assert.deepEqual(
    [...said].filter((words) => !(words in KOREAN || words in SHARED)),
    [],
  );
  assert.deepEqual(
    Object.keys(KOREAN).filter((words) => !said.has(words)),
    [],
  );
});
