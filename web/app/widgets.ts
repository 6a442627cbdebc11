// Small pieces of the views. A user's text only ever enters the page as a text node.

import type { Address } from "./address.ts";
import type { Answer, Files } from "./protocol.ts";
import { button, byId, element, language, say } from "./shared.ts";

export type Child = Node | string;

export function card(title: string, ...children: Child[]) {
  return element("section", "card", title && element("h2", "", title), ...children);
}

export function row(...children: Child[]) {
  return element("div", "actions", ...children);
}

export function hint(...children: Child[]) {
  return element("p", "hint", ...children);
}

export function fold(title: string, ...children: Child[]) {
  return element("details", "", element("summary", "", title), ...children);
}

export function set<Made extends Element>(made: Made, properties: NoInfer<Partial<Made>>) {
  Object.assign<object, object>(made, properties);
  return made;
}

export function primary(onClick: (click: MouseEvent) => void, label: string) {
  return set(button(onClick, label), { className: "primary" });
}

/** A link within the app. It takes along the files that its address cannot hold. */
export function link(to: Address, className: string, ...children: Child[]) {
  const made = set(element("a", className, ...children), { href: to.hash });
  made.addEventListener("click", (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    to.go();
  });
  return made;
}

export function badge(isProved: boolean) {
  const label = isProved ? say("proved") : say("not proved");
  return element("span", isProved ? "status optimal" : "status", label);
}

export function figure(number: number, decimals = 0) {
  return number.toFixed(decimals);
}

export function alarm(text: string) {
  return set(element("p", "alarm", text), { role: "alert" });
}

/** The error and the warnings of an answer. */
export function complaints({ error, warnings = [] }: Answer) {
  return [...(error ? [alarm(error)] : []), ...warnings.map((own) => element("p", "notice", own))];
}

/** The answer's document. The module has escaped all text in it, and the app's styles apply. */
export function documentOf({ html = "" }: Answer) {
  const { content } = set(document.createElement("template"), { innerHTML: html });
  content.querySelector("style")?.remove();
  return content;
}

/** A saved page, which can reach nothing of the app. Its frame's name tells it the language. */
export function frame(page: Uint8Array, title: string) {
  const made = set(element("iframe", "page"), { title, name: language() });
  made.sandbox.add("allow-scripts", "allow-modals");
  return set(made, { srcdoc: new TextDecoder().decode(page) });
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  set(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that lets the user pick files, and gives their bytes by name. */
export function opener(label: string, onOpen: (files: Files) => void, multiple = false) {
  const input = set(element("input", ""), { type: "file", multiple, hidden: true });
  const fault = element("span", "");
  input.addEventListener("change", async () => {
    const read = async (file: File) =>
      [file.name, new Uint8Array(await file.arrayBuffer())] as const;
    fault.replaceChildren();
    try {
      const files = new Map(await Promise.all([...(input.files ?? [])].map(read)));
      if (files.size > 0) onOpen(files);
    } catch (cause) {
      fault.append(alarm(say("The file cannot be read. ({cause})", { cause: String(cause) })));
    }
    input.value = "";
  });
  return element(
    "span",
    "opener",
    button(() => input.click(), label),
    input,
    fault,
  );
}

/** A box for codes or formulas, which a phone must not correct. */
export function verbatim<Box extends HTMLInputElement | HTMLTextAreaElement>(box: Box) {
  for (const name of ["autocomplete", "autocorrect", "autocapitalize"])
    box.setAttribute(name, "off");
  box.spellcheck = false;
  return box;
}

/** Tells a screen reader. */
export function speak(text: string) {
  byId("spoken").textContent = text;
}
