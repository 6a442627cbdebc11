// With several boards, the reply is entered one board at a time.

import { say } from "./language.js";
import { partOf } from "./moves.js";
import { button, element } from "./parts.js";
import { picker } from "./picker.js";
import { BETWEEN_BOARDS, DONE } from "./tree.js";

/** @import { Look } from "./tree.js" */

/** @typedef {{onChange: () => void, onReply: (reply: string, click: MouseEvent) => void}} Handlers */

/**
 * @param {number} board From 0.
 * @param {Node[]} controls
 */
function boardGroup(board, ...controls) {
  const name = say("Board {board}", { board: board + 1 });
  const group = element("div", "board", element("span", "hint", name), ...controls);
  group.setAttribute("role", "group");
  group.ariaLabel = name;
  return group;
}

/**
 * For each open board, a button for each of its replies. One that is a board's only reply is chosen
 * already, and the tap that leaves no board without a reply sends them all.
 * @param {Look} look
 * @param {string} code
 * @param {string[][]} possible The replies of each board, which are just `DONE` if it is not open.
 * @param {Handlers} handlers
 */
export function boardButtons(look, code, possible, { onReply }) {
  const chosen = possible.map((replies) => (replies.length === 1 ? replies[0] : undefined));
  return possible.flatMap((replies, board) => {
    if (chosen[board] === DONE) return [];
    const paint = () => {
      for (const [at, own] of buttons.entries()) {
        own.ariaPressed = String(replies[at] === chosen[board]);
      }
    };
    /** @type {(reply: string, click: MouseEvent) => void} */
    const choose = (reply, click) => {
      chosen[board] = reply;
      paint();
      if (!chosen.includes(undefined)) onReply(chosen.join(BETWEEN_BOARDS), click);
    };
    const buttons = replies.map((reply) =>
      button((click) => choose(reply, click), partOf(look, code, reply)),
    );
    paint();
    return [boardGroup(board, ...buttons)];
  });
}

/**
 * For each open board, tiles to colour, and then one button that sends them all.
 * @param {string} code
 * @param {(string | undefined)[]} start What each board's tiles begin as, or `DONE`.
 * @param {Handlers} handlers
 */
export function boardTiles(code, start, { onChange, onReply }) {
  const pickers = start.map((part) =>
    part === DONE ? undefined : picker(code, part, { onChange, onReply: onChange }),
  );
  const reply = () => pickers.map((own) => own?.reply() ?? DONE).join(BETWEEN_BOARDS);
  return [
    ...pickers.flatMap((own, board) => (own ? [boardGroup(board, own.tiles, own.buttons[1])] : [])),
    button((click) => onReply(reply(), click), say("That was the reply")),
  ];
}
