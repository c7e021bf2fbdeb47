// What items and options are called on the page.

import type { Dance, DanceItem, DanceMatrix, DanceSudoku } from "../../wasm/pavane";

/** In characters. A name may be of any length, and a sentence has room for this much of it. */
const LONGEST_NAME = 24;

/** The upper bound of an item that has none. */
const UNBOUNDED = 2 ** 32 - 1;

export function clipped(name: string, length: number = LONGEST_NAME): string {
  const characters = [...name.slice(0, 2 * length + 1)];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : name;
}

export function itemName({ matrix }: Dance, item: number): string {
  return clipped(matrix.items[item]?.name ?? "");
}

/** "2", "1–3", "1+". */
export function boundsText([low, high]: NonNullable<DanceItem["bounds"]>): string {
  if (high === UNBOUNDED) return `${low}+`;
  return low === high ? String(low) : `${low}–${high}`;
}

export function hasColours({ options }: DanceMatrix): boolean {
  return options.some((option) => option.some((entry) => entry.colour !== undefined));
}

/** A digit, from 1, in a cell, from 0. */
export interface Placement {
  cell: number;
  digit: number;
}

export function placementOf({ cells }: DanceSudoku, option: number): Placement {
  const cell = cells.findIndex((options) => options.includes(option));
  return { cell, digit: (cells[cell]?.indexOf(option) ?? 0) + 1 };
}

/** A cell's item has the cell's own number. */
export function optionLabel(dance: Dance, option: number): string {
  if (!dance.sudoku) return String(option + 1);
  const { cell, digit } = placementOf(dance.sudoku, option);
  return `${itemName(dance, cell)}=${digit}`;
}

/** What a Sudoku's item says, from its name: `r1c2`, `r1#5`, `c2#5` or `b1#5`. */
export function sudokuFact(name: string): string {
  const houses: Record<string, string> = { r: "row", c: "column", b: "box" };
  const [, house = "", number, digit] = /^(\w)(\d)#(\d)$/.exec(name) ?? [];
  if (digit === undefined) return `cell ${name} is filled`;
  return `${houses[house]} ${number} has ${digit === "8" ? "an" : "a"} ${digit}`;
}

/** The four kinds of a Sudoku's items, in the order of the matrix. Each has one for every cell. */
export const BLOCKS = ["Cells", "Rows", "Columns", "Boxes"];
