// The small pieces that every view is made of. Text only ever enters the page as a text node.

/** @typedef {Node | string} Child */

/** @param {string} id An element that the page is known to have. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {(click: MouseEvent) => void} onClick
 * @param {Child[]} children
 */
export function button(onClick, ...children) {
  const made = element("button", "", ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}
