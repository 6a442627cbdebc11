// Takes a guess: by a key for each symbol, or in a text box where there are words or names.

import { button, element, say } from "../shared.ts";
import { set, verbatim } from "../widgets.ts";
import type { Board } from "./board.ts";
import { looks } from "./looks.ts";

/** With more symbols, the device's own keyboard is the better one. */
const MOST_KEYS = 20;

export interface Keypad {
  /** Where the guess is shown. */
  display: HTMLElement;
  keys: HTMLElement;
  /** Shows a guess that the user did not type. The next symbol begins another. */
  show(guess: string): void;
}

interface Listener {
  /** `isWhole` if the guess may be complete. */
  onType(guess: string, isWhole: boolean): void;
  onEnter(): void;
}

export function keypad(board: Board, listener: Listener): Keypad {
  const hasKeys = board.names === null && !board.listed && board.symbols.length <= MOST_KEYS;
  return (hasKeys ? symbolKeys : textEntry)(board, listener);
}

function symbolKeys(board: Board, { onType, onEnter }: Listener): Keypad {
  let typed: string[] = [];
  let isTyping = false;
  const display = element("div", "guess");
  const paint = () => {
    const blanks = Array(Math.max(0, board.length - typed.length)).fill("\u00a0");
    display.replaceChildren(looks(board).display([...typed, ...blanks].join("")));
    const isOpen = isTyping && typed.length < board.length;
    for (const [symbol, key] of symbolKeys) {
      key.ariaDisabled = String(isOpen && !board.repeats && typed.includes(symbol));
    }
  };
  const change = (symbols: string[]) => {
    [typed, isTyping] = [symbols, true];
    paint();
    onType(typed.join(""), typed.length === board.length);
  };
  const press = (symbol: string) => {
    if (symbolKeys.get(symbol)?.ariaDisabled === "true") return;
    change(isTyping && typed.length < board.length ? [...typed, symbol] : [symbol]);
  };
  const erase = () => change(typed.slice(0, -1));
  const symbolKeys = new Map(
    board.symbols.map((own) => [own, button(() => press(own), looks(board).code(own))]),
  );
  const eraser = set(button(erase, "⌫"), { ariaLabel: say("Erase the last symbol") });
  const keys = element("div", "keys", ...symbolKeys.values(), eraser);
  set(keys, { role: "group", ariaLabel: say("The symbols of the guess") });
  // One row if that leaves room for a thumb, and else rows of equal length.
  const count = board.symbols.length + 1;
  keys.style.setProperty("--columns", String(Math.ceil(count / Math.ceil(count / 7))));

  // The page passes on what is typed outside any text box.
  keys.addEventListener("typed", (event) => {
    const stroke = (event as CustomEvent<KeyboardEvent>).detail;
    const { key } = stroke;
    const symbol = [key, key.toUpperCase(), key.toLowerCase()].find((own) => symbolKeys.has(own));
    const isOnControl = (stroke.target as Element).closest("a, button, summary");
    if (symbol !== undefined) press(symbol);
    else if (key === "Backspace") erase();
    else if (key === "Enter" && !isOnControl) onEnter();
    else return;
    stroke.preventDefault();
    if (key !== "Enter") keys.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
  });
  const show = (guess: string) => {
    [typed, isTyping] = [[...guess], false];
    paint();
  };
  paint();
  return { display, keys, show };
}

function textEntry(board: Board, { onType, onEnter }: Listener): Keypad {
  const box = verbatim(element("input", "word"));
  set(box, { ariaLabel: say("Your guess"), placeholder: say("Type a guess"), enterKeyHint: "go" });
  const options = (board.names ?? []).map((name) => new Option(name));
  const names = set(element("datalist", "", ...options), { id: "names" });
  if (board.names) box.setAttribute("list", names.id);
  box.addEventListener("focus", () => box.select());
  box.addEventListener("input", () => {
    const guess = box.value.trim();
    onType(guess, board.names?.includes(guess) ?? [...guess].length >= board.length);
  });
  box.addEventListener("keydown", (stroke) => {
    if (stroke.key !== "Enter" || stroke.isComposing || box.value.trim() === "") return;
    stroke.preventDefault();
    onType(box.value.trim(), true);
    onEnter();
  });
  const show = (value: string) => void set(box, { value });
  return { display: element("div", "guess", box, names), keys: element("div", ""), show };
}
