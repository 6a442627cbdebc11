// A reply in tiles is entered by colouring the guess.

import { say } from "./language.js";
import { COLOURS, spokenTile } from "./moves.js";
import { button, element } from "./parts.js";

/** @type {Record<string, string>} */
const NEXT_MARK = { B: "Y", Y: "G", G: "B" };

/**
 * The `tiles` of `code`, which change colour at a tap, the `buttons` that send their colours, and the
 * `reply` that they show.
 * @param {string} code
 * @param {string | undefined} start The reply that the tiles begin as. By default they are grey.
 * @param {{onChange: () => void, onReply: (reply: string, click: MouseEvent) => void}} handlers
 */
export function picker(code, start, { onChange, onReply }) {
  const symbols = [...code];
  const marks = symbols.map((_, place) => start?.[place] ?? "B");
  const paint = () => {
    for (const [place, tile] of tiles.entries()) {
      tile.className = `tile ${COLOURS[marks[place]]}`;
      tile.ariaLabel = spokenTile(symbols[place], marks[place]);
    }
  };
  /** @param {number} place */
  const change = (place) => {
    marks[place] = NEXT_MARK[marks[place]];
    paint();
    onChange();
  };
  /** @param {MouseEvent} click */
  const send = (click) => onReply(marks.join(""), click);
  /** @param {MouseEvent} click */
  const win = (click) => {
    marks.fill("G");
    paint();
    send(click);
  };
  const tiles = symbols.map((symbol, place) => button(() => change(place), symbol));
  paint();
  return {
    tiles: element("span", "tiles", ...tiles),
    buttons: [button(send, say("That was the reply")), button(win, say("All green"))],
    reply: () => marks.join(""),
  };
}
