// A game against numball, which keeps the secret.

import type { Address } from "../address.ts";
import { randomSeed } from "../engine.ts";
import { askAdvice, verdictOn } from "../live/advice.ts";
import { after, askBoard, type Board } from "../live/board.ts";
import { keypad } from "../live/keypad.ts";
import { allLeftOf, boardsOf, candidatesOf, nameOf, rowOf, secretsOf } from "../live/looks.ts";
import { button, element, ignoreSecondTap, say } from "../shared.ts";
import * as w from "../widgets.ts";
import { below, rulesOf, unreadable } from "./help.ts";

export async function playView(asked: Address) {
  const isAdversary = ["true", ""].includes(asked.get("adversary") ?? "false");
  const address = isAdversary
    ? asked
    : asked.with({ seed: asked.get("seed") ?? `${randomSeed()}` });
  if (address.hash !== asked.hash) address.replace();
  const answer = await askBoard(address);
  const board = answer.json;
  if (!board) return [unreadable(address, answer)];

  const fresh = (adversary: boolean) => () =>
    address
      .to("play", ["lies"])
      .with(adversary ? { adversary: "true" } : { seed: `${randomSeed()}` })
      .go();
  const boards = boardsOf(board, (row, at) => rowOf(board, row, at));
  const again = w.row(w.primary(fresh(isAdversary), say("New game")));
  const parts =
    board.secrets === null ? nextGuess(address, board) : [...ending(board, isAdversary), again];
  const stage = w.set(element("div", "stage", ...parts), { tabIndex: -1 });
  const last = board.turns.at(-1);
  const replies = board.boards.flatMap((one) => one.rows[board.turns.length - 1]?.reply ?? []);
  if (last) w.speak(`${last.guess}: ${replies.join(", ")}. ${allLeftOf(board)}`);
  const left = board.boards.flatMap((one, index) => {
    const name = nameOf(board, index);
    return [name && element("h3", "", name), candidatesOf(board, one, (look) => look)];
  });
  const picked =
    board.boards.length > 1
      ? say("numball has picked a secret at random for each board.")
      : say("numball has picked a secret at random.");
  const aside = w.card(
    say("Your opponent"),
    w.hint(isAdversary ? say("numball keeps changing its secret, to make the game long.") : picked),
    w.row(button(fresh(false), say("New secret")), button(fresh(true), say("Hardest opponent"))),
    w.fold(say("Show what is left"), ...left),
    rulesOf(answer),
  );
  return [
    w.set(w.card("", ...w.complaints(answer), ...boards, stage, below(address, board)), {
      id: "live",
    }),
    w.set(aside, { id: "aside" }),
  ];
}

function nextGuess(address: Address, board: Board) {
  let guess = "";
  const verdict = element("p", "verdict");
  const fault = element("div", "");
  const take = (text: string, isWhole: boolean) => {
    [guess, submit.disabled] = [text, !isWhole];
    fault.replaceChildren();
  };
  const play = async (click?: MouseEvent) => {
    if (submit.disabled) return;
    if (click) ignoreSecondTap(click);
    const answer = await askBoard(address, { guess });
    if (answer.json) after(address, board, answer.json.turns).go();
    else fault.replaceChildren(...w.complaints(answer));
  };
  const advise = async () => {
    verdict.replaceChildren(element("span", "thinking", say("Thinking…")));
    const answer = await askAdvice(address.to("next"));
    const best = answer.json?.ranking[0];
    verdict.replaceChildren(...(best ? verdictOn(best) : []));
    if (!best) return fault.replaceChildren(...w.complaints(answer));
    pad.show(best.guess);
    take(best.guess, true);
    w.speak(`${say("Suggested guess")}: ${best.guess}`);
  };
  const submit = w.set(w.primary(play, say("Guess")), { disabled: true });
  const onType = (text: string, isWhole: boolean) => {
    verdict.replaceChildren();
    take(text, isWhole);
  };
  const pad = keypad(board, { onType, onEnter: play });
  const giveUp = button(() => address.with({ "give-up": "true" }).go(), say("Give up"));
  const task = board.boards.length > 1 ? say("Guess my secrets") : say("Guess my secret");
  const title = element("h2", "", task);
  return [
    title,
    pad.display,
    verdict,
    pad.keys,
    fault,
    w.row(button(advise, say("Hint")), submit, giveUp),
  ];
}

function ending(board: Board, isAdversary: boolean) {
  const turn = board.turns.length;
  const [won, lost, dodged] =
    board.boards.length > 1
      ? [
          say("You found them all by turn {turn}", { turn }),
          say("The secrets were"),
          say("The secrets could have been"),
        ]
      : [
          say("You found it on turn {turn}", { turn }),
          say("The secret was"),
          say("The secret could have been"),
        ];
  const title = board.over ? won : isAdversary ? dodged : lost;
  return [element("h2", "", title), ...secretsOf(board)];
}
