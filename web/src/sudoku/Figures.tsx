// The lines of a grid and the figures of its rules. Each kind of house has its way to be drawn.

import type { VNode } from "preact";
import type { SudokuHouse, SudokuLayout } from "../../wasm/pavane";
import { outline, type Position, squares } from "./outline";
import { positionsOf } from "./places";

/** How far inside its cells the outline of a cage runs. */
const INSET = 0.08;

/** The height of a sum, and the width of each of its digits. */
const SUM = { height: 0.24, digit: 0.135 };

/** Text is set at this size and scaled down, as browsers round small sizes. */
const TYPE_SIZE = 100;

interface TypeProps {
  /** The centre. */
  x: number;
  y: number;
  size: number;
  class: string;
  children: string | number | undefined;
}

export function Type({ x, y, size, ...rest }: TypeProps): VNode {
  const transform = `translate(${x} ${y}) scale(${size / TYPE_SIZE})`;
  return <text transform={transform} font-size={TYPE_SIZE} y={0.35 * TYPE_SIZE} {...rest} />;
}

export function housesOf(layout: SudokuLayout, kind: SudokuHouse["kind"]): SudokuHouse[] {
  return layout.houses.filter((house) => house.kind === kind);
}

export function Figures({ layout }: { layout: SudokuLayout }): VNode {
  const drawn = (kind: SudokuHouse["kind"], path: (cells: Position[]) => string) =>
    housesOf(layout, kind)
      .map(({ cells }) => path(positionsOf(layout, cells)))
      .join("");
  const [boxes, regions] = [drawn("box", outline), drawn("region", outline)];
  return (
    <g>
      <path class="window" d={drawn("window", squares)} />
      <path class="diagonal" d={drawn("diagonal", diagonal)} />
      {regions && <path class="second-wall" d={boxes} />}
      <path class="thin" d={squares(layout.positions)} />
      <Cages layout={layout} />
      <path class="wall" d={regions || boxes} />
    </g>
  );
}

/** From the outer corner of the first cell to that of the last. */
function diagonal(cells: Position[]): string {
  const [[top, first] = [0, 0], [bottom, last] = [0, 0]] = [cells[0], cells.at(-1)];
  const rises = Number(first > last);
  return `M${first + rises} ${top}L${last + 1 - rises} ${bottom + 1}`;
}

/** A cage that overlaps an earlier one runs further in, and has its sum at the other end. */
function Cages({ layout }: { layout: SudokuLayout }): VNode {
  const taken = new Set<number>();
  const cages = housesOf(layout, "cage");
  const figures = cages.map(({ name, cells, sum }) => {
    const overlaps = cells.some((cell) => taken.has(cell));
    for (const cell of cells) taken.add(cell);
    const positions = positionsOf(layout, cells);
    const [row, column] = positions.at(overlaps ? -1 : 0) ?? [0, 0];
    const [width, way] = [SUM.digit * String(sum).length + 0.05, overlaps ? 1 : -1];
    const x = column + 0.5 + way * (0.46 - width / 2);
    const y = row + 0.5 + way * (0.46 - SUM.height / 2);
    return (
      <g key={name}>
        <path class="cage" d={outline(positions, overlaps ? 2 * INSET : INSET)} />
        {sum !== null && (
          <>
            <rect x={x - width / 2} y={y - SUM.height / 2} width={width} height={SUM.height} />
            <Type x={x} y={y} size={0.9 * SUM.height} class="sum">
              {sum}
            </Type>
          </>
        )}
      </g>
    );
  });
  return <g class="cages">{figures}</g>;
}
