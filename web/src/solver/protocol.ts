// The messages between the page and a worker.

import type * as binding from "../../wasm/pavane";
import type { Fault, Progress } from "../../wasm/pavane";

/** The functions of the binding crate, `pavane-web`. */
export type Api = Omit<typeof binding, "default" | "initSync">;
export type Name = keyof Api;

export interface Request {
  module: WebAssembly.Module;
  name: Name;
  args: unknown[];
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "partial"; value: unknown }
  | { kind: "answer"; value: unknown; isReusable: boolean }
  | { kind: "fault"; fault: Fault; isReusable: boolean };

/** A fault that has no place in any text. */
export function faultOf(message: string): Fault {
  return { message, line: null, column: null };
}
