// States a game: by a preset, a form, formulas, or lists. The address follows as the user types.

import { type Address, shortText } from "../address.ts";
import { pause, quick } from "../engine.ts";
import { choice, field, menu, showFault, textBox } from "../fields.ts";
import { askBoard } from "../live/board.ts";
import { gameNames } from "../names.ts";
import type { Files } from "../protocol.ts";
import { button, element, say } from "../shared.ts";
import * as w from "../widgets.ts";

const SETTLE_MS = 300;

/** The name under which pasted text is a file, for each key that takes one. */
const PASTED: Record<string, string> = {
  secrets: "secrets.txt",
  "guess-list": "guesses.txt",
  weights: "weights.txt",
  costs: "costs.txt",
  table: "table.csv",
  rules: "rules.toml",
};

export async function gameView(start: Address) {
  let address = start;
  let timer = 0;
  const summary = w.set(element("div", ""), { ariaLive: "polite" });
  const use = w.primary(() => address.to("next").go(), say("Use this game"));

  /** A mistake is shown at the field that was `edited`, if that has a part in it. */
  const check = async (edited = "") => {
    quick.end();
    const answer = await quick.ask({ task: "describe", game: address.game }, address.files);
    // Lies are no part of a game's description, so it takes a board to refuse them.
    if (!answer.error && address.get("lies")) {
      const { error } = await askBoard(address, { clue: [] });
      if (error) Object.assign(answer, { error, fields: ["lies"] });
    }
    const fields = answer.fields ?? [];
    const keys = [...fields.filter((key) => key === edited), ...fields.toReversed()];
    const isPlaced = showFault(form, answer.error, keys);
    const mend = w.hint(say("Mend the marked field, and the game is described here."));
    const isUnlinked = address.unlinked.size > 0;
    summary.replaceChildren(
      ...(isPlaced ? [mend] : w.complaints(answer)),
      w.documentOf(answer),
      isUnlinked ? w.hint(say("A link cannot hold these files. Send them along with it.")) : "",
    );
    use.disabled = answer.error !== undefined;
  };
  const change = (key: string, text: string) => {
    const [name, files] = [PASTED[key], new Map(address.ownFiles)];
    if (name) files.delete(address.get(key) ?? "");
    if (name && text) files.set(name, new TextEncoder().encode(text));
    // The clues were those of another game.
    address = address.with({ [key]: name && text ? name : text.trim(), clue: [] }, files);
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!form.isConnected || form.closest("[inert]")) return;
      address.replace();
      check(key);
    }, SETTLE_MS);
  };

  const base = menu("preset", start.get("rules") ?? "", gameNames());
  base.addEventListener("change", () => {
    const cleared = Object.fromEntries([...BUILT.game, "clue", "lies"].map((key) => [key, ""]));
    address.with({ ...cleared, rules: base.value }, new Map()).go();
  });
  const form = element("form", "", ...sections(start, () => address));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const { name, value } = target as HTMLInputElement;
    if (name) change(name, value);
  });
  w.set(base, { ariaLabel: say("A known game") });
  await Promise.race([check(), pause(SETTLE_MS)]);
  return [
    w.set(w.card(say("The game"), base, w.row(use), form), { id: "live" }),
    w.set(w.card(say("These rules"), summary), { id: "aside" }),
  ];
}

function sections(start: Address, current: () => Address) {
  const text = (key: string, label: string, example: string, mode?: string) =>
    field(label, textBox(key, start.get(key), say("such as {example}", { example }), mode));
  const pick = (key: string, label: string, labels: Record<string, string>) =>
    field(label, choice(key, start.get(key), labels));
  const file = (key: string, label: string, example: string) =>
    fileField(start, current, key, label, example);
  const section = (title: string, ...fields: HTMLElement[]) => {
    const made = w.fold(title, element("div", "fields", ...fields));
    const controls = [...made.querySelectorAll<HTMLInputElement>("[name]")];
    return w.set(made, { open: controls.some((own) => own.value || own.disabled) });
  };
  const scopes = { none: say("Nowhere"), guesses: say("Only in guesses"), all: say("Everywhere") };
  const codes = section(
    say("Codes"),
    text("length", say("Length"), "4", "numeric"),
    text("alphabet", say("Symbols"), "0-9"),
    pick("repeats", say("A symbol may repeat"), scopes),
    pick("leading-zero", say("A code may begin with 0"), scopes),
  );
  return [
    w.set(codes, { open: true }),
    section(
      say("Replies and play"),
      pick("feedback", say("The reply"), {
        multiset: say("Strikes and balls"),
        "per-guess": say("Balls for each symbol of the guess"),
        "per-secret": say("Balls for each symbol of the secret"),
        "all-pairs": say("Balls for each pair of places"),
        "exact-only": say("Only strikes"),
        "shared-only": say("Only the number of shared symbols"),
        positional: say("Coloured tiles, as in Wordle"),
      }),
      pick("notation", say("Notation"), {}),
      pick("guesses", say("What may be guessed"), {
        any: say("Any code"),
        consistent: say("Only a possible secret"),
        hard: say("Wordle’s hard mode"),
      }),
      pick("goal", say("The game ends"), {
        hit: say("When the secret is guessed"),
        identify: say("When the secret is known"),
      }),
      text("lies", say("False replies allowed"), "1", "numeric"),
      text("name", say("Name"), say("Our club’s rules")),
    ),
    section(
      say("Boards, uncertain replies and costs"),
      text("boards", say("Secrets at once, as in Dordle"), "2", "numeric"),
      text("false-tiles", say("False tiles in each row, as in Fibble"), "1", "numeric"),
      field(
        say("A table’s replies for one pair"),
        menu("several-replies", start.get("several-replies") ?? "", [
          ["", say("As in the game above")],
          ["true", say("Any one of several")],
        ]),
      ),
      text("cost", say("A guess costs"), "sum(guess)"),
      file("costs", say("Or the cost of each guess"), "crane 3\nslate 1"),
    ),
    section(
      say("Formulas"),
      text("reply", say("The reply is"), "[strikes, sign(sum(secret) - sum(guess))]"),
      text("where", say("A code is a secret if"), "sum(secret) == 15"),
    ),
    section(
      say("Lists, a table or a rule file"),
      file("secrets", say("Secrets, one on each line"), "crane\nslate"),
      file("guess-list", say("Further guesses"), "adieu"),
      file("weights", say("Weights"), "crane 3\nslate 1"),
      file("table", say("A table of replies, as CSV"), "secret,guess,reply"),
      file("rules", say("A rule file; open its lists with it"), 'length = 4\nalphabet = "0-9"'),
      text("encoding", say("The files’ encoding, if not Unicode"), "cp949"),
    ),
  ];
}

/** A file that is pasted or opened. One that is long, or not UTF-8, is only named. */
function fileField(
  start: Address,
  current: () => Address,
  key: string,
  label: string,
  example: string,
) {
  const name = start.get(key) ?? "";
  const bytes = start.ownFiles.get(name);
  const text = bytes ? shortText(bytes) : "";
  const box = w.set(w.verbatim(element("textarea", "")), { name: key, rows: 3 });
  w.set(box, { value: text ?? "", disabled: text === undefined });
  box.placeholder = text === undefined ? name : example;
  const replaceWith = (opened: Files) => {
    const names = [...opened.keys()];
    const kept = [...current().ownFiles].filter(([own]) => own !== current().get(key));
    const main = names.find((own) => own.endsWith(".toml")) ?? names[0] ?? "";
    current()
      .with({ [key]: main, clue: [] }, new Map([...kept, ...opened]))
      .go();
  };
  const open = w.opener(say("Open a file"), replaceWith, key === "rules");
  const remove = bytes ? button(() => replaceWith(new Map()), say("Remove")) : "";
  return field(label, box, w.row(open, remove));
}
