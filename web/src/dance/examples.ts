// Problems to start from.

import type { DanceMatrix } from "../../wasm/pavane";
import type { Doc } from "./document";

/** Each item is a letter. */
function matrix(primary: string, secondary: string, ...options: string[]): DanceMatrix {
  const names = primary + secondary;
  return {
    items: [...names].map((name) =>
      primary.includes(name) ? { name } : { name, secondary: true },
    ),
    options: options.map((option) => [...option].map((name) => ({ item: names.indexOf(name) }))),
  };
}

const QUEENS = `| A queen in each rank (r) and file (f), and at most one on each diagonal (u, d).
r1 r2 r3 r4 f1 f2 f3 f4 | u2 u3 u4 u5 u6 d2 d3 d4 d5 d6
r1 f1 d4
r1 f2 u2 d3
r1 f3 u3 d2
r1 f4 u4
r2 f1 u2 d5
r2 f2 u3 d4
r2 f3 u4 d3
r2 f4 u5 d2
r3 f1 u3 d6
r3 f2 u4 d5
r3 f3 u5 d4
r3 f4 u6 d3
r4 f1 u4
r4 f2 u5 d6
r4 f3 u6 d5
r4 f4 d4
`;

const COLOURS = `| Three friends each pick a plan. They must agree on the day and on the place.
ann bob cy | day place
ann day:sat place:park
ann day:sun place:zoo
bob day:sat
bob day:sun place:park
cy day:sun
cy day:sat place:park
cy place:zoo
`;

const BOUNDS = `| Each of three cooks takes one job. The soup needs two of them, and the pie one or two.
2|soup 1:2|pie ann bob cy
ann soup
ann pie
bob soup
bob pie
cy soup
cy soup pie
`;

function rows(size: number, cells: string): string {
  return cells.replace(new RegExp(`.{${size}}`, "g"), "$&\n");
}

export const INITIAL: Doc = {
  view: "matrix",
  matrix: matrix("abcdefg", "", "ce", "adg", "bcf", "adf", "bg", "deg"),
  sudoku: rows(4, "4.12.1.33...1.3."),
};

const problem = (matrix: Doc["matrix"]) => ({ view: "matrix", matrix }) as const;
const sudoku = (sudoku: string) => ({ view: "sudoku", sudoku }) as const;

export const EXAMPLES: Record<string, Partial<Doc>> = {
  "Knuth’s seven items": problem(INITIAL.matrix),
  "The smallest: four items": problem(matrix("abcd", "", "ab", "ac", "bd", "bcd")),
  "No solution: pair off five in a ring": problem(
    matrix("abcde", "", "ab", "bc", "cd", "de", "ae"),
  ),
  "Many solutions: split four things": problem(
    matrix("abcd", "", "a", "b", "c", "d", "ab", "bc", "cd", "abc", "bcd"),
  ),
  "A secondary item": problem(matrix("abc", "x", "ax", "ab", "bx", "bc", "cx", "c")),
  "Four queens": problem(QUEENS),
  "Colours: agree on an outing": problem(COLOURS),
  "Bounds: share out the cooking": problem(BOUNDS),
  "Sudoku, 4×4": sudoku(INITIAL.sudoku),
  "Sudoku, 4×4, with several solutions": sudoku(rows(4, "12..34....2...4.")),
  "Sudoku, 9×9, nearly done": sudoku(
    rows(9, "3548761299.64253.7287.91645491268573623.598148..1432967.251493..48...76..39.87452"),
  ),
  "Sudoku, 9×9, which needs guesses": sudoku(
    rows(9, "....862..98..47....6.....7.......73.4..3.1..5.17.......4.....9....69..58..685...."),
  ),
};
