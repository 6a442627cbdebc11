// The best next guess, and what is proved of it.

import type { Address } from "../address.ts";
import { slow } from "../engine.ts";
import type { Keys } from "../protocol.ts";
import { say } from "../shared.ts";
import { badge, type Child } from "../widgets.ts";

/** Between two moves nobody waits longer. The solver then gives the best guess that it has. */
const USUAL: Keys = { "time-limit": "3", top: "3" };

interface Ranked {
  guess: string;
  largest: number;
  worst?: number;
  status?: string;
}

export interface Ranking {
  ranking: Ranked[];
  /** Only if the address asks for it, and null if the time ran out. */
  all_best?: string[] | null;
}

/** `more` takes the place of the usual limits. */
export function askAdvice(address: Address, more: Keys = USUAL) {
  const keys = { ...more, ...address.question };
  const task = { task: "run", command: "next", game: address.game, keys } as const;
  slow.end();
  return slow.ask<Ranking>(task, address.files);
}

export function isProved(best: Ranked) {
  return best.status === "optimal";
}

export function verdictOn(best: Ranked): Child[] {
  const outlook =
    best.worst === undefined
      ? say("A heuristic.")
      : best.worst === 1
        ? say("This guess ends the game.")
        : say("Ends within {count} guesses.", { count: best.worst });
  return [badge(isProved(best)), outlook];
}
