// Runs one call of the solver at a time, away from the page's thread.

import type { Fault, Progress } from "../../wasm/pavane";
import * as binding from "../../wasm/pavane";
import { type Api, faultOf, type Reply, type Request } from "./protocol";

/** A module's memory never shrinks, so a worker that has needed more than this is not kept. */
const MOST_IDLE_BYTES = 128 << 20;

const OUT_OF_MEMORY =
  "The solver ran out of memory, or failed. The command `pavane` can take larger problems.";

const api: Api = { ...binding };
let panic: string | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

// `host.rs` calls these.
Object.assign(globalThis, {
  host: {
    progress: (progress: Progress) => reply({ kind: "progress", progress }),
    partial: (value: unknown) => reply({ kind: "partial", value }),
    panic: (message: string) => {
      panic = message;
    },
  },
});

addEventListener("message", ({ data: { module, name, args } }: MessageEvent<Request>) => {
  const { memory } = binding.initSync({ module });
  const isSmall = () => memory.buffer.byteLength <= MOST_IDLE_BYTES;
  try {
    const value: unknown = Reflect.apply(api[name], undefined, args);
    reply({ kind: "answer", value, isReusable: isSmall() });
  } catch (thrown) {
    if (thrown instanceof Error) {
      const hasRunOut = panic === undefined && thrown instanceof WebAssembly.RuntimeError;
      const message = hasRunOut ? OUT_OF_MEMORY : `A fault in pavane: ${panic ?? thrown.message}`;
      reply({ kind: "fault", fault: faultOf(message), isReusable: false });
    } else {
      reply({ kind: "fault", fault: thrown as Fault, isReusable: isSmall() });
    }
  }
});
