// Shows long work while it runs.

import type { Engine } from "./engine.ts";
import type { Answer, Files, Progress, Task } from "./protocol.ts";
import { button, element, say } from "./shared.ts";
import { figure, set } from "./widgets.ts";

/**
 * Begins a task, in place of any other. Its `panel` shows the progress and a button that ends the work, and is emptied when
 * that is over. The `answer` is then the last interim one, if the work was ended and had any.
 */
export function startJob<Json>(
  engine: Engine,
  task: Task,
  files: Files,
  onInterim?: (answer: Answer<Json>) => void,
) {
  const begun = performance.now();
  const bar = set(element("progress", ""), { ariaLabel: say("Working…") });
  const words = element("span", "hint", say("Working…"));
  const panel = element("div", "job", bar, words);
  const progress = ({ stage, done }: Progress) => {
    const seconds = figure((performance.now() - begun) / 1000);
    words.textContent = [say("{seconds} s", { seconds }), stage].filter(Boolean).join(" · ");
    if (done === null) bar.removeAttribute("value");
    else bar.value = done;
  };
  const answer = new Promise<Answer<Json>>((resolve) => {
    let kept: Answer<Json> = { files: new Map(), warnings: [say("Cancelled.")] };
    const end = () => {
      engine.end();
      resolve(kept);
    };
    const stop = button(end, say("Cancel"));
    const interim = (better: Answer<Json>) => {
      kept = better;
      stop.textContent = say("Stop and keep this");
      onInterim?.(better);
    };
    panel.append(stop);
    engine.end();
    // A search that runs out of memory keeps what it had, as a stopped one does.
    const finish = (last: Answer<Json>) =>
      resolve(last.error && kept.json ? { ...kept, warnings: [last.error] } : last);
    engine.ask(task, files, { progress, ...(onInterim && { interim }) }).then(finish);
  });
  answer.then(() => panel.replaceChildren());
  return { panel, answer };
}
