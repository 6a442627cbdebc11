// A reply replaces its buttons, so the second tap of a double tap would press whatever took their
// place.

const DOUBLE_TAP_MS = 400;

let guardedAt = Number.NEGATIVE_INFINITY;

/** Makes the page ignore a tap that comes just after this `click`. */
export function ignoreSecondTap(click) {
  guardedAt = click.timeStamp;
}

export function startTaps() {
  const screen = (click) => {
    const isFromKeyboard = click.detail === 0;
    if (!isFromKeyboard && click.timeStamp - guardedAt < DOUBLE_TAP_MS) click.stopPropagation();
  };
  document.addEventListener("click", screen, { capture: true });
}
