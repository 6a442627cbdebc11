// A game in play, as the command `board` describes it.

import type { Address } from "../address.ts";
import { quick } from "../engine.ts";
import type { Files, Keys } from "../protocol.ts";

/** What one board says to a guess. */
export interface Reply {
  guess: string;
  reply: string;
  hit: boolean;
  left: number;
}

/** A guess with the replies of all boards. */
export interface Turn {
  guess: string;
  /** The value of the key `clue`. */
  clue: string;
  /** Null in a game without costs. */
  cost: number | null;
}

/** A turn on one board. */
export interface Row extends Reply {
  /** The replies that would end a contradiction, each with the turn's new clue. */
  fixes: (Reply & { clue: string })[];
  /** Once the secret is told: whether the reply was a lie, and the places of its false tiles. */
  lie: boolean;
  false_tiles: number[];
}

/** What is known of one secret. Its rows end with its hit. */
export interface OneBoard {
  rows: Row[];
  done: boolean;
  count: number;
  candidates: string[];
}

/** The replies that a guess can get on each board that is not done. `key` is for the key `answer`. */
export interface Offer {
  guess: string;
  cost: number | null;
  boards: { index: number; replies: (Reply & { key: string })[] }[];
}

export interface Board {
  description: string | null;
  length: number;
  symbols: string[];
  listed: boolean;
  repeats: boolean;
  tiles: boolean;
  /** The guesses of a table. */
  names: string[] | null;
  patterns: string[];
  /** The aims that a search of this game may have. The first is the usual one. */
  objectives: string[];
  /** Whether the game has reviews and certificates. */
  plain: boolean;
  /** Whether a next guess can be proved to be the best. */
  provable: boolean;
  turns: Turn[];
  /** What the turns have cost. */
  cost: number | null;
  /** Most games have one. */
  boards: OneBoard[];
  over: boolean;
  secrets: string[] | null;
  /** Null while some secret fits each board. */
  diagnosis: string | null;
  offer?: Offer;
}

const KEYS = ["file", "clue", "lies"];
const SETTER_KEYS = ["seed", "adversary", "give-up"];

export function askBoard(address: Address, more: Keys = {}, files: Files = new Map()) {
  const wanted = address.command === "play" ? [...KEYS, ...SETTER_KEYS] : KEYS;
  const keys = { ...address.keys((key) => wanted.includes(key)), ...more };
  const task = { task: "run", command: "board", game: address.game, keys } as const;
  return quick.ask<Board>(task, new Map([...address.files, ...files]));
}

/** The address of the game after these clues alone. What was asked of the old position is dropped. */
export function after(address: Address, board: Board, clues: { clue: string }[]) {
  const clue = clues.map((own) => own.clue);
  return address.with({ pattern: board.patterns, file: "", guess: "", "give-up": "", clue });
}
