// The fields of a form. Each stands for a flag, and shows its name, since messages speak of that.

import { element, say } from "./shared.ts";
import { alarm, type Child, set, verbatim } from "./widgets.ts";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export function field(label: string, control: Control, ...more: Child[]) {
  const flag = set(element("code", "", `--${control.name}`), { ariaHidden: "true" });
  control.id = `field-${control.name}`;
  const name = set(element("label", "", label, " ", flag), { htmlFor: control.id });
  const fault = set(element("div", ""), { id: `fault-${control.name}` });
  control.setAttribute("aria-describedby", fault.id);
  return element("div", "field", name, control, ...more, fault);
}

export function textBox(name: string, value = "", placeholder = "", inputMode = "text") {
  return set(verbatim(element("input", "")), { name, value, placeholder, inputMode });
}

/** `labels` are by value. A value that only the address knows is offered too. */
export function menu(name: string, value: string, labels: [string, string][]) {
  const isKnown = labels.some(([own]) => own === value);
  const all: [string, string][] = isKnown ? labels : [...labels, [value, value]];
  const options = all.map(([own, label]) => new Option(label, own, false, own === value));
  return set(element("select", "", ...options), { name });
}

/** A menu of all values of a flag, after one that leaves the flag out. */
export function choice(name: string, value = "", labels: Record<string, string>, unset?: string) {
  const all = (BUILT.choices[name] ?? []).map((own): [string, string] => [own, labels[own] ?? own]);
  const others = all.filter(([own, label]) => label !== unset || own === value);
  return menu(name, value, [["", unset ?? say("As in the game above")], ...others]);
}

/**
 * Marks the fields of `keys`, and shows the error at the first of them. Returns whether there is such
 * a field. With no error, it takes the marks away.
 */
export function showFault(form: HTMLElement, error: string | undefined, keys: string[]) {
  const controls = [...form.querySelectorAll<Control>("[name]")];
  const faultOf = (control: Control) => control.closest(".field")?.lastElementChild;
  for (const control of controls) {
    control.ariaInvalid = error && keys.includes(control.name) ? "true" : null;
    faultOf(control)?.replaceChildren();
  }
  const [first] = keys.flatMap((key) => controls.filter((control) => control.name === key));
  if (!error || !first) return false;
  faultOf(first)?.append(alarm(error));
  first.closest("details")?.toggleAttribute("open", true);
  return true;
}
