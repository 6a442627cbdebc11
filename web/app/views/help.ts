// Help in a game that is played elsewhere.

import type { Address } from "../address.ts";
import { pause, slow } from "../engine.ts";
import { askAdvice, isProved, type Ranking, verdictOn } from "../live/advice.ts";
import { after, askBoard, type Board, type OneBoard, type Row, type Turn } from "../live/board.ts";
import { entry } from "../live/entry.ts";
import {
  allLeftOf,
  boardsOf,
  candidatesOf,
  leftOf,
  looks,
  nameOf,
  replyOf,
  rowOf,
  secretsOf,
} from "../live/looks.ts";
import { type Answer, type Files, NO_ANSWER } from "../protocol.ts";
import { button, element, ignoreSecondTap, say } from "../shared.ts";
import * as w from "../widgets.ts";

/** The view waits so long for its advice, so that a quick answer does not make the page jump. */
const WAIT_MS = 250;

/** So few candidates stand right below the turns, where a phone shows them too. */
const FEW = 10;

export async function helpView(address: Address) {
  const answer = await askBoard(address);
  const board = answer.json;
  if (!board) return [unreadable(address, answer)];
  const stage = w.set(element("div", "stage"), { tabIndex: -1 });
  const ranking = element("div", "");
  const next =
    board.diagnosis === null && !board.over ? nextTurn(address, board, ranking) : undefined;
  const usual = next?.parts ?? (board.over ? ending(board) : contradiction(board));
  const present = (parts: w.Child[]) => {
    stage.replaceChildren(...parts);
    stage.focus();
  };
  const correct = (at: number) => present(correction(address, board, at, () => present(usual)));
  const use = (guess: string) => {
    next?.use(guess);
    present(usual);
  };
  stage.append(...usual);
  const pick = (look: w.Child, code: string) => button(() => use(code), look);
  const few = (one: OneBoard) =>
    next && !one.done && one.count <= FEW ? candidatesOf(board, one, pick) : "";
  const many = board.boards.flatMap((one, index) => {
    const title = [nameOf(board, index), leftOf(one.count)].filter(Boolean).join(": ");
    return next && one.count > FEW
      ? [element("h2", "", title), candidatesOf(board, one, pick)]
      : [];
  });
  const boards = boardsOf(board, (row, at) => rowItem(address, board, row, at, correct), few);
  await Promise.race([next?.advised, pause(WAIT_MS)]);
  return [
    w.set(w.card("", ...w.complaints(answer), ...boards, stage, below(address, board)), {
      id: "live",
    }),
    w.set(w.card("", ...many, ranking, logReader(address), rulesOf(answer)), {
      id: "aside",
    }),
  ];
}

export function rulesOf(answer: Answer<Board>) {
  const description = answer.json?.description;
  const words = description ? element("p", "", description) : "";
  return w.fold(say("These rules"), words, w.documentOf(answer));
}

/** What stands below the turn at hand: at first the game's description, and later the ways back. */
export function below(address: Address, board: Board) {
  if (board.turns.length > 0) return steps(address, board);
  return board.description ? w.hint(board.description) : "";
}

/** The game or a clue of the address is at fault. */
export function unreadable(address: Address, answer: Answer) {
  const start = address.to(address.command, ["lies"]);
  const ways = [
    w.link(address.to("rules", ["lies"]), "button", say("Change the game")),
    start.hash === address.hash ? "" : w.link(start, "button", say("Start over")),
  ];
  return w.card("", ...w.complaints(answer), w.row(...ways));
}

function rowItem(address: Address, board: Board, row: Row, at: number, edit: (at: number) => void) {
  const pencil = w.set(element("span", "pencil", "✎"), { role: "img" });
  pencil.ariaLabel = say("Correct turn {turn}", { turn: at + 1 });
  const whole = w.set(
    button(() => edit(at), ...rowOf(board, row, at), pencil),
    { className: "turn" },
  );
  const fix = (clue: Row["fixes"][number]) => {
    const fixed = after(
      address,
      board,
      board.turns.map((own, place) => (place === at ? clue : own)),
    );
    return button(
      () => fixed.go(),
      replyOf(board, clue),
      " ",
      element("small", "", leftOf(clue.left)),
    );
  };
  const fixes = row.fixes.slice(0, 10).map(fix);
  const offer = fixes.length > 0 ? element("div", "fixes", say("Was it"), ...fixes) : "";
  return [whole, offer];
}

/** The advice is the guess, until the user enters another. */
function nextTurn(address: Address, board: Board, ranking: HTMLElement) {
  const title = element("h2", "", say("Your guess"));
  const verdict = element("p", "verdict", element("span", "thinking", say("Thinking…")));
  const refusal = element("div", "");
  let best: Ranking["ranking"][number] | undefined;
  let isOwn = false;
  const describe = () => {
    if (!best) return;
    const { guess } = best;
    const advised = isProved(best) ? say("Best next guess") : say("Suggested guess");
    title.textContent = isOwn ? say("Your guess") : advised;
    const back = button(() => use(guess), advised, ": ", looks(board).code(guess));
    const canProve = !isProved(best) && board.provable && !address.get("strategy");
    const proof = canProve ? button(prove, say("Find the best")) : "";
    verdict.replaceChildren(...(isOwn ? [back] : [...verdictOn(best), " ", proof]));
  };
  const turn = entry(address, board, board.turns.length, () => {
    // The keys must not move while a guess is tapped in.
    verdict.style.minHeight = `${verdict.offsetHeight}px`;
    isOwn = true;
    describe();
  });
  const use = (guess: string) => {
    isOwn = guess !== best?.guess;
    describe();
    return turn.show(guess);
  };
  const take = async (answer: Answer<Ranking>) => {
    best = answer.json?.ranking[0];
    if (!best) {
      const why = answer.error ? w.complaints(answer) : [w.documentOf(answer)];
      const longer = button(() => think({ top: "1" }), say("Try with no time limit"));
      verdict.replaceChildren(say("There is no advice yet, but you can enter your own guess."));
      refusal.replaceChildren(...why, answer.outcome === NO_ANSWER ? w.row(longer) : "");
      return;
    }
    ranking.replaceChildren(w.fold(say("Why this guess?"), w.documentOf(answer)));
    const all = answer.json?.all_best;
    if (all) ranking.prepend(element("h2", "", say("Every best guess")), w.hint(all.join(", ")));
    w.speak(`${allLeftOf(board)}. ${say("Suggested guess")}: ${best.guess}`);
    if (isOwn) describe();
    else await use(best.guess);
  };
  const think = (keys: Record<string, string>) => {
    const cancel = () => {
      slow.end();
      verdict.replaceChildren();
      describe();
    };
    refusal.replaceChildren();
    const thinking = element("span", "thinking", say("Thinking…"));
    verdict.replaceChildren(thinking, " ", button(cancel, say("Cancel")));
    askAdvice(address, keys).then(take);
  };
  const prove = () => think({ strategy: "optimal", top: "1" });
  const parts = [title, turn.display, verdict, ...turn.controls, refusal];
  return { parts, use, advised: askAdvice(address).then(take) };
}

function correction(address: Address, board: Board, at: number, close: () => void) {
  const turn = entry(address, board, at);
  turn.show(board.turns[at]?.guess ?? "");
  const remove = () => after(address, board, board.turns.toSpliced(at, 1)).go();
  return [
    element("h2", "", say("Correct turn {turn}", { turn: at + 1 })),
    turn.display,
    element(
      "p",
      "verdict",
      button(remove, say("Remove this turn")),
      " ",
      button(close, say("Cancel")),
    ),
    ...turn.controls,
  ];
}

function ending(board: Board) {
  const title = board.boards.length > 1 ? say("The secrets are") : say("The secret is");
  w.speak(`${title} ${board.secrets?.join(", ")}`);
  return [element("h2", "", title), ...secretsOf(board)];
}

function contradiction(board: Board) {
  const advice = say("Tap a turn to correct it.");
  const title = element("h2", "bad", say("No secret fits these replies"));
  return [title, w.alarm(board.diagnosis ?? ""), w.hint(advice)];
}

/** The browser's Back undoes each of these. */
function steps(address: Address, board: Board) {
  const keep = (turns: Turn[]) => (click: MouseEvent) => {
    ignoreSecondTap(click);
    after(address, board, turns).go();
  };
  const canReview = board.plain && board.diagnosis === null;
  const review = after(address, board, board.turns).to("review");
  return w.row(
    button(keep(board.turns.slice(0, -1)), say("Take back")),
    address.command === "play" ? "" : button(keep([]), say("Start over")),
    canReview ? w.link(review, "button", say("Review")) : "",
  );
}

function logReader(address: Address) {
  const box = w.verbatim(element("textarea", ""));
  w.set(box, { rows: 4, ariaLabel: say("A log of guesses and replies"), placeholder: "123 1S 1B" });
  const fault = element("div", "");
  const read = async (files: Files) => {
    const answer = await askBoard(address, { file: [...files.keys()], clue: [] }, files);
    const board = answer.json;
    fault.replaceChildren(...w.complaints(answer));
    if (!board) return;
    if (board.turns.length === 0) return fault.append(w.alarm(say("This log has no turns.")));
    const go = () => after(address, board, board.turns).go();
    if (answer.warnings?.length) fault.append(w.row(w.primary(go, say("Go on all the same"))));
    else go();
  };
  const paste = () => read(new Map([["log", new TextEncoder().encode(box.value)]]));
  return w.fold(
    say("Paste a log"),
    w.hint(say("One turn on each line, in any usual notation. It replaces the turns above.")),
    box,
    w.row(w.primary(paste, say("Read the log")), w.opener(say("Open a file"), read)),
    fault,
  );
}
