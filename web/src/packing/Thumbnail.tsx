// A small picture of one piece.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { drawScene, FIRST_ANGLE } from "./cubes";
import type { Puzzle } from "./document";
import { colourOf, type Figure } from "./figures";
import { extent, type Place } from "./places";
import { FigureSquares } from "./Squares";

/** The side of a solid's canvas, in pixels. */
const CANVAS_SIDE = 160;

/** In cells. Pieces up to this long are all drawn to one scale. */
const LEAST_SIDE = 4;

interface Props {
  puzzle: Puzzle;
  name: string;
  cells: Place[];
}

export function Thumbnail({ puzzle, name, cells }: Props): VNode {
  const figure = { name, cells, colour: colourOf(puzzle, name) };
  const [layers, rows, columns] = extent(cells);
  if (layers > 1 || puzzle.size[0] > 1) return <Cubes figure={figure} />;
  const side = Math.max(rows, columns, LEAST_SIDE) + 0.2;
  const box = [(columns - side) / 2, (rows - side) / 2, side, side];
  return (
    <svg class="thumbnail" aria-hidden="true" viewBox={box.join(" ")}>
      <FigureSquares figure={figure} layer={0} named="none" />
    </svg>
  );
}

function Cubes({ figure }: { figure: Figure }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const scene = { size: extent(figure.cells), board: [], figures: [figure] };
    drawScene(canvas.current, { ...scene, angle: FIRST_ANGLE, spread: 0, isThumbnail: true });
  }, [figure.cells, figure.colour.join()]);
  return <canvas ref={canvas} class="thumbnail" width={CANVAS_SIDE} height={CANVAS_SIDE} />;
}
