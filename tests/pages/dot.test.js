// DOT files, as Graphviz draws them.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { numball, ODD_WORDS, read, write } from "./runner.js";

/** The lines of text that Graphviz draws in each box. */
function boxes(flags) {
  numball("solve --out tree.dot", flags);
  const run = spawnSync("dot", ["-Tjson"], {
    input: read("tree.dot"),
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  assert.equal(run.status, 0, run.stderr);
  assert.equal(run.stderr, "");
  return JSON.parse(run.stdout).objects.map((box) => box._ldraw_.flatMap(({ text }) => text ?? []));
}

test("the depth limit", () => {
  assert.deepEqual(boxes("--dot-levels 0"), [["123", "504 secrets, worst 6"]]);
  assert.equal(boxes("--dot-levels 1").length, 9);
  const readable = boxes("--rules baseball").length;
  assert.ok(readable > 9 && readable <= 100);
  assert.deepEqual(boxes("--clue 123,3,0"), [["it is 123"]]);
});

test("odd words are drawn as they are written", () => {
  write("odd.txt", ODD_WORDS);
  const drawn = boxes("--secrets odd.txt --strategy first").map(([code]) => code);
  assert.deepEqual(drawn.sort(), ODD_WORDS.toSorted());
});

test("a code that looks like an entity is drawn as it is written", () => {
  assert.ok(boxes("--alphabet &lt; --length 4").some(([code]) => code === "&lt;"));
});
