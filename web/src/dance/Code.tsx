// The algorithm, with the lines that have just run lit.

import type { VNode } from "preact";
import type { Dance, DanceStep } from "../../wasm/pavane";
import type { Moment } from "./moves";
import { hasColours } from "./names";

interface Line {
  text: string;
  /** The steps that it takes. */
  steps?: DanceStep["step"][];
  /** If it belongs only to some moves: their main step, and whether they are of the chosen item. */
  move?: DanceStep["step"];
  isOfChosenItem?: boolean;
  /** It is left out for problems without this. */
  feature?: "bounds" | "colours";
}

const LINES: Line[] = [
  { text: "search()" },
  { text: " if no item is open: a solution", steps: ["solution"] },
  { text: " i ← the open item of least size", steps: ["choose"] },
  { text: "  (the first of size 0 or 1 will do)", steps: ["choose"] },
  { text: " if too few options are left: return", steps: ["dead-end"] },
  { text: " if i has room for several options:", feature: "bounds" },
  { text: "  search() with and without one", steps: ["exclude"], feature: "bounds" },
  { text: "  put that back, and return", steps: ["restore"], feature: "bounds" },
  { text: " cover(i)", move: "cover", isOfChosenItem: true },
  { text: " for each option o of i: try it", steps: ["try"] },
  { text: "  cover its other items", move: "cover", isOfChosenItem: false },
  { text: "  but purify those it colours", move: "purify", feature: "colours" },
  { text: "  search(), then take o back", steps: ["undo"] },
  { text: "  uncover its other items", move: "uncover", isOfChosenItem: false },
  { text: "  or unpurify them", move: "unpurify", feature: "colours" },
  { text: " if i needs no option: search()", steps: ["skip"], feature: "bounds" },
  { text: " uncover(i)", move: "uncover", isOfChosenItem: true },

  { text: "cover(i)" },
  { text: " i.left.right ← i.right", steps: ["cover"] },
  { text: " i.right.left ← i.left", steps: ["cover"] },
  { text: " for each other node x of its options:", steps: ["hide"] },
  { text: "  x.up.down ← x.down", steps: ["unlink"] },
  { text: "  x.down.up ← x.up", steps: ["unlink"] },

  { text: "uncover(i)" },
  { text: " for the same nodes x, last first:", steps: ["unhide"] },
  { text: "  x.down.up ← x", steps: ["relink"] },
  { text: "  x.up.down ← x", steps: ["relink"] },
  { text: " i.right.left ← i", steps: ["uncover"] },
  { text: " i.left.right ← i", steps: ["uncover"] },
];

interface Props {
  dance: Dance;
  moment: Moment | undefined;
}

export function Code({ dance: { matrix }, moment }: Props): VNode {
  const has = {
    bounds: matrix.items.some((item) => item.bounds),
    colours: hasColours(matrix),
  };
  const lines = LINES.filter(({ feature }) => feature === undefined || has[feature]);
  return (
    <div class="card stack code">
      <h3>The algorithm</h3>
      <ol>
        {lines.map((line) => (
          <li
            key={line.text}
            style={{ "--indent": line.text.search(/\S/) }}
            class={line.text.startsWith(" ") ? undefined : "procedure"}
            aria-current={moment && hasRun(line, moment) ? "step" : undefined}
          >
            {line.text.trim()}
          </li>
        ))}
      </ol>
    </div>
  );
}

function hasRun(line: Line, { move, steps }: Moment): boolean {
  if (line.move === undefined) return steps.some(({ step }) => line.steps?.includes(step));
  const isOfItem = line.isOfChosenItem ?? move.isOfChosenItem;
  return line.move === move.main.step && isOfItem === move.isOfChosenItem;
}
