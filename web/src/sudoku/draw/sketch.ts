// A constraint on its way: what each pick and drag makes of it, and the edit that it comes to.

import type { SudokuEdit, SudokuLayout } from "../../../wasm/pavane";
import type { Position } from "../outline";
import { cellsFrom, has, isSame, runTo } from "./targets";
import { isFreehand, isOuter, type Tool } from "./tools";

export interface Sketch {
  /** The pill of an arrow, or one copy of a clone, once that is finished. */
  first: Position[];
  cells: Position[];
  /** Whether it has all its cells, so that at most a number is missing. */
  isWhole: boolean;
}

export const BLANK: Sketch = { first: [], cells: [], isWhole: false };

export function whole(cells: Position[]): Sketch {
  return { ...BLANK, cells, isWhole: true };
}

/** Ends the part that is being drawn. */
export function finished(tool: Tool, sketch: Sketch): Sketch {
  const { first, cells } = sketch;
  if (cells.length === 0) return sketch;
  const hasTwoParts = tool.gesture === "pill" || tool.gesture === "clone";
  return hasTwoParts && first.length === 0
    ? { ...BLANK, first: cells }
    : { ...sketch, isWhole: true };
}

export function picked(layout: SudokuLayout, tool: Tool, sketch: Sketch, cell: Position): Sketch {
  const { first, cells } = sketch;
  const [{ gesture }, last, origin] = [tool, cells.at(-1), first[0]];
  if (gesture === "each") return whole([cell]);
  if (!isFreehand(tool)) {
    const all = last && !sketch.isWhole && cellsFrom(layout, gesture, last, cell);
    return all ? whole(all) : { ...BLANK, cells: [cell] };
  }
  if (gesture === "clone" && origin) {
    const [down, across] = [cell[0] - origin[0], cell[1] - origin[1]];
    return { ...whole(first.map(([row, column]) => [row + down, column + across])), first };
  }
  if (isSame(cell, last)) return finished(tool, sketch);
  const isPath = gesture === "line" || gesture === "pill";
  const next =
    !isPath && has(cells, cell)
      ? cells.filter((own) => !isSame(own, cell))
      : [...cells, ...(isPath && last ? runTo(layout, last, cell) : [cell])];
  return { first, cells: next, isWhole: false };
}

/** A drag makes a whole part, unless it adds to cells that were picked. */
export function dragged(
  layout: SudokuLayout,
  tool: Tool,
  sketch: Sketch,
  trail: Position[],
): Sketch {
  const [one, other] = trail;
  if (tool.gesture === "each") return whole(trail);
  if (!isFreehand(tool)) {
    const all = one && other && cellsFrom(layout, tool.gesture, one, other);
    return all ? whole(all) : BLANK;
  }
  const cells = [...sketch.cells];
  for (const cell of trail) {
    const isThere = tool.gesture === "line" ? isSame(cell, cells.at(-1)) : has(cells, cell);
    if (!isThere) cells.push(cell);
  }
  const next = { ...sketch, cells, isWhole: false };
  return sketch.cells.length === 0 ? finished(tool, next) : next;
}

/** The numbers in a text, or `undefined`. A quadruple's are symbols, which need no spaces. */
export function numbersIn(text: string, tool: Tool, symbols: string[]): string[] | undefined {
  const words = text.split(/[\s,]+/).filter(Boolean);
  const known = symbols.map((symbol) => symbol.toLowerCase());
  const values = [...words.join("").toLowerCase()].map((symbol) => known.indexOf(symbol) + 1);
  const areSymbols = tool.gesture === "corner" && symbols.every((symbol) => symbol.length === 1);
  if (areSymbols && values.every(Boolean)) return values.map(String);
  return words.every((word) => /^\d+$/.test(word)) ? words : undefined;
}

/**
 * The edit for a whole sketch. A symbol takes the place of one of its kind, and a dot or a mark that
 * is there already is cleared.
 */
export function editOf(
  layout: SudokuLayout,
  tool: Tool,
  { first, cells }: Sketch,
  numbers: string[],
): Partial<SudokuEdit> {
  const { kind, gesture } = tool;
  const names = (part: Position[]) => part.map(([row, column]) => `r${row + 1}c${column + 1}`);
  const line = (...words: string[]) => [kind, ...numbers, ...words].join(" ");
  if (gesture === "each" && cells.length > 1) return { add: names(cells).map((own) => line(own)) };
  const rest = gesture === "pill" ? cells.filter((cell) => !has(first, cell)) : cells;
  const add = [
    first.length > 0 ? line(...names(first), "/", ...names(rest)) : line(...names(rest)),
  ];
  if (isFreehand(tool)) return { add };

  const key = (part: Position[]) => String(isOuter(tool) ? names(part) : names(part).sort());
  const old = layout.drawing.constraints.filter(
    (own) => own.kind === kind && key(own.cells) === key(cells),
  );
  const isCleared =
    !tool.number?.isAsked && old.some((own) => String(own.numbers) === String(numbers));
  return { add: isCleared ? [] : add, remove: old.map(({ text }) => text) };
}
