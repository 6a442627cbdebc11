// A reply in tiles is entered by colouring the guess.

import { COLOURS } from "./moves.js";
import { button, element } from "./parts.js";

const NEXT_MARK = { B: "Y", Y: "G", G: "B" };

/**
 * The `tiles` of `code`, which change colour at a tap, and the `buttons` that send their colours.
 * They begin as the reply `start`, or grey.
 */
export function picker(code, start, { onChange, onReply }) {
  const symbols = [...code];
  const marks = symbols.map((_, place) => start?.[place] ?? "B");
  const paint = () => {
    for (const [place, tile] of tiles.entries()) {
      tile.className = `tile ${COLOURS[marks[place]]}`;
      tile.ariaLabel = `${symbols[place]} ${COLOURS[marks[place]]}`;
    }
  };
  const change = (place) => {
    marks[place] = NEXT_MARK[marks[place]];
    paint();
    onChange();
  };
  const send = (click) => onReply(marks.join(""), click);
  const win = (click) => {
    marks.fill("G");
    paint();
    send(click);
  };
  const tiles = symbols.map((symbol, place) => button(() => change(place), symbol));
  paint();
  return {
    tiles: element("span", "tiles", ...tiles),
    buttons: [button(send, "That was the reply"), button(win, "All green")],
  };
}
