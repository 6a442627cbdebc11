// What the page and the module say to each other. `src/lib.rs` is the other side.

/** A command's flags. A list repeats its flag. */
export type Keys = Record<string, string | string[]>;

export type Files = Map<string, Uint8Array<ArrayBuffer>>;

export type Task =
  | { task: "run"; command: string; game?: Keys; keys: Keys }
  | { task: "describe"; game: Keys }
  | { task: "save"; out: string; excel: boolean; notation: string; imported: boolean };

export type Call = Task & { language: string; memory: number; seed: number };

/** The outcome of work whose time ran out. */
export const NO_ANSWER = 3;

/** `Json` is what the command prints with `--json`. After an `error` there is none. */
export interface Answer<Json = unknown> {
  /** The command's exit code. */
  outcome?: number;
  error?: string;
  /** The keys of the game that the error comes from. */
  fields?: string[];
  json?: Json;
  html?: string;
  warnings?: string[];
  files: Files;
  /** With the file `tree.json`: how it was shown, and the extensions that it can be saved under. */
  notation?: string;
  formats?: string[];
}

export interface Progress {
  stage: string;
  positions: number;
  done: number | null;
}

export type Message =
  | { kind: "progress"; body: Progress }
  | { kind: "interim"; body: Answer }
  | { kind: "answer"; body: Answer; memory: number }
  | { kind: "crash"; body: string };

/** What `bundle.js` puts into the script. */
declare global {
  const BUILT: {
    worker: string;
    examples: Record<string, string>;
    /** The keys that state a game. */
    game: string[];
    choices: Record<string, string[]>;
  };
}
