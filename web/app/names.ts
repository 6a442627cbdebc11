// What the presets and the example games are called.

import type { Address } from "./address.ts";
import { say } from "./shared.ts";

/** By the value of the key `rules`. The default game has none. */
export function gameNames(): [string, string][] {
  const presets: Record<string, string> = {
    "baseball-zero": say("Number baseball with 0"),
    "baseball-4": say("Number baseball, four digits"),
    "bulls-and-cows": say("Bulls and Cows"),
    mastermind: say("Mastermind"),
    "super-mastermind": say("Super Mastermind"),
  };
  const others = (BUILT.choices.rules ?? []).filter((name) => name !== "baseball");
  return [
    ["", say("Number baseball")],
    ...others.map((name): [string, string] => [name, presets[name] ?? name]),
    ["configs/mastermind-colours.toml", say("Mastermind with colours")],
    ["configs/hit-and-blow.toml", say("Hit and Blow")],
    ["configs/1a2b.toml", "1A2B"],
    ["configs/bagels.toml", say("Bagels")],
    ["configs/numer0n.toml", "Numer0n"],
    ["configs/wordle.toml", say("Wordle, on a sample list")],
    ["configs/dordle.toml", say("Dordle, on a sample list")],
    ["configs/fibble.toml", say("Fibble, on a sample list")],
    ["configs/nerdle-mini.toml", say("Nerdle Mini")],
    ["configs/jotto.toml", say("Jotto, on a sample list")],
    ["configs/higher-or-lower.toml", say("Higher or lower")],
    ["configs/twelve-coins.toml", say("Twelve coins")],
    ["configs/car-diagnosis.toml", say("Car diagnosis, with costs")],
  ];
}

export function nameOfGame(address: Address) {
  const { name, rules: _, notation: _notation, pattern: _pattern, ...changes } = address.game;
  if (name) return String(name);
  const rules = address.get("rules") ?? "";
  const known = new Map(gameNames()).get(rules === "baseball" ? "" : rules);
  const isChanged = Object.keys(changes).length > 0 || address.get("lies");
  return known && !isChanged ? known : say("Your own rules");
}
