// The ways to rank solutions, and the words for each.

import type { ProblemGoal } from "../../wasm/pavane";

interface Words {
  /** On the button. */
  verb: string;
  /** In the menu, after "The best 3 by". */
  measure: string;
  /** As in "the cheapest solution". */
  adjective: string;
}

export const GOALS: Record<ProblemGoal, Words> = {
  cheapest: { verb: "Cheapest", measure: "least cost", adjective: "cheapest" },
  dearest: { verb: "Dearest", measure: "greatest cost", adjective: "dearest" },
  fewest: { verb: "Fewest", measure: "fewest options", adjective: "smallest" },
  most: { verb: "Most", measure: "most options", adjective: "largest" },
};

export const GOAL_NAMES = Object.keys(GOALS) as ProblemGoal[];
