// Runs calls in a Web Worker. A page that is opened from disk shares no memory with its worker, so it
// cannot ask the work to stop. It ends the worker instead, and keeps the last interim answer.

import type { Answer, Files, Message, Progress, Task } from "./protocol.ts";
import { byId, language, say } from "./shared.ts";

const MIB = 2 ** 20;

/** A worker never gives memory back, so one that has grown beyond this is ended after its answer. */
const MOST_KEPT = 128 * MIB;

/** A call that is no longer wanted may take so long to finish, which saves starting a new worker. */
const PATIENCE_MS = 200;

export interface Watcher<Json> {
  progress?(progress: Progress): void;
  interim?(answer: Answer<Json>): void;
}

const module = compile();
const script = URL.createObjectURL(new Blob([BUILT.worker], { type: "text/javascript" }));

async function compile() {
  const text = atob(byId("module").textContent);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** An eighth of the device's memory, up to 1 GiB. Only some browsers tell how much that is. */
function memoryBudget() {
  const usual = matchMedia("(pointer: coarse)").matches ? 4 : 8;
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? usual;
  return Math.min(gigabytes, 8) * 128 * MIB;
}

export function randomSeed() {
  return Math.floor(Math.random() * 1e9);
}

export function pause(milliseconds: number) {
  return new Promise<void>((resume) => setTimeout(resume, milliseconds));
}

export class Engine {
  #worker?: Worker;
  #work?: Promise<unknown>;
  #latest = 0;

  /** The promise of a call never settles if another call or `end` comes before its answer. */
  ask<Json>(task: Task, files: Files, watcher: Watcher<Json> = {}) {
    const own = ++this.#latest;
    return new Promise<Answer<Json>>((resolve) => {
      const isWanted = () => own === this.#latest;
      const fail = (error: string) => isWanted() && resolve({ error, files: new Map() });
      const begin = async (module: WebAssembly.Module) => {
        if (this.#work) await Promise.race([this.#work, pause(PATIENCE_MS)]);
        if (!isWanted()) return;
        if (this.#work) this.#dismiss();
        const last = await this.#start(module, task, files, (message) => {
          if (isWanted() && message.kind === "progress") watcher.progress?.(message.body);
          if (isWanted() && message.kind === "interim") {
            watcher.interim?.(message.body as Answer<Json>);
          }
        });
        if (last.kind === "crash") {
          fail(
            say("The solver gave up. This may be too large for this device. ({cause})", {
              cause: last.body,
            }),
          );
        } else if (isWanted()) {
          resolve(last.body as Answer<Json>);
        }
      };
      module
        .then(begin)
        .catch((fault) =>
          fail(say("This browser cannot run the solver. ({cause})", { cause: String(fault) })),
        );
    });
  }

  /** Ends the work at once. */
  end() {
    this.#latest++;
    if (this.#work) this.#dismiss();
  }

  /** Gives the call's last message. */
  #start(module: WebAssembly.Module, task: Task, files: Files, hear: (message: Message) => void) {
    this.#worker ??= new Worker(script);
    const worker = this.#worker;
    const work = new Promise<Message>((finish) => {
      const receive = (message: Message) => {
        if (worker !== this.#worker) return;
        if (message.kind === "progress" || message.kind === "interim") return hear(message);
        this.#work = undefined;
        if (message.kind === "crash" || message.memory > MOST_KEPT) this.#dismiss();
        finish(message);
      };
      worker.onmessage = ({ data }) => receive(data);
      worker.onerror = ({ message }) => receive({ kind: "crash", body: String(message) });
    });
    const call = { ...task, language: language(), memory: memoryBudget(), seed: randomSeed() };
    worker.postMessage({ module, call, files });
    this.#work = work;
    return work;
  }

  #dismiss() {
    this.#worker?.terminate();
    this.#worker = this.#work = undefined;
  }
}

/** For what is answered at once: the turns so far, the replies to a guess, and a game's sizes. */
export const quick = new Engine();

/** For the work of the view at hand, which ends when the view is left. */
export const slow = new Engine();
