// Shows the view of the address, and does so again whenever that or the language changes.

import { Address } from "./address.ts";
import { quick, slow } from "./engine.ts";
import { nameOfGame } from "./names.ts";
import { byId, element, language, languageSwitch, onLanguage, say, startTaps } from "./shared.ts";
import { gameView } from "./views/game.ts";
import { helpView } from "./views/help.ts";
import { playView } from "./views/play.ts";
import { checkView, compareView, reportView, reviewView } from "./views/report.ts";
import { solveView } from "./views/solve.ts";
import { link, set } from "./widgets.ts";

const VIEWS = new Map<string, (address: Address) => Promise<Node[]>>([
  ["next", helpView],
  ["play", playView],
  ["rules", gameView],
  ["solve", solveView],
  ["compare", compareView],
  ["review", reviewView],
  ["check", checkView],
]);

const view = byId("view");
const toggle = languageSwitch();
let shown = 0;

/** The last address of each view. Its tab leads back there, while the game and the clues are the same. */
const visited = new Map<string, Address>();

/** The last address in Play, and the last outside it. Each side keeps its own clues. */
const positions = new Map<boolean, Address>();

function addressOfTab(command: string, address: Address) {
  const gameOf = (own: Address) => own.to(command, ["lies"]);
  const position = positions.get(command === "play");
  const isSameGame = position && gameOf(position).hash === gameOf(address).hash;
  const fresh = isSameGame ? position.to(command) : gameOf(address);
  const last = visited.get(command);
  return last?.to(command).hash === fresh.hash ? last : fresh;
}

function showHeader() {
  const address = Address.current();
  visited.set(address.command, address);
  positions.set(address.command === "play", address);
  const tab = (command: string, label: string) => {
    const made = link(addressOfTab(command, address), "", label);
    return set(made, { ariaCurrent: command === address.command ? "page" : null });
  };
  const tabs = [
    tab("next", say("Help")),
    tab("play", say("Play")),
    tab("solve", say("Solve")),
    tab("compare", say("Compare")),
    tab("check", say("Check")),
  ];
  const name = nameOfGame(address);
  const game = link(address.to("rules"), "button game", element("bdi", "", name));
  game.ariaLabel = `${name}: ${say("Change the game")}`;
  const nav = set(element("nav", "", ...tabs), { ariaLabel: say("What to do") });
  const hasFocus = document.activeElement === toggle;
  byId("top").replaceChildren(element("h1", "", "numball"), game, toggle, nav);
  if (hasFocus) toggle.focus();
  byId("foot").textContent = say(
    "Everything is worked out on this device. Nothing is sent anywhere.",
  );
  document.documentElement.lang = language();
  document.title = `${name} · numball`;
}

async function show() {
  const [address, own] = [Address.current(), ++shown];
  const focused = view.contains(document.activeElement) ? document.activeElement : null;
  const isLed = own > 1 && document.activeElement !== toggle;
  quick.end();
  slow.end();
  showHeader();
  view.dataset.busy = say("Working…");
  view.ariaBusy = "true";
  view.inert = true;
  const parts = await (VIEWS.get(address.command) ?? reportView)(address);
  if (own !== shown) return;
  view.replaceChildren(...parts);
  if (view.dataset.command !== address.command) scrollTo(0, 0);
  view.dataset.command = address.command;
  view.ariaBusy = "false";
  view.inert = false;
  if (isLed) lead(focused?.getAttribute("name"));
}

/** Puts the focus where the user goes on: the same field, the next turn, or the view's top. */
function lead(field?: string | null) {
  const same = field && view.querySelector<HTMLElement>(`[name="${CSS.escape(field)}"]`);
  const stage = view.querySelector<HTMLElement>(".stage");
  (same || stage || set(view, { tabIndex: -1 })).focus({ preventScroll: true });
  // The turns come into view too, as far as there is room.
  for (const part of [stage?.parentElement, stage]) part?.scrollIntoView({ block: "nearest" });
}

/** What is typed outside any field goes to the keypad. */
function passOn(stroke: KeyboardEvent) {
  const isInField = (stroke.target as Element).closest("input, textarea, select");
  if (isInField || stroke.ctrlKey || stroke.metaKey || stroke.altKey || view.inert) return;
  view.querySelector(".keys")?.dispatchEvent(new CustomEvent("typed", { detail: stroke }));
}

startTaps();
addEventListener("popstate", show);
addEventListener("addresschange", showHeader);
addEventListener("keydown", passOn);
onLanguage(show);
show();
