// Calls the solver in a worker. Each call has a worker to itself, so that it can be ended at once.

import type { Fault, Progress } from "../../wasm/pavane";
import moduleAddress from "../../wasm/pavane_bg.wasm?url";
import { type Api, faultOf, type Name, type Reply, type Request } from "./protocol";

/** In milliseconds. A call that is given up may go on so long, which often saves its worker. */
const GRACE = 200;

const MOST_IDLE_WORKERS = 3;

const NOT_LOADED =
  "The solver could not be loaded. Check the connection and reload; it needs a browser from 2024 or later.";

export interface Listeners<Part = never> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Gets what the binding hands over with `host::deliver`. */
  onPartial?: (part: Part) => void;
}

/** An error whose message is meant for the user. */
export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** What to tell the user of anything that was thrown. */
export function toFault(thrown: unknown): Fault {
  if (thrown instanceof Refusal) return thrown.fault;
  console.error(thrown);
  return faultOf(`A fault in the page: ${String(thrown)}`);
}

const idle: Worker[] = [];
let compiled: Promise<WebAssembly.Module> | undefined;

/** Not by streaming, which needs a host that knows the media type. */
async function compile(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await (await fetch(moduleAddress)).arrayBuffer());
  } catch {
    compiled = undefined;
    throw new Refusal(faultOf(NOT_LOADED));
  }
}

/** Calls a function of the binding. Rejects with a `Refusal`, or with the signal's reason. */
export async function ask<N extends Name, Part = never>(
  name: N,
  args: Parameters<Api[N]>,
  { signal, onProgress, onPartial }: Listeners<Part> = {},
): Promise<ReturnType<Api[N]>> {
  compiled ??= compile();
  const request: Request = { module: await compiled, name, args };
  signal?.throwIfAborted();
  const worker =
    idle.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

  return new Promise((resolve, reject) => {
    let deadline: number | undefined;
    const giveUp = () => {
      deadline = window.setTimeout(() => release(false), GRACE);
      reject(signal?.reason);
    };
    const release = (isReusable: boolean) => {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", giveUp);
      worker.onmessage = null;
      if (isReusable && idle.length < MOST_IDLE_WORKERS) idle.push(worker);
      else worker.terminate();
    };
    signal?.addEventListener("abort", giveUp);
    worker.onerror = () => {
      release(false);
      reject(new Refusal(faultOf(NOT_LOADED)));
    };
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (reply.kind === "answer" || reply.kind === "fault") release(reply.isReusable);
      if (signal?.aborted) return;
      if (reply.kind === "progress") onProgress?.(reply.progress);
      else if (reply.kind === "partial") onPartial?.(reply.value as Part);
      else if (reply.kind === "answer") resolve(reply.value as ReturnType<Api[N]>);
      else reject(new Refusal(reply.fault));
    };
    worker.postMessage(request);
  });
}
