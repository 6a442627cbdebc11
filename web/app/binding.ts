// The module's imports, which `src/worker.rs` declares.

import type { Answer, Call, Files, Message } from "./protocol.ts";

/** Returns the function that answers a call. `tell` gets each message, and the answer last. */
export async function bind(module: WebAssembly.Module, tell: (message: Message) => void) {
  let inputs: Uint8Array[] = [];
  let saved: Files = new Map();
  let answer: Answer;
  // An address beyond 2 GiB arrives as a negative number.
  const bytes = (at: number, size: number) => new Uint8Array(memory.buffer, at >>> 0, size >>> 0);
  const text = (at: number, size: number) => new TextDecoder().decode(bytes(at, size));
  const input = (index: number) => inputs[index] ?? new Uint8Array();
  const worker = {
    milliseconds: () => performance.now(),
    input_size: (index: number) => input(index).length,
    read_input: (index: number, to: number) => bytes(to, input(index).length).set(input(index)),
    save(name: number, nameSize: number, at: number, size: number) {
      saved.set(text(name, nameSize), bytes(at, size).slice());
    },
    post(kindAt: number, kindSize: number, at: number, size: number) {
      const [kind, body] = [text(kindAt, kindSize), JSON.parse(text(at, size))];
      if (kind === "panic") throw new Error(body);
      if (kind !== "progress") {
        answer = Object.assign(body, { files: saved });
        saved = new Map();
      }
      tell({ kind, body, memory: memory.buffer.byteLength } as Message);
    },
  };
  const { exports } = await WebAssembly.instantiate(module, { worker });
  const memory = exports.memory as WebAssembly.Memory;
  return (call: Call, files: Files) => {
    const json = JSON.stringify({ ...call, files: [...files.keys()] });
    inputs = [new TextEncoder().encode(json), ...files.values()];
    (exports.answer as () => void)();
    return answer;
  };
}
