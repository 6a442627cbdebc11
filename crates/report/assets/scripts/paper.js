// Lays lines out in columns and pages. A browser could do that itself, but it cannot begin each
// column with the lines that lead to it.

import { element } from "./parts.js";

const COLUMNS_ON_PAGE = 4;

/** In CSS pixels. It fits within the margins of both A4 and Letter paper. */
const PAGE_HEIGHT = (254 / 25.4) * 96;

/** If the heading leaves less of its page than this, the columns begin on the next. */
const LEAST_HEIGHT = PAGE_HEIGHT / 5;

/** @param {Element} box */
function heightOf(box) {
  return box.getBoundingClientRect().height;
}

/**
 * The height that each of `lines` has in a column of `sheet`.
 * @param {Element} sheet
 * @param {Element[]} lines
 */
function measure(sheet, lines) {
  const ruler = element("div", "column");
  for (const line of lines) ruler.append(line);
  sheet.replaceChildren(ruler);
  return lines.map(heightOf);
}

/**
 * Fills `sheet`, which stands below `heading`, with `entries`. Each has its `line`, and a function
 * `leadIn` that makes the lines to put before it at the top of a column.
 * @param {Element} sheet
 * @param {Element} heading
 * @param {{line: Element, leadIn: () => Element[]}[]} entries
 */
export function paginate(sheet, heading, entries) {
  const below = PAGE_HEIGHT - heightOf(heading);
  const lines = entries.map(({ line }) => line);
  const heights = measure(sheet, lines);
  /** @type {Element[]} */
  const pages = [];
  let next = 0;

  /** @param {number} height */
  const fillColumn = (height) => {
    const leadIn = entries[next].leadIn();
    let room = measure(sheet, leadIn).reduce((left, own) => left - own, height);
    const column = element("div", "column", ...leadIn);
    do {
      room -= heights[next];
      column.append(lines[next++]);
    } while (heights[next] <= room);
    return column;
  };

  while (next < lines.length) {
    const sharesPage = pages.length === 0 && below >= LEAST_HEIGHT;
    const page = element("div", sharesPage ? "page" : "page fresh");
    while (next < lines.length && page.childElementCount < COLUMNS_ON_PAGE) {
      page.append(fillColumn(sharesPage ? below : PAGE_HEIGHT));
    }
    pages.push(page);
  }
  sheet.replaceChildren(...pages);
}
