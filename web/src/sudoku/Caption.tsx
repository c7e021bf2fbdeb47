// What kind of puzzle is on the grid: a line above it, and its extra rules in words.

import type { VNode } from "preact";
import type { SudokuAppraisal, SudokuLayout, SudokuPuzzle } from "../../wasm/pavane";
import { useAnswer } from "../solver/useAnswer";
import { counted } from "../widgets/words";
import { housesOf } from "./Figures";

/** A rule that is missing here is still named. */
const RULES: Record<string, string> = {
  samurai: "Five grids overlap, and each is a Sudoku.",
  diagonal: "Each long diagonal holds each value once.",
  windoku: "Each shaded window holds each value once.",
  "anti-knight": "Cells a knight’s move apart differ.",
  "anti-king": "Cells that touch, even at a corner, differ.",
  jigsaw: "Each outlined region holds each value once.",
  boxes: "So does each box.",
  killer: "The cells of a dashed cage differ, and add up to its sum.",
  overlapping: "A cell may be in several cages.",
};

const SOLUTIONS = ["no solution", "one solution", "several solutions"];

interface Props {
  puzzle: SudokuPuzzle;
  layout: SudokuLayout;
}

export function Caption({ puzzle, layout }: Props): VNode {
  const { value, isCurrent, fault } = useAnswer("sudokuAppraise", puzzle);
  const cages = housesOf(layout, "cage").length;
  const facts = [
    counted(puzzle.givens.filter(Boolean).length, "given"),
    ...(cages > 0 ? [counted(cages, "cage")] : []),
    ...(puzzle.excluded.length > 0 ? ["pencil marks"] : []),
    ...(value && isCurrent && !fault ? appraised(value) : []),
  ];
  return (
    <p class="sudoku-caption">
      <strong>{layout.shape}</strong> <span class="muted">{facts.join(" · ")}</span>
    </p>
  );
}

function appraised({ solutions, grade }: SudokuAppraisal): string[] {
  const difficulty = grade === "beyond" ? "beyond expert" : grade;
  return [SOLUTIONS[solutions ?? -1], difficulty].filter((fact) => typeof fact === "string");
}

export function RuleList({ layout }: { layout: SudokuLayout }): VNode | null {
  if (layout.rules.length === 0) return null;
  return (
    <ul class="sudoku-rules" aria-label="Extra rules">
      {layout.rules.map((rule) => (
        <li key={rule}>
          <strong>{rule}</strong> {RULES[rule]}
        </li>
      ))}
    </ul>
  );
}
