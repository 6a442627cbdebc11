// A saved page has a view for each language: one in its body, and the other in a template.

import { language, languageSwitch, onLanguage } from "./language.js";

const VIEW = "body > :is(header, main, footer)";

/**
 * Shows the view of the reader's language, now and after each change of it.
 * @param {() => void} start Brings a fresh view to life.
 * @returns {() => void} Shows the view afresh.
 */
export function startViews(start) {
  const written = new DocumentFragment();
  for (const part of document.querySelectorAll(VIEW)) written.append(part.cloneNode(true));
  const toggle = languageSwitch();
  const show = () => {
    const other = document.querySelector(`template[lang="${language()}"]`);
    const view = other instanceof HTMLTemplateElement ? other.content : written;
    const hasFocus = document.activeElement === toggle;
    for (const part of document.querySelectorAll(VIEW)) part.remove();
    document.body.prepend(view.cloneNode(true));
    document.documentElement.lang = language();
    document.title = `${document.querySelector("h1")?.textContent} · numball`;
    document.querySelector("h1")?.before(toggle);
    start();
    if (hasFocus) toggle.focus();
  };
  show();
  onLanguage(show);
  return show;
}
