// The script of a Web Worker. It answers one call at a time.

import { bind } from "./binding.ts";
import type { Message } from "./protocol.ts";

const tell = (message: Message) => postMessage(message);

let bound: ReturnType<typeof bind> | undefined;

self.onmessage = async ({ data: { module, call, files } }) => {
  try {
    bound ??= bind(module, tell);
    (await bound)(call, files);
  } catch (fault) {
    tell({ kind: "crash", body: String(fault) });
  }
};
