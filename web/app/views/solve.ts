// Finds the best tree. The search goes on while other views are shown, until another one begins.

import type { Address } from "../address.ts";
import { Engine } from "../engine.ts";
import { choice, field, showFault, textBox } from "../fields.ts";
import { startJob } from "../job.ts";
import type { Answer, Keys } from "../protocol.ts";
import { button, element, language, say } from "../shared.ts";
import { treeOf } from "../tree.ts";
import * as w from "../widgets.ts";
import { filesOf, startingPoint } from "./report.ts";

/** Work of up to so long is done again in another language. */
const BRIEF_MS = 3000;

interface Summary {
  secrets: number;
  status: string;
  objective?: string;
  worst: number | null;
  total: number | null;
  average: number | null;
  value?: number | null;
  bound?: number | null;
  worst_bound?: number | null;
}

const engine = new Engine();

let search: ReturnType<typeof startSearch> | undefined;

export async function solveView(address: Address) {
  if (!search?.answers(address)) search = startSearch(address);
  const { panel, shown, answer } = search;
  const form = questionForm(address);
  const result = w.card("", panel, shown);
  const rest = element("div", "whole");
  answer.then((last) => {
    const named = [...(last.error ?? "").matchAll(/--([a-z-]+)/g)].map((match) => match[1] ?? "");
    const isPlaced = showFault(form, last.error, named.slice(0, 1));
    shown.replaceChildren(...(isPlaced ? [] : [...w.complaints(last), ...summaryOf(last)]));
    result.hidden = isPlaced;
    w.speak(shown.textContent);
    if (last.json?.status === "infeasible") result.append(certificate(address));
    if (!last.formats) return;
    const { downloads, explorer } = treeOf(last, false);
    const proof =
      last.json?.status === "optimal" && !address.get("lies") ? certificate(address) : "";
    const asked = new Map([...last.files].filter(([name]) => name !== "tree.json"));
    result.append(...downloads, filesOf(asked), proof);
    rest.append(explorer);
  });
  return [w.card("", startingPoint(address), form), result, rest];
}

function taskOf(address: Address, more: Keys = {}) {
  const keys = { ...address.question, json: "true", ...more };
  return { task: "run", command: "solve", game: address.game, keys } as const;
}

function startSearch(address: Address) {
  const shown = element("div", "");
  const show = (better: Answer<Summary>) => shown.replaceChildren(...summaryOf(better));
  const job = startJob<Summary>(engine, taskOf(address), address.files, show);
  const [spoken, begun] = [language(), performance.now()];
  let ended: number | undefined;
  job.answer.then(() => {
    ended = performance.now();
  });
  const answers = (other: Address) =>
    other.hash === address.hash &&
    [...other.unlinked].every(([name, bytes]) => address.ownFiles.get(name) === bytes) &&
    (spoken === language() || (ended ?? performance.now()) - begun > BRIEF_MS);
  return { ...job, shown, answers };
}

function summaryOf(answer: Answer<Summary>) {
  if (!answer.json) return [];
  const { status, objective, worst, total, average, value, bound, worst_bound } = answer.json;
  const isProved = ["optimal", "infeasible"].includes(status);
  const figures: [number | null | undefined, string, number?][] = [
    [worst, say("guesses at worst")],
    [average, say("on average"), 4],
    [total, say("in total")],
    [value !== total && value !== worst ? value : null, say("at this aim")],
    [isProved || objective === "depth" ? null : bound, say("best still possible")],
    [isProved ? null : worst_bound, say("least worst case still possible")],
  ];
  const items = figures.flatMap(([number, name, decimals]) =>
    number == null ? [] : [element("li", "", element("b", "", w.figure(number, decimals)), name)],
  );
  return [w.badge(isProved), element("ul", "figures", ...items), w.documentOf(answer)];
}

/** Working out the evidence repeats the search, so it waits to be asked for. */
function certificate(address: Address) {
  const name = "numball-proof.cert";
  const place = element("div", "");
  const make = async () => {
    const job = startJob(engine, taskOf(address, { certificate: name }), address.files);
    place.replaceChildren(job.panel);
    const answer = await job.answer;
    place.replaceChildren(...w.complaints(answer));
    const bytes = answer.files.get(name);
    if (bytes) w.download(name, bytes);
  };
  return element("div", "", w.row(button(make, say("Certificate of the proof"))), place);
}

function questionForm(address: Address) {
  const text = (key: string, label: string, example: string, mode?: string) =>
    field(label, textBox(key, address.get(key), example, mode));
  const aims = {
    worst: say("Fewest guesses at worst, then on average"),
    depth: say("Fewest guesses at worst"),
    average: say("Fewest guesses on average"),
    last: say("Fewest at worst, and that as seldom as can be"),
    within: say("Most secrets within the limit on guesses"),
    race: say("Most points against a rival"),
  };
  const strategies = {
    optimal: say("Exact search, with a proof"),
    minimax: say("Heuristic: smallest largest part"),
    entropy: say("Heuristic: most information"),
    "expected-size": say("Heuristic: fewest left on average"),
    "most-parts": say("Heuristic: most replies"),
    first: say("Heuristic: the first candidate"),
  };
  const usualAim = address.get("lies") ? aims.depth : aims.worst;
  const limits = element(
    "div",
    "fields",
    field(
      say("Method"),
      choice("strategy", address.get("strategy"), strategies, strategies.optimal),
    ),
    text("first", say("First guess"), ""),
    text("max-guesses", say("Limit on guesses"), "", "numeric"),
    text("time-limit", say("Time limit in seconds"), "", "decimal"),
    text("rival", say("The rival in a race"), "random"),
  );
  const more = w.fold(say("Method and limits"), limits);
  more.open = [...limits.querySelectorAll<HTMLInputElement>("[name]")].some((own) => own.value);
  const aim = field(say("Aim"), choice("objective", address.get("objective"), aims, usualAim));
  const submit = element("button", "primary", say("Solve"));
  const form = element("form", "", aim, more, w.row(submit));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const entries = [...new FormData(form)].map(([key, value]) => [key, String(value).trim()]);
    // A key that the address repeats keeps its other values, unless its field was changed.
    const changes = entries.filter(([key = "", value]) => value !== (address.get(key) ?? ""));
    search = undefined;
    address.with(Object.fromEntries(changes)).go();
  });
  return form;
}
