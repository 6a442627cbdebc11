// Finds the best tree. The search goes on while other views are shown, until another one begins.

import type { Address } from "../address.ts";
import { Engine } from "../engine.ts";
import { choice, field, menu, showFault, textBox } from "../fields.ts";
import { startJob } from "../job.ts";
import { askBoard, type Board } from "../live/board.ts";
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
  total_cost?: number;
  average_cost?: number | null;
  worst_cost?: number;
}

const engine = new Engine();

let search: ReturnType<typeof startSearch> | undefined;

export async function solveView(address: Address) {
  if (!search?.answers(address)) search = startSearch(address);
  const { panel, shown, answer } = search;
  const game = askBoard(address, { clue: [], file: [] }).then((own) => own.json);
  const form = questionForm(address, game);
  const proof = element("div", "");
  const offerProof = async () => {
    // A game that is too large for a board may still have a proof.
    if ((await game)?.plain !== false) proof.append(certificate(address));
  };
  const result = w.card("", panel, shown);
  const rest = element("div", "whole");
  answer.then((last) => {
    const named = [...(last.error ?? "").matchAll(/--([a-z-]+)/g)].map((match) => match[1] ?? "");
    const isPlaced = showFault(form, last.error, named.slice(0, 1));
    shown.replaceChildren(...(isPlaced ? [] : [...w.complaints(last), ...summaryOf(last)]));
    result.hidden = isPlaced;
    w.speak(shown.textContent);
    if (isProved(last.json)) offerProof();
    if (!last.formats) return result.append(proof);
    const { downloads, explorer } = treeOf(last, false);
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

function isProved(summary?: Summary) {
  return ["optimal", "infeasible"].includes(summary?.status ?? "");
}

function summaryOf(answer: Answer<Summary>) {
  if (!answer.json) return [];
  const { objective, worst, total, average, value, bound, worst_bound } = answer.json;
  const { total_cost, average_cost, worst_cost } = answer.json;
  const proved = isProved(answer.json);
  const figures: [number | null | undefined, string, number?][] =
    total_cost === undefined
      ? [
          [worst, say("guesses at worst")],
          [average, say("on average"), 4],
          [total, say("in total")],
          [value !== total && value !== worst ? value : null, say("at this aim")],
          [proved || objective === "depth" ? null : bound, say("best still possible")],
          [proved ? null : worst_bound, say("least worst case still possible")],
        ]
      : [
          [average_cost, say("cost on average"), 4],
          [worst_cost, say("cost at worst")],
          [total_cost, say("cost in total")],
          [worst, say("guesses at worst")],
          [proved ? null : bound, say("best still possible")],
        ];
  const items = figures.flatMap(([number, name, decimals]) =>
    number == null ? [] : [element("li", "", element("b", "", w.figure(number, decimals)), name)],
  );
  return [w.badge(proved), element("ul", "figures", ...items), w.documentOf(answer)];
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

/** Until the `game` is known, all aims are offered. */
function aimMenu(address: Address, game?: Board) {
  const costs = { depth: say("Least cost at worst"), average: say("Least cost on average") };
  const aims: Record<string, string> = {
    worst: say("Fewest guesses at worst, then on average"),
    depth: say("Fewest guesses at worst"),
    average: say("Fewest guesses on average"),
    last: say("Fewest at worst, and that as seldom as can be"),
    within: say("Most secrets within the limit on guesses"),
    race: say("Most points against a rival"),
    ...(game?.cost == null ? {} : costs),
  };
  const all = game?.objectives ?? BUILT.choices.objective ?? [];
  const asked = address.get("objective") ?? "";
  const label = (own: string, at: number): [string, string] => [
    at === 0 && own !== asked ? "" : own,
    aims[own] ?? own,
  ];
  return menu("objective", asked, all.map(label));
}

function questionForm(address: Address, game: Promise<Board | undefined>) {
  const text = (key: string, label: string, example: string, mode?: string) =>
    field(label, textBox(key, address.get(key), example, mode));
  const strategies = {
    optimal: say("Exact search, with a proof"),
    minimax: say("Heuristic: smallest largest part"),
    entropy: say("Heuristic: most information"),
    "expected-size": say("Heuristic: fewest left on average"),
    "most-parts": say("Heuristic: most replies"),
    first: say("Heuristic: the first candidate"),
  };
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
  const aims = aimMenu(address);
  game.then((own) => {
    const chosen = aimMenu(address.with({ objective: aims.value }), own);
    const { value } = chosen;
    aims.replaceChildren(...chosen.options);
    aims.value = value;
  });
  const aim = field(say("Aim"), aims);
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
