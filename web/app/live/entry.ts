// Takes one turn of a game that is played elsewhere: any guess, and then its reply.

import type { Address } from "../address.ts";
import { button, element, ignoreSecondTap, picker, say } from "../shared.ts";
import { complaints, hint, row, set } from "../widgets.ts";
import { after, askBoard, type Board, type Clue } from "./board.ts";
import { keypad } from "./keypad.ts";
import { leftOf, replyOf } from "./looks.ts";

/**
 * The entry for the turn at index `at`, which may be the next one. `onType` is told when the user
 * changes the guess.
 */
export function entry(address: Address, board: Board, at: number, onType = () => {}) {
  const before = after(address, board, board.turns.slice(0, at));
  const replies = set(element("div", "answering"), { role: "group" });
  const fault = element("div", "");
  let current = "";
  let offered: Promise<void> | undefined;

  const commit = async (clue: { clue: string }, click: MouseEvent) => {
    ignoreSecondTap(click);
    const next = after(address, board, board.turns.map(asClue).toSpliced(at, 1, clue));
    const answer = await askBoard(next);
    if (answer.error) fault.replaceChildren(...complaints(answer));
    else next.go();
  };
  const choice = (clue: Clue) => {
    const left = element("small", "", clue.hit ? "✓" : leftOf(clue.left));
    const made = button((click) => commit(clue, click), replyOf(board, clue), left);
    return set(made, { className: clue.left === 0 ? "ruled-out" : "" });
  };
  const colours = (guess: string) => {
    const turn = board.turns[at];
    const { tiles, buttons } = picker(guess, turn?.guess === guess ? turn.reply : undefined, {
      onChange: () => fault.replaceChildren(),
      onReply: (marks: string, click: MouseEvent) => commit({ clue: `${guess} ${marks}` }, click),
    });
    return [
      hint(say("Tap the tiles until they have the colours that you got.")),
      tiles,
      row(...buttons),
    ];
  };
  const offerReplies = async (guess: string) => {
    const answer = await askBoard(before, { guess });
    if (guess !== current) return;
    const all = answer.json?.replies;
    replies.ariaLabel = say("The reply to {guess}", { guess });
    if (!all?.[0]) replies.replaceChildren(...complaints(answer));
    else if (board.tiles) replies.replaceChildren(...colours(all[0].guess));
    else {
      const choices = element("div", "choices", ...all.map(choice));
      replies.replaceChildren(hint(say("Which reply did it get?")), choices);
    }
    replies.inert = false;
  };
  /** The old replies stay in view, so that the page does not jump while a guess is typed. */
  const take = (guess: string, isWhole: boolean) => {
    current = guess;
    replies.inert = true;
    fault.replaceChildren();
    offered = isWhole ? offerReplies(guess) : undefined;
    return offered;
  };
  const pad = keypad(board, {
    onType(guess, isWhole) {
      onType();
      take(guess, isWhole);
    },
    async onEnter() {
      await offered;
      replies.querySelector("button")?.focus();
    },
  });
  const show = async (guess: string) => {
    pad.show(guess);
    await take(guess, true);
  };
  const isNew = board.turns.length === 0 && pad.keys.childElementCount > 0;
  const lesson = isNew ? hint(say("Playing another guess? Tap it in.")) : "";
  return { display: pad.display, controls: [lesson, pad.keys, replies, fault], show };
}

function asClue({ clue }: Clue) {
  return { clue };
}
