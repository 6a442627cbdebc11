// Takes one turn of a game that is played elsewhere: any guess, and then each board's reply.

import type { Address } from "../address.ts";
import { button, element, ignoreSecondTap, picker, say } from "../shared.ts";
import { complaints, hint, row, set, speak } from "../widgets.ts";
import { after, askBoard, type Board, type Offer } from "./board.ts";
import { keypad } from "./keypad.ts";
import { leftOf, nameOf, replyOf } from "./looks.ts";

type Offered = Offer["boards"][number];
type Give = (key: string, click: MouseEvent) => void;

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

  const commit = async (guess: string, answer: string[]) => {
    const played = await askBoard(before, { guess, answer });
    const turn = played.json?.turns.at(-1);
    const next = turn && after(address, board, board.turns.toSpliced(at, 1, turn));
    const checked = next ? await askBoard(next) : played;
    if (checked.error) fault.replaceChildren(...complaints(checked));
    else next?.go();
  };
  const choices = (all: Offered["replies"], give: Give) => {
    const choice = (own: Offered["replies"][number]) => {
      const left = element("small", "", own.hit ? "✓" : leftOf(own.left));
      const made = button((click) => give(own.key, click), replyOf(board, own), left);
      return set(made, { className: own.left === 0 ? "ruled-out" : "" });
    };
    return [hint(say("Which reply did it get?")), element("div", "choices", ...all.map(choice))];
  };
  /** The tiles begin as the reply that is corrected, or as the only one that a board can give. */
  const colours = (guess: string, open: Offered, give: Give) => {
    const old = board.boards[open.index]?.rows[at];
    const possible = open.replies.filter((own) => own.left > 0);
    const only = board.boards.length > 1 && possible.length === 1 ? possible[0] : undefined;
    const { tiles, buttons } = picker(guess, (old?.guess === guess ? old : only)?.reply, {
      onChange: () => fault.replaceChildren(),
      onReply: give,
    });
    return [
      hint(say("Tap the tiles until they have the colours that you got.")),
      tiles,
      row(...buttons),
    ];
  };
  /** Asks for the reply of the first board after those that have `given` theirs. */
  const ask = (offer: Offer, given: string[]) => {
    const { guess, cost, boards } = offer;
    const open = boards[given.length];
    if (!open) return replies.replaceChildren();
    const move = (keys: string[]) => {
      fault.replaceChildren();
      ask(offer, keys);
      speak(replies.querySelector("h3")?.textContent ?? "");
      replies.querySelector("button")?.focus();
    };
    const give: Give = (key, click) => {
      ignoreSecondTap(click);
      if (open === boards.at(-1)) commit(guess, [...given, key]);
      else move([...given, key]);
    };
    const name = nameOf(board, open.index);
    const back = button(() => move(given.slice(0, -1)), say("Previous board"));
    replies.replaceChildren(
      cost === null ? "" : hint(say("This guess costs {cost}.", { cost })),
      name && element("h3", "", name),
      ...(board.tiles ? colours(guess, open, give) : choices(open.replies, give)),
      given.length > 0 ? row(back) : "",
    );
  };
  const offerReplies = async (guess: string) => {
    const answer = await askBoard(before, { guess });
    if (guess !== current) return;
    const offer = answer.json?.offer;
    replies.ariaLabel = say("The reply to {guess}", { guess });
    if (offer) ask(offer, []);
    else replies.replaceChildren(...complaints(answer));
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
