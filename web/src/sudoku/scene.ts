// How each cell looks, given the document, the cursor and the solver's latest answer.

import type {
  SudokuContradiction,
  SudokuHint,
  SudokuLayout,
  SudokuSurvey,
} from "../../wasm/pavane";
import type { Doc } from "./doc";
import type { Finding } from "./questions";

export interface Look {
  value: number;
  /** Where the value comes from. */
  source: "given" | "entry" | "solution" | "hint";
  /** Notes or candidates, and those of them that a hint removes. */
  marks: number[];
  removed: number[];
  shade?: "peer" | "alike" | "house" | "pattern" | "target" | "flawed";
  flaw?: "clash" | "mistake";
}

export interface Scene {
  looks: Look[];
  /** The houses that a hint speaks of. */
  outlined: number[][];
  /** The numbers of the constraints that clash, if some clues do. */
  stressed?: number[];
}

export interface Sources {
  doc: Doc;
  layout: SudokuLayout;
  survey: SudokuSurvey | undefined;
  finding: Finding | undefined;
  cursor: number;
}

/** The givens and nothing else. */
export function bare(givens: number[]): Scene {
  const looks = givens.map((value): Look => ({ value, source: "given", marks: [], removed: [] }));
  return { looks, outlined: [] };
}

/** Later layers go over earlier ones. */
export function compose(sources: Sources): Scene {
  const { doc, survey, finding } = sources;
  const scene = bare(doc.puzzle.givens);
  for (const [cell, look] of scene.looks.entries()) {
    if (look.value === 0) Object.assign(look, { value: doc.entries[cell], source: "entry" });
    if (doc.showsCandidates) look.marks = survey?.candidates[cell] ?? [];
  }
  if (!doc.showsCandidates)
    for (const [cell, value] of doc.notes) scene.looks[cell]?.marks.push(value);
  if (finding?.kind === "solution") showSolution(scene, finding.values);
  else for (const { cells } of survey?.conflicts ?? []) paint(scene, cells, { flaw: "clash" });

  if (finding?.kind === "candidates") showCandidates(scene, finding.cells);
  if (finding?.kind === "check" && finding.contradiction)
    showContradiction(scene, finding.contradiction, sources);
  else if (finding?.kind === "hint") showHint(scene, finding.hint, sources);
  else if (finding?.kind === "check" || finding?.kind === "solution") {
    const [one = [], other = one] = finding.verdict?.solutions ?? [];
    const open = [...one.keys()].filter((cell) => one[cell] !== other[cell]);
    paint(scene, open, { shade: "pattern" });
    if (finding.kind === "check") paint(scene, finding.verdict.mistakes, { flaw: "mistake" });
  } else showCursor(scene, sources);
  return scene;
}

function paint({ looks }: Scene, cells: number[], change: Partial<Look>): void {
  for (const cell of cells) Object.assign(looks[cell] ?? {}, change);
}

function holding({ looks }: Scene, value: number | undefined): number[] {
  return value ? [...looks.keys()].filter((cell) => looks[cell]?.value === value) : [];
}

function showCursor(scene: Scene, { layout, cursor }: Sources): void {
  const houses = layout.houses.filter(({ cells }) => cells.includes(cursor));
  for (const { cells } of houses) paint(scene, cells, { shade: "peer" });
  paint(scene, holding(scene, scene.looks[cursor]?.value), { shade: "alike" });
}

function showSolution(scene: Scene, values: number[]): void {
  for (const [cell, value] of values.entries()) {
    if (scene.looks[cell]?.value !== value) paint(scene, [cell], { value, source: "solution" });
  }
}

/** A cell with only one is as good as solved. */
function showCandidates(scene: Scene, candidates: number[][]): void {
  for (const [cell, marks] of candidates.entries()) {
    if (scene.looks[cell]?.source === "given") continue;
    paint(scene, [cell], {
      marks,
      value: marks.length === 1 ? (marks[0] ?? 0) : 0,
      source: "solution",
    });
  }
}

function showContradiction(
  scene: Scene,
  { constraints, givens }: SudokuContradiction,
  { layout }: Sources,
): void {
  const all = layout.drawing.constraints;
  scene.stressed = [...all.keys()].filter((index) => constraints.includes(all[index]?.text ?? ""));
  const places = new Set(scene.stressed.flatMap((index) => all[index]?.cells.map(String) ?? []));
  const cells = layout.positions.flatMap((place, cell) => (places.has(String(place)) ? cell : []));
  paint(scene, cells, { shade: "flawed" });
  paint(scene, givens, { flaw: "clash" });
}

function showHint(scene: Scene, hint: SudokuHint, { survey }: Sources): void {
  if (hint.kind === "mistake") paint(scene, [hint.cell], { flaw: "mistake" });
  if (hint.kind === "step") {
    scene.outlined = hint.houses;
    paint(scene, hint.houses.flat(), { shade: "house" });
    // For a single, the reason is in the cells that hold its value already.
    const pattern = hint.placement ? holding(scene, hint.placement[1]) : hint.cells;
    if (!hint.placement || hint.houses.length > 0) paint(scene, pattern, { shade: "pattern" });
    for (const cell of [...pattern, ...hint.eliminations.map(([own]) => own)]) {
      paint(scene, [cell], { marks: survey?.candidates[cell] ?? [] });
    }
    for (const [cell, value] of hint.eliminations) scene.looks[cell]?.removed.push(value);
  }
  if ("placement" in hint && hint.placement) {
    const [cell, value] = hint.placement;
    paint(scene, [cell], { value, source: "hint", shade: "target" });
  }
}
