// The progress of a search, the button that stops it, and how it ended if it gave no answer.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Progress } from "../../wasm/pavane";
import type { Search, SearchState } from "../solver/useSearch";
import { useWindowEvent } from "./events";
import { faultText, Notice } from "./Notice";
import { counted, duration, grouped } from "./words";

/** In milliseconds. A search that ends before the first tick is never shown. */
const TICK = 200;

interface Props {
  search: Search;
  /** What is being counted. */
  noun?: string;
}

export function SearchStatus({ search: { state, stop }, noun = "solution" }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  // The button goes, and would take the focus with it.
  const onStop = () => {
    if (box.current?.contains(document.activeElement)) box.current.focus({ preventScroll: true });
    stop();
  };
  return (
    <div class="search-status" ref={box} tabIndex={-1}>
      <div role="status">
        {state.kind === "stopped" && (
          <Notice kind="warning">
            Stopped after {[duration(state.seconds), ...soFar(state.progress, noun)].join(", ")}.
            The search is unfinished.
          </Notice>
        )}
      </div>
      {state.kind === "running" && (
        <Running key={state.started} stop={onStop} {...{ state, noun }} />
      )}
      {state.kind === "failed" && <Notice kind="error">{faultText(state.fault)}</Notice>}
    </div>
  );
}

function soFar(progress: Progress | undefined, noun: string): string[] {
  const { solutions, bestCost, costBound, maximises } = progress ?? {};
  return [
    solutions && solutions !== "0" && `at least ${counted(solutions, noun)}`,
    bestCost && `best cost ${grouped(bestCost)}`,
    costBound && `none ${maximises ? "above" : "below"} ${grouped(costBound)}`,
  ].filter((fact) => typeof fact === "string");
}

interface RunningProps {
  state: Extract<SearchState, { kind: "running" }>;
  stop: () => void;
  noun: string;
}

function Running({ state, stop, noun }: RunningProps): VNode | null {
  const { activity, started, progress } = state;
  const [seconds, setSeconds] = useState(0);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const clock = setInterval(() => setSeconds((performance.now() - started) / 1000), TICK);
    return () => clearInterval(clock);
  }, [started]);
  useWindowEvent("keydown", ({ key }) => {
    const isInSight = box.current?.checkVisibility() && !document.querySelector("dialog[open]");
    if (key === "Escape" && isInSight) stop();
  });
  if (seconds === 0) return null;

  const facts = [duration(seconds), ...soFar(progress, noun)];
  if (progress?.secondsLeft) facts.push(`perhaps ${duration(progress.secondsLeft)} left`);
  return (
    <div class="notice running" ref={box}>
      <div>
        <strong role="status">{activity}…</strong> {facts.join(", ")}
        <progress aria-label={activity} value={progress?.share ?? undefined} />
      </div>
      <button type="button" onClick={stop}>
        Stop
      </button>
    </div>
  );
}
