// A move changes what its button does, or replaces it, so the second tap of a double tap would make
// a move that nobody meant.

const DOUBLE_TAP_MS = 400;

let guardedAt = Number.NEGATIVE_INFINITY;

/**
 * Whether a finger or a mouse made this `click`, and not the keyboard.
 * @param {MouseEvent} click
 */
function isTap(click) {
  return click.detail > 0;
}

/**
 * Makes the page ignore a tap that comes just after this `click`.
 * @param {MouseEvent} click
 */
export function ignoreSecondTap(click) {
  if (isTap(click)) guardedAt = click.timeStamp;
}

export function startTaps() {
  /** @param {MouseEvent} click */
  const dropSecondTap = (click) => {
    if (isTap(click) && click.timeStamp - guardedAt < DOUBLE_TAP_MS) click.stopPropagation();
  };
  document.addEventListener("click", dropSecondTap, { capture: true });
}
