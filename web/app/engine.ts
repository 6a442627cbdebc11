// Runs calls in a Web Worker. A page that is opened from disk shares no memory with its worker, so it
// cannot ask the work to stop. It ends the worker instead, and keeps the last interim answer.

import type { Answer, Files, Message, Progress, Task } from "./protocol.ts";
import { byId, language, say } from "./shared.ts";

const MIB = 2 ** 20;

/** A worker never gives memory back, so one that has grown beyond this is ended after its answer. */
const MOST_KEPT = 128 * MIB;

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

/** A worker, which is started when it is needed. It answers calls in the order of their asking. */
export class Engine {
  #worker?: Worker;
  #isWorking = false;
  #queue: Promise<unknown> = Promise.resolve();
  #ends = 0;

  ask<Json>(task: Task, files: Files, watcher: Watcher<Json> = {}): Promise<Answer<Json>> {
    const ends = this.#ends;
    const begin = (compiled: WebAssembly.Module) =>
      new Promise<Answer<Json>>((resolve) => {
        if (ends === this.#ends) this.#start(compiled, task, files, watcher, resolve);
      });
    const answer = this.#queue
      .then(() => module)
      .then(begin)
      .catch((fault) =>
        failure(say("This browser cannot run the solver. ({cause})", { cause: String(fault) })),
      );
    this.#queue = answer;
    return answer;
  }

  /** Ends the work at once. The calls so far are never answered. */
  end() {
    this.#ends++;
    this.#queue = Promise.resolve();
    if (this.#isWorking) this.#dismiss();
  }

  #start<Json>(
    module: WebAssembly.Module,
    task: Task,
    files: Files,
    watcher: Watcher<Json>,
    finish: (answer: Answer<Json>) => void,
  ) {
    this.#worker ??= new Worker(script);
    const worker = this.#worker;
    const receive = (message: Message) => {
      if (worker !== this.#worker) return;
      if (message.kind === "progress") return watcher.progress?.(message.body);
      if (message.kind === "interim") return watcher.interim?.(message.body as Answer<Json>);
      this.#isWorking = false;
      if (message.kind === "crash" || message.memory > MOST_KEPT) this.#dismiss();
      finish(message.kind === "crash" ? crash(message.body) : (message.body as Answer<Json>));
    };
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = ({ message }) => receive({ kind: "crash", body: String(message) });
    const call = { ...task, language: language(), memory: memoryBudget(), seed: randomSeed() };
    worker.postMessage({ module, call, files });
    this.#isWorking = true;
  }

  #dismiss() {
    this.#worker?.terminate();
    [this.#worker, this.#isWorking] = [undefined, false];
  }
}

function failure(error: string): Answer<never> {
  return { error, files: new Map() };
}

function crash(cause: string) {
  return failure(
    say("The solver gave up. This may be too large for this device. ({cause})", { cause }),
  );
}

/** For what is answered at once: the turns so far, the replies to a guess, and a game's sizes. */
export const quick = new Engine();

/** For the work of the view at hand, such as a search for advice. Both end when the view is left. */
export const slow = new Engine();
