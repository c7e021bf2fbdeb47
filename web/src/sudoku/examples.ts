// The ready puzzles, as text for the reader. `pavane sudoku generate` made those written here.

import draft from "../../../examples/draft.sudoku?raw";
import jigsaw from "../../../examples/jigsaw.sudoku?raw";
import killer from "../../../examples/killer.sudoku?raw";
import type { SudokuPuzzle } from "../../wasm/pavane";

const MEDIUM = "...8......6.215.8...8.345...71....96.39...14.42....85...732.4...8.759.3......6...";

/** What a visitor sees first. */
export const FIRST: SudokuPuzzle = {
  grid: `${".".repeat(MEDIUM.length)}\n`,
  symbols: [..."123456789"],
  givens: [...MEDIUM].map((cell) => Number(cell) || 0),
  excluded: [],
};

export const EXAMPLES: Record<string, string> = {
  Easy: "235..918...1...5..76.....4.1..7.326...36.84...921.4..7.2.....58..7...9...582..613",
  Medium: MEDIUM,
  Hard: ".....143.7......96...6..578..3.57.....5...8.....48.7..148..2...96......1.371.....",
  Expert: "...5...62..5482..........3..182.....7.41.36.8.....572..3..........7283..98...1...",
  "Beyond the hints’ techniques":
    "...4..19..6..1.5.....8....3.1....4..7..598..1..3....8.8....9.....1.2..6..92..5...",
  "6×6, for a start": "3........3421..4.32.3..6536........5",
  "16×16, in letters":
    ".OL..D.M..J..NK.D.I..HBPF.GK....KGH.J.A..B..LI.C..EFKIC.....B.H.GK....H..PF..DLN.DJHP..F..N..CG.F.B..A..K.L.H.JPO.C.M....H.....AJ.....P....N.A.ECH.B.K.E..I..L.O.NO..J..B..GKHF.EFK..ON..L....PJ.B.J.....FOLDK..I.AO..F..J.P.GNL....ON.KGMB..J.I.LN..P..H.A..OE.",
  "Killer with diagonals": killer,
  "7×7 jigsaw": jigsaw,
  Windoku: `rules windoku
.463......8.7..3..72..........1...................8..........41..9..3.7......562.`,
  "Anti-knight": `rules anti-knight
9.......7.6..8.......4.9....3......57.......45......7....9.6.......1..4.1.......8`,
  Samurai: `rules samurai
..81..4.7   .53724.9.
.2..38.51   47.9...2.
.....9.6.   ...3...4.
....8..36   ..8.4.9..
..6..1.95   .6...9.8.
1..365...   ..1.....2
.5...431..........739
....1......4........4
8...2...9.15..7.9..5.
      7..2..5..
      82.....16
      ..5..6..8
.9..7.2..57.4...9...5
6........6......3....
472..........532...8.
9.....3..   ...852..7
.3.5...7.   27.1..8..
..4.3.8..   91..6....
.6...2...   .2.9.....
.1...3.49   14.57..2.
.4.16973.   3.9..65..`,
  "A setter’s draft, with lines and dots": draft,
  "Too few givens, to count": MEDIUM.slice(0, 54).padEnd(MEDIUM.length, "."),
};
