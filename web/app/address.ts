// The page's whole state: a request, as a query string after `#`. `do` is the command, the other
// keys are its flags, and `file:NAME` holds the text of a file.

import type { Files, Keys } from "./protocol.ts";

const FILE = "file:";

/** Browsers and messengers cut longer links. A file beyond this stays in the tab's history. */
const MOST_IN_LINK = 30_000;

/** Each step of the history holds a copy, so more than this lasts only until a reload. */
const MOST_IN_HISTORY = 1_000_000;

const encoded = (text: string) => new TextEncoder().encode(text);
const EXAMPLES: Files = new Map(
  Object.entries(BUILT.examples).map(([name, text]) => [name, encoded(text)]),
);

/** The files that are in no link, for each step of the history since the page was loaded. */
const remembered = new Map<number, Files>();

/** `undefined` unless the bytes are UTF-8, and few enough for a link. */
export function shortText(bytes: Uint8Array) {
  if (bytes.length > MOST_IN_LINK) return undefined;
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  return text.includes("\ufffd") ? undefined : text;
}

export class Address {
  constructor(
    private readonly query: URLSearchParams,
    readonly ownFiles: Files,
  ) {}

  static current() {
    const files: Files = new Map(remembered.get(history.state?.step) ?? history.state?.files);
    const query = new URLSearchParams();
    for (const [key, value] of new URLSearchParams(location.hash.slice(1))) {
      if (key.startsWith(FILE)) files.set(key.slice(FILE.length), encoded(value));
      else query.append(key.replaceAll("_", "-"), value);
    }
    return new Address(query, files);
  }

  get command() {
    return this.get("do") ?? "next";
  }

  /** The keys that state the game. */
  get game() {
    return this.keys((key) => BUILT.game.includes(key));
  }

  /** The keys that do not. */
  get question() {
    return this.keys((key) => !BUILT.game.includes(key));
  }

  /** The user's files, and the examples. */
  get files(): Files {
    return new Map([...EXAMPLES, ...this.ownFiles]);
  }

  /** The files that a link to this address lacks. */
  get unlinked(): Files {
    return new Map([...this.ownFiles].filter(([, bytes]) => shortText(bytes) === undefined));
  }

  get hash() {
    const query = new URLSearchParams([["do", this.command]]);
    for (const [key, value] of this.query) if (key !== "do") query.append(key, value);
    for (const [name, bytes] of this.ownFiles) {
      const text = shortText(bytes);
      if (text !== undefined) query.append(FILE + name, text);
    }
    return `#${query}`;
  }

  get(key: string) {
    return this.query.get(key) ?? undefined;
  }

  keys(isWanted: (key: string) => boolean = () => true): Keys {
    const keys = [...this.query.keys()].filter((key) => key !== "do" && isWanted(key));
    return Object.fromEntries(keys.map((key) => [key, this.query.getAll(key)]));
  }

  /** The same with these keys set. An empty value or list leaves its key out. */
  with(changes: Keys, files = this.ownFiles) {
    const query = new URLSearchParams(this.query);
    for (const [key, values] of Object.entries(changes)) {
      query.delete(key);
      for (const value of [values].flat()) if (value !== "") query.append(key, value);
    }
    return new Address(query, files);
  }

  /** Another command on the same game, which takes along only the keys `kept`. */
  to(command: string, kept: string[] = ["lies", "clue"]) {
    const isKept = (key: string) => BUILT.game.includes(key) || kept.includes(key);
    const query = new URLSearchParams([...this.query].filter(([key]) => isKept(key)));
    return new Address(query, this.ownFiles).with({ do: command });
  }

  /** Goes there, as a step that the browser's Back undoes. */
  go() {
    this.#record(this.hash === location.hash ? "replaceState" : "pushState");
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /** Takes the place of the present address, and leaves the view as it is. */
  replace() {
    this.#record("replaceState");
    dispatchEvent(new Event("addresschange"));
  }

  #record(how: "pushState" | "replaceState") {
    const [files, step] = [this.unlinked, Math.random()];
    const size = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
    remembered.set(step, files);
    history[how]({ step, files: size <= MOST_IN_HISTORY ? files : undefined }, "", this.hash);
  }
}
