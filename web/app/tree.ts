// A tree that was found or opened: its page to explore, and its files.

import { Engine } from "./engine.ts";
import type { Answer } from "./protocol.ts";
import { button, element, say } from "./shared.ts";
import * as w from "./widgets.ts";

/** The page of a larger tree takes a phone seconds to open, so it waits to be asked for. */
const MOST_SHOWN_UNASKED = 40_000;

const engine = new Engine();

/** A tree that is `imported` was read from a file, so its pages do not vouch for its status. */
export function treeOf(answer: Answer<{ secrets: number }>, imported: boolean) {
  const { notation = "", formats = [] } = answer;
  const fault = element("div", "");
  const save = async (extension: string, excel = false) => {
    const out = `numball-tree.${extension}`;
    const saved = await engine.ask({ task: "save", out, excel, notation, imported }, answer.files);
    fault.replaceChildren(...w.complaints(saved));
    return { name: out, bytes: saved.files.get(out) };
  };
  const offer = (extension: string, excel = false) => {
    const fetch = async () => {
      const { name, bytes } = await save(extension, excel);
      if (bytes) w.download(name, bytes);
    };
    return button(fetch, excel ? say("CSV for Excel") : `.${extension}`);
  };
  const explorer = element("div", "explorer");
  const explore = async () => {
    explorer.replaceChildren(element("p", "thinking", say("Working…")));
    const { bytes } = await save("html");
    explorer.replaceChildren(bytes ? w.frame(bytes, say("The tree")) : "");
  };
  if ((answer.json?.secrets ?? 0) <= MOST_SHOWN_UNASKED) explore();
  else explorer.append(w.primary(explore, say("Explore the tree")));
  const forExcel = formats.includes("csv") ? offer("csv", true) : "";
  const downloads = w.row(...formats.map((own) => offer(own)), forExcel);
  return { downloads: [element("h2", "", say("Download")), downloads, fault], explorer };
}
