// A game in play, as the command `board` describes it.

import type { Address } from "../address.ts";
import { quick } from "../engine.ts";
import type { Files, Keys } from "../protocol.ts";

export interface Clue {
  guess: string;
  reply: string;
  hit: boolean;
  /** The value of the key `clue`. */
  clue: string;
  left: number;
}

export interface Turn extends Clue {
  /** The replies that would end a contradiction. */
  fixes: Clue[];
  lie: boolean | null;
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
  turns: Turn[];
  count: number;
  candidates: string[];
  over: boolean;
  secret: string | null;
  diagnosis: string | null;
  replies?: Clue[];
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
