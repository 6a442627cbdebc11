// The small pieces that every view is made of. Text only ever enters the page as a text node.

export function byId(id) {
  return document.getElementById(id);
}

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(onClick, ...children) {
  const made = element("button", "", ...children);
  made.addEventListener("click", onClick);
  return made;
}

export function counted(number, noun) {
  if (number === 1) return `1 ${noun}`;
  return `${number} ${noun}${noun.endsWith("s") ? "es" : "s"}`;
}
