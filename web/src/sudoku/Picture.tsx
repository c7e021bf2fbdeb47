// A grid as a picture. `Board` lays over it what the keyboard and a screen reader need.

import { Fragment, type VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { SudokuLayout } from "../../wasm/pavane";
import { Type } from "./Elements";
import { Figures, Symbols } from "./Figures";
import { outline, type Position, squares } from "./outline";
import "./picture.css";
import { positionOf, positionsOf } from "./places";
import type { Look, Scene } from "./scene";

/** With more values than this, marks are too many and too small to draw. */
export const MOST_MARKS_DRAWN = 25;

/** Room for the outer wall, as a share of the side. */
const WALL = 0.005;

/** The room around a grid, in cells: for its wall, and for the clues outside it. */
export function marginOf({ side, drawing }: SudokuLayout, least = 0): number {
  return WALL * side + Math.max(drawing.margin, least);
}

interface Props {
  layout: SudokuLayout;
  symbols: string[];
  scene: Scene;
  cursor?: number;
  margin?: number;
}

export function Picture({
  layout,
  symbols,
  scene,
  cursor,
  margin = marginOf(layout),
}: Props): VNode {
  const { side, positions, rules } = layout;
  const { stressed } = scene;
  const { under, over } = useMemo(
    () => ({
      under: <Figures layout={layout} stressed={stressed} />,
      over: <Symbols layout={layout} stressed={stressed} />,
    }),
    [layout, String(stressed)],
  );
  const ground = useMemo(() => squares(positions), [positions]);
  const shades = scene.looks.map(({ flaw, shade }) => (flaw ? "flawed" : shade));
  const shaded = (shade: string) => squares(positions.filter((_, cell) => shades[cell] === shade));
  const hasSums = rules.includes("killer");
  const [row, column] = positionOf(layout, cursor ?? 0);
  const isWritten = ({ value, marks, flaw }: Look) => value > 0 || marks.length > 0 || flaw;
  return (
    <svg
      class="sudoku-picture"
      viewBox={`${-margin} ${-margin} ${side + 2 * margin} ${side + 2 * margin}`}
      aria-hidden="true"
    >
      <path class="ground" d={ground} />
      <g>
        {[...new Set(shades)].map(
          (shade) => shade && <path key={shade} class={shade} d={shaded(shade)} />,
        )}
      </g>
      {under}
      <path
        class="outlined"
        d={scene.outlined.map((cells) => outline(positionsOf(layout, cells))).join("")}
      />
      {cursor !== undefined && (
        <rect class="cursor" x={column} y={row} width={1} height={1} rx={0.05} />
      )}
      {over}
      <g>
        {scene.looks.map(
          (look, cell) =>
            isWritten(look) && (
              <Cell key={cell} at={positionOf(layout, cell)} {...{ look, symbols, hasSums }} />
            ),
        )}
      </g>
    </svg>
  );
}

interface CellProps {
  at: Position;
  look: Look;
  symbols: string[];
  hasSums: boolean;
}

function Cell({ at: [row, column], look, symbols, hasSums }: CellProps): VNode {
  const { value, source, flaw, shade } = look;
  const isWide = symbols.some((symbol) => symbol.length > 1);
  return (
    <g transform={`translate(${column} ${row})`}>
      {shade === "pattern" && (
        <rect class="ring" x={0.06} y={0.06} width={0.88} height={0.88} rx={0.14} />
      )}
      {source === "hint" && <circle class="placed" cx={0.5} cy={0.5} r={0.39} />}
      {value > 0 ? (
        <Type
          x={0.5}
          y={hasSums ? 0.54 : 0.5}
          size={isWide || hasSums ? 0.52 : 0.6}
          class={flaw ? `${source} wrong` : source}
        >
          {symbols[value - 1]}
        </Type>
      ) : (
        symbols.length <= MOST_MARKS_DRAWN && <Marks {...{ look, symbols, hasSums }} />
      )}
      {flaw === "clash" && <path class="flag" d="M.72 0H1v.28z" />}
      {flaw === "mistake" && <path class="slash" d="M.2 .8L.8 .2" />}
    </g>
  );
}

/** Each value has its own place in the cell, clear of any cage. */
function Marks({ look: { marks, removed }, symbols, hasSums }: Omit<CellProps, "at">): VNode {
  const abreast = Math.ceil(Math.sqrt(symbols.length));
  const rows = Math.ceil(symbols.length / abreast);
  const [left, top, bottom] = hasSums ? [0.14, 0.28, 0.9] : [0.08, 0.08, 0.92];
  const [width, height] = [(1 - 2 * left) / abreast, (bottom - top) / rows];
  const size = 0.9 * Math.min(width, height, 0.3);
  const drawn = marks.map((value) => {
    const x = left + width * (((value - 1) % abreast) + 0.5);
    const y = top + height * (Math.floor((value - 1) / abreast) + 0.5);
    const [isRemoved, reach] = [removed.includes(value), 0.5 * size];
    return (
      <Fragment key={value}>
        {isRemoved && <circle class="flawed" cx={x} cy={y} r={1.3 * reach} />}
        <Type x={x} y={y} size={size} class={isRemoved ? "mark wrong" : "mark"}>
          {symbols[value - 1]}
        </Type>
        {isRemoved && <path class="slash fine" d={`M${x - reach} ${y + reach}l${size} ${-size}`} />}
      </Fragment>
    );
  });
  return <g>{drawn}</g>;
}
