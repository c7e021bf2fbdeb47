// A search that the user starts, watches and may stop.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fault, Progress } from "../../wasm/pavane";
import { type Listeners, toFault } from "./ask";

export type SearchState =
  | { kind: "idle" }
  | { kind: "running"; activity: string; started: number; progress?: Progress }
  | { kind: "stopped"; seconds: number; progress?: Progress | undefined }
  | { kind: "failed"; fault: Fault };

export interface Search {
  state: SearchState;
  /** Ends any search under way and starts `work`, which passes the listeners to each `ask`. */
  start: (activity: string, work: (listeners: Listeners) => Promise<void>) => void;
  stop: () => void;
}

/** A search is about its `subject`, and is dropped when that changes. */
export function useSearch(subject: unknown): Search {
  const [state, setState] = useState<SearchState>({ kind: "idle" });
  const current = useRef<AbortController | undefined>(undefined);

  useLayoutEffect(() => {
    setState({ kind: "idle" });
    return () => current.current?.abort();
  }, [subject]);

  const start: Search["start"] = async (activity, work) => {
    current.current?.abort();
    current.current = new AbortController();
    const { signal } = current.current;
    const running = { kind: "running", activity, started: performance.now() } as const;
    setState(running);
    try {
      await work({ signal, onProgress: (progress) => setState({ ...running, progress }) });
      if (!signal.aborted) setState({ kind: "idle" });
    } catch (thrown) {
      if (!signal.aborted) setState({ kind: "failed", fault: toFault(thrown) });
    }
  };

  const stop = () => {
    current.current?.abort();
    setState((now) => {
      if (now.kind !== "running") return now;
      const seconds = (performance.now() - now.started) / 1000;
      return { kind: "stopped", seconds, progress: now.progress };
    });
  };

  return { state, start, stop };
}
