// Editing a puzzle: its board and its pieces.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { PackingNeed } from "../../wasm/pavane";
import { counted } from "../widgets/words";
import { troubleOf } from "./Advice";
import type { Puzzle } from "./document";
import { paint, resize } from "./edits";
import { Painter } from "./Painter";
import { Pieces } from "./Pieces";
import type { Standing } from "./useStanding";

const BRUSHES = [
  ["covered", "Cells to cover"],
  ["optional", "Cells that may stay empty"],
] as const;

interface Props {
  puzzle: Puzzle;
  setPuzzle: (puzzle: Puzzle, gesture?: string) => void;
  standing: Standing;
}

export function Edit({ puzzle, setPuzzle, standing }: Props): VNode {
  const [brush, setBrush] = useState<PackingNeed>("covered");
  return (
    <div class="columns">
      <div class="card stack">
        <h3>Board of {counted(puzzle.board.length, "cell")}</h3>
        <Painter
          label="Cells of the board"
          size={puzzle.size}
          cells={puzzle.board}
          marks={standing.obstacle?.marks}
          brush={brush}
          onPaint={(places, need, stroke) => setPuzzle(paint(puzzle, places, need), stroke)}
          onResize={(size) => setPuzzle(resize(puzzle, size))}
        >
          <fieldset class="row" aria-label="What to draw">
            {BRUSHES.map(([need, words]) => (
              <label key={need} class="choice">
                <input
                  type="radio"
                  name="packing-brush"
                  checked={brush === need}
                  onChange={() => setBrush(need)}
                />
                {words}
              </label>
            ))}
          </fieldset>
        </Painter>
        <div role="status">{troubleOf(standing)}</div>
      </div>
      <Pieces {...{ puzzle, setPuzzle }} />
    </div>
  );
}
