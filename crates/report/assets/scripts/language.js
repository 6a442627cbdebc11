// The reader's language, the switch for it, and the scripts' own words in it.

import { KOREAN } from "./korean.js";
import { button } from "./parts.js";

/** @typedef {"en" | "ko"} Language */

const LANGUAGE_NAMES = { en: "English", ko: "한국어" };
const LANGUAGE_KEY = "numball-language";

const translations = new Map(Object.entries(KOREAN));

/** @type {Set<() => void>} */
const languageListeners = new Set();

let chosenLanguage = preferredLanguage();

/**
 * The reader's last choice, or else the first of the browser's languages that there is. In the app a
 * page has no storage, and its frame is named for the choice.
 */
function preferredLanguage() {
  const choice = remembered((storage) => storage.getItem(LANGUAGE_KEY));
  const wanted = [choice, window.name, ...navigator.languages];
  const known = wanted.map((tag) => tag?.split("-")[0]).find((tag) => tag === "en" || tag === "ko");
  return /** @type {Language} */ (known ?? "en");
}

/**
 * A browser may refuse a file its storage, and the choice then lasts as long as the page does.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function remembered(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function language() {
  return chosenLanguage;
}

/** @param {Language} chosen */
export function setLanguage(chosen) {
  chosenLanguage = chosen;
  document.documentElement.lang = chosen;
  remembered((storage) => storage.setItem(LANGUAGE_KEY, chosen));
  for (const listener of languageListeners) listener();
}

/** @param {() => void} listener It is called after each change of the language. */
export function onLanguage(listener) {
  languageListeners.add(listener);
}

/** A button that names the other language in that language, and changes to it. */
export function languageSwitch() {
  const other = () => (chosenLanguage === "en" ? "ko" : "en");
  const label = () => {
    made.lang = other();
    made.textContent = LANGUAGE_NAMES[other()];
  };
  const made = button(() => setLanguage(other()));
  made.className = "language";
  label();
  onLanguage(label);
  return made;
}

/** @param {Record<string, string>} korean More templates, each under its English. */
export function addTranslations(korean) {
  for (const entry of Object.entries(korean)) translations.set(...entry);
}

/**
 * An English `template` in the reader's language, with each `{name}` filled from `holes`.
 * @param {string} template
 * @param {Record<string, string | number>} holes
 */
export function say(template, holes = {}) {
  return sayWith(template, holes).join("");
}

/**
 * As `say`, but a hole may hold an element, so the result is a list of children.
 * @param {string} template
 * @param {Record<string, Node | string | number>} holes
 */
export function sayWith(template, holes) {
  const own = (chosenLanguage === "ko" && translations.get(template)) || template;
  return own.split(/\{(\w+)\}/).map((piece, index) => {
    const value = index % 2 === 0 ? piece : (holes[piece] ?? `{${piece}}`);
    return typeof value === "number" ? String(value) : value;
  });
}

/**
 * A number with its noun. The translation of `guess` stands under `# guess`.
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  const korean = chosenLanguage === "ko" && translations.get(`# ${noun}`);
  if (korean) return korean.replace("#", String(number));
  if (number === 1) return `1 ${noun}`;
  return `${number} ${noun}${noun.endsWith("s") ? "es" : "s"}`;
}
