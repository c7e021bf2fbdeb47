// Changes to a puzzle. Each takes back the placed pieces that it would leave in a wrong place.

import type { PackingNeed, PackingPiece, PackingPlacement } from "../../wasm/pavane";
import type { Puzzle } from "./document";
import { isWithin, key, type Place, placesOfBox } from "./places";

/** Gives some places a need, or without one makes holes of them. */
export function paint(puzzle: Puzzle, places: Place[], need: PackingNeed | undefined): Puzzle {
  const cells = new Map(puzzle.board.map((cell) => [key(cell.at), cell]));
  for (const at of places) {
    if (need === undefined) cells.delete(key(at));
    // A file draws a cell that may stay empty as `?`, which leaves no room for a label.
    else if (need === "optional") cells.set(key(at), { at, need });
    else cells.set(key(at), { ...cells.get(key(at)), at, need });
  }
  const board = placesOfBox(puzzle.size).flatMap((at) => cells.get(key(at)) ?? []);
  const placed = puzzle.placed.filter((own) => own.cells.every((at) => cells.has(key(at))));
  return { ...puzzle, board, placed };
}

/** The places that a larger box adds become cells. */
export function resize(puzzle: Puzzle, size: Place): Puzzle {
  const board = puzzle.board.filter(({ at }) => isWithin(at, size));
  const added = placesOfBox(size).filter((at) => !isWithin(at, puzzle.size));
  return paint({ ...puzzle, size, board }, added, "covered");
}

/** Only the copies of pieces that are unchanged stay on the board. */
export function withPieces(puzzle: Puzzle, pieces: PackingPiece[]): Puzzle {
  const before = new Set(puzzle.pieces.map((piece) => JSON.stringify(piece)));
  const unchanged = pieces.filter((piece) => before.has(JSON.stringify(piece)));
  const names = new Set(unchanged.map((piece) => piece.name));
  return { ...puzzle, pieces, placed: puzzle.placed.filter((own) => names.has(own.name)) };
}

export function put(puzzle: Puzzle, placement: PackingPlacement): Puzzle {
  return { ...puzzle, placed: [...puzzle.placed, placement] };
}

export function takeBack(puzzle: Puzzle, placements = puzzle.placed): Puzzle {
  return { ...puzzle, placed: puzzle.placed.filter((own) => !placements.includes(own)) };
}
