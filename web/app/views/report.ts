// Any other command: its document, or its page if it has one, and its files.

import type { Address } from "../address.ts";
import { slow } from "../engine.ts";
import { field, textBox } from "../fields.ts";
import { startJob } from "../job.ts";
import type { Answer, Files, Keys } from "../protocol.ts";
import { button, element, say } from "../shared.ts";
import { treeOf } from "../tree.ts";
import * as w from "../widgets.ts";

/** These commands give no interim result, so only a time limit ends them with one. */
const SECONDS = "20";

/** So much of a command's output is shown. Its file has all. */
const MOST_SHOWN = 100_000;

export async function reportView(address: Address, title = `numball ${address.command}`) {
  return [w.card(title), ...report(address, address.keys())];
}

export async function reviewView(address: Address) {
  const { panel, answer } = run(address, { "time-limit": SECONDS, ...address.keys() });
  const review = w.card(say("Review"), panel);
  answer.then((own) => review.append(...w.complaints(own), w.documentOf(own)));
  return [review];
}

export async function compareView(address: Address) {
  const limit = textBox("time-limit", address.get("time-limit"), SECONDS, "decimal");
  const submit = element("button", "primary", say("Compare"));
  const form = element("form", "", field(say("Time limit in seconds"), limit), w.row(submit));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    address.with({ "time-limit": limit.value.trim() }).go();
  });
  const about = w.hint(say("How close do simple strategies come to the best one?"));
  const keys = { "time-limit": SECONDS, ...address.keys() };
  return [w.card("", about, startingPoint(address), form), ...report(address, keys)];
}

export async function checkView(address: Address) {
  const results = element("div", "whole");
  const open = (command: string, key: string, more: Keys) => (files: Files) => {
    const [name = ""] = files.keys();
    // A JSON file states its own game.
    const game =
      ["verify", "review"].includes(command) && !name.endsWith(".json") ? address.game : {};
    const asked = address.with({ do: command }, new Map([...address.ownFiles, ...files]));
    results.replaceChildren(...report(asked, { ...game, ...more, [key]: name }, name));
  };
  if (address.get("file")) results.append(...report(address, address.question));
  const about = say(
    "A certificate holds the evidence that no tree is better. Code that shares nothing with the search checks it.",
  );
  const buttons = w.row(
    w.opener(say("Check a certificate"), open("check", "file", {})),
    w.opener(say("Open a saved tree"), open("verify", "file", {})),
    w.opener(say("Where does it lose?"), open("review", "tree", { "time-limit": SECONDS })),
    w.opener(say("Work it out again"), open("reproduce", "file", { "time-limit": SECONDS })),
  );
  return [w.card(say("Check"), w.hint(about), buttons), results];
}

function run(address: Address, keys: Keys) {
  const task = { task: "run", command: address.command, keys } as const;
  return startJob<{ secrets: number }>(slow, task, address.files);
}

function report(address: Address, keys: Keys, title = "") {
  const { panel, answer } = run(address, keys);
  const [result, rest] = [w.card(title, panel), element("div", "whole")];
  answer.then((own) => {
    const page = address.command === "compare" ? own.files.get("result.html") : undefined;
    result.append(...w.complaints(own), page ? "" : w.documentOf(own), outputOf(own));
    if (own.formats) {
      const { downloads, explorer } = treeOf(own, address.command === "verify");
      result.append(...downloads);
      rest.append(explorer);
    } else if (own.files.size > 0) {
      result.append(element("h2", "", say("Download")), filesOf(own.files));
    }
    if (page) result.before(element("div", "whole", w.frame(page, say("Compare"))));
    w.speak(result.textContent.slice(0, 500));
  });
  return [result, rest];
}

function outputOf({ files }: Answer) {
  const output = files.get("output.txt")?.subarray(0, MOST_SHOWN);
  return output ? element("pre", "", new TextDecoder().decode(output)) : "";
}

/** A button for each file. */
export function filesOf(files: Files) {
  const offer = ([name, bytes]: [string, Uint8Array<ArrayBuffer>]) =>
    button(() => w.download(name, bytes), name.replace(/^result\./, "."));
  return files.size > 0 ? w.row(...[...files].map(offer)) : "";
}

/** Says so if the work begins in the middle of a game. */
export function startingPoint(address: Address) {
  const clues = [address.keys().clue ?? []].flat();
  if (clues.length === 0) return "";
  const whole = w.link(address.with({ clue: [] }), "", say("Take the whole game instead"));
  return w.hint(say("After {clues}.", { clues: clues.join("; ") }), " ", whole);
}
