// The questions that take a search, and the answer to the last of them.

import { useState } from "preact/hooks";
import type {
  PackingCount,
  PackingPlacement,
  PackingReason,
  PackingSolution,
} from "../../wasm/pavane";
import { ask, type Listeners } from "../solver/ask";
import { type Search, useSearch } from "../solver/useSearch";
import type { Puzzle } from "./document";

export interface Solutions {
  kind: "solutions";
  found: PackingSolution[];
  shown: number;
  /** Whether there are known to be no others. */
  areAll: boolean;
}

export type Result =
  | Solutions
  | { kind: "hint"; next: PackingPlacement | null }
  | { kind: "count"; count: PackingCount }
  | { kind: "none"; reason: PackingReason };

export interface Questions {
  search: Search;
  result: Result | undefined;
  show: (result: Result | undefined) => void;
  hint: () => void;
  solve: () => void;
  another: (solutions: Solutions) => void;
  count: () => void;
  explain: () => void;
}

export function useQuestions(puzzle: Puzzle): Questions {
  const search = useSearch(puzzle);
  const [latest, setLatest] = useState<{ about: Puzzle; result: Result | undefined }>();
  const show: Questions["show"] = (result) => setLatest({ about: puzzle, result });

  const question = (activity: string, work: (listeners: Listeners) => Promise<Result>) => () => {
    show(undefined);
    search.start(activity, async (listeners) => show(await work(listeners)));
  };

  const none = async (listeners: Listeners, isThorough = false): Promise<Result> => ({
    kind: "none",
    reason: await ask("packingExplain", [puzzle, isThorough], listeners),
  });

  const find = async (listeners: Listeners, found: PackingSolution[] = []) => {
    const seen = found.map(({ options }) => options);
    return (await ask("packingSolve", [puzzle, seen], listeners)).solution;
  };

  return {
    search,
    result: latest?.about === puzzle ? latest.result : undefined,
    show,
    hint: question("Looking for a hint", async (listeners) => {
      const solution = await find(listeners);
      return solution ? { kind: "hint", next: solution.next } : none(listeners);
    }),
    solve: question("Solving", async (listeners) => {
      const solution = await find(listeners);
      if (!solution) return none(listeners);
      return { kind: "solutions", found: [solution], shown: 0, areAll: false };
    }),
    another: (solutions) => {
      const { found, shown } = solutions;
      if (shown + 1 < found.length) return show({ ...solutions, shown: shown + 1 });
      search.start("Looking for another", async (listeners) => {
        const next = await find(listeners, found);
        if (next) show({ ...solutions, found: [...found, next], shown: found.length });
        else show({ ...solutions, areAll: true });
      });
    },
    count: question("Counting", async (listeners) => {
      const count = await ask("packingCount", [puzzle], listeners);
      return count.all === "0" ? none(listeners) : { kind: "count", count };
    }),
    explain: question("Looking for a reason", (listeners) => none(listeners, true)),
  };
}
