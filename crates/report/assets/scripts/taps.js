// A reply replaces its buttons, so the second tap of a double tap would press whatever took their
// place.

const DOUBLE_TAP_MS = 400;

let guardedAt = Number.NEGATIVE_INFINITY;

/** Whether a finger or a mouse made this `click`, and not the keyboard. */
function isTap(click) {
  return click.detail > 0;
}

/** Makes the page ignore a tap that comes just after this `click`. */
export function ignoreSecondTap(click) {
  if (isTap(click)) guardedAt = click.timeStamp;
}

export function startTaps() {
  const dropSecondTap = (click) => {
    if (isTap(click) && click.timeStamp - guardedAt < DOUBLE_TAP_MS) click.stopPropagation();
  };
  document.addEventListener("click", dropSecondTap, { capture: true });
}
