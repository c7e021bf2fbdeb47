// One layer of a board or of a piece as SVG, in units of a cell.

import type { VNode } from "preact";
import type { PackingCell, PackingMark } from "../../wasm/pavane";
import { css, type Figure } from "./figures";
import { centre, key, nearest, type Place, plus, same } from "./places";

/** The step to each neighbour in a layer, and the side of the square that faces it. */
const SIDES: [Place, string][] = [
  [[0, -1, 0], "h1"],
  [[0, 0, -1], "v1"],
  [[0, 1, 0], "m0 1h1"],
  [[0, 0, 1], "m1 0v1"],
];

export function squares(places: Place[]): string {
  return places.map(([, row, column]) => `M${column} ${row}h1v1h-1z`).join("");
}

function outline(places: Place[]): string {
  const inside = new Set(places.map(key));
  const walls = places.flatMap((at) => {
    const outer = SIDES.filter(([step]) => !inside.has(key(plus(at, step))));
    return outer.map(([, side]) => `M${at[2]} ${at[1]}${side}`);
  });
  return walls.join("");
}

function Word({ at, text }: { at: Place; text: string }): VNode {
  return (
    <text
      class="word"
      x={at[2] + 0.5}
      y={at[1] + 0.5}
      font-size={Math.min(0.48, 1.15 / text.length)}
    >
      {text}
    </text>
  );
}

export function BoardSquares({ board, layer }: { board: PackingCell[]; layer: number }): VNode {
  const cells = board.filter(({ at }) => at[0] === layer);
  const wordOf = ({ label, need }: PackingCell) => label ?? (need === "optional" ? "?" : "");
  return (
    <g class="board">
      {(["covered", "optional", "open"] as const).map((need) => {
        const own = cells.filter((cell) => cell.need === need);
        const places = own.map(({ at }) => at);
        return (
          <g key={need} class={need}>
            <path class="squares" d={squares(places)} />
            {need === "open" && <path class="outline" d={outline(places)} />}
            {own.filter(wordOf).map((cell) => (
              <Word key={key(cell.at)} at={cell.at} text={wordOf(cell)} />
            ))}
          </g>
        );
      })}
      <path class="outline" d={outline(cells.map(({ at }) => at))} />
    </g>
  );
}

/** The marks that the reason for no solution refers to. */
export function MarkedSquares({ marks, layer }: { marks: PackingMark[]; layer: number }): VNode {
  const own = marks.filter(({ at }) => at[0] === layer);
  const shaded = own.filter(({ text }) => !text.startsWith("-"));
  return (
    <g class="marks">
      <path class="squares" d={squares(shaded.map(({ at }) => at))} />
      {own.map(({ at, text }) => (
        <Word key={key(at)} {...{ at, text }} />
      ))}
    </g>
  );
}

/** For a screen reader: what follows the description of a cell. */
export function markInWords(marks: PackingMark[], place: Place): string {
  const mark = marks.find(({ at }) => same(at, place));
  return mark ? `, marked ${mark.text}` : "";
}

interface FigureProps {
  figure: Figure;
  layer: number;
  /** Which of its cells bear its name. */
  named: "none" | "one" | "all";
}

export function FigureSquares({ figure, layer, named }: FigureProps): VNode | null {
  const cells = figure.cells.filter((at) => at[0] === layer);
  const middle = nearest(cells, centre(cells));
  if (middle === undefined) return null;
  return (
    <g class={`figure ${figure.look ?? "placed"}`} style={{ "--colour": css(figure.colour) }}>
      <path class="squares" d={squares(cells)} />
      <path class="outline" d={outline(cells)} />
      {{ none: [], one: [middle], all: cells }[named].map((at) => (
        <Word key={key(at)} at={at} text={figure.look === "misfit" ? "✕" : figure.name} />
      ))}
    </g>
  );
}
