// Draws the cells of a board or of a piece, in a box that can be resized.

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { PackingCell, PackingMark, PackingNeed } from "../../wasm/pavane";
import { LARGEST_BOX, LONGEST_SIDE, volume } from "./document";
import { clamped, Grid } from "./Grid";
import { NumberField } from "./NumberField";
import { byAxis, line, ORIGIN, type Place, placesOfBox, same } from "./places";
import { BoardSquares, MarkedSquares, markInWords, squares } from "./Squares";

const AXES = [
  ["Rows", 1],
  ["Columns", 2],
  ["Layers", 0],
] as const;

const NEEDS = { covered: "drawn", optional: "drawn, may stay empty", open: "drawn, kept open" };

interface Props {
  label: string;
  size: Place;
  cells: PackingCell[];
  marks?: PackingMark[] | undefined;
  brush: PackingNeed;
  /** Without a need, the places are rubbed out. A stroke passes all its places so far each time. */
  onPaint: (places: Place[], need: PackingNeed | undefined, stroke?: string) => void;
  onResize: (size: Place) => void;
  /** Whether its dialog starts here. In a field, it would bring up a phone's keyboard. */
  isFirstFocus?: boolean;
  /** More controls. */
  children?: ComponentChildren;
}

interface Stroke {
  name: string;
  places: Place[];
  need: PackingNeed | undefined;
}

export function Painter(props: Props): VNode {
  const {
    label,
    size,
    cells,
    marks = [],
    brush,
    onPaint,
    onResize,
    isFirstFocus,
    children,
  } = props;
  const [pointed, setCursor] = useState(ORIGIN);
  const [cursor, stroke] = [clamped(pointed, size), useRef<Stroke | undefined>(undefined)];
  const needAt = (at: Place) => cells.find((cell) => same(cell.at, at))?.need;
  const [need, everywhere] = [needAt(cursor), placesOfBox(size)];

  // A stroke that starts on what the brush would draw rubs out instead.
  const start = (at: Place) => {
    const need = needAt(at) === brush ? undefined : brush;
    stroke.current = { name: `stroke ${performance.now()}`, places: [at], need };
    setCursor(at);
    onPaint([at], need, stroke.current.name);
  };

  const onMove = (to: Place, event: PointerEvent | KeyboardEvent) => {
    setCursor(to);
    if (!("buttons" in event ? event.buttons === 1 : event.shiftKey)) stroke.current = undefined;
    if (stroke.current === undefined) return;
    const { name, places, need } = stroke.current;
    const from = places.at(-1) ?? to;
    places.push(...(from[0] === to[0] ? line(from, to) : [to]));
    onPaint(places, need, name);
  };

  return (
    <>
      <div class="row fields">
        {AXES.map(([name, axis]) => (
          <NumberField
            key={name}
            label={name}
            value={size[axis]}
            least={1}
            most={Math.min(LONGEST_SIDE, Math.floor((LARGEST_BOX * size[axis]) / volume(size)))}
            onChange={(side) => onResize(byAxis((own) => (own === axis ? side : size[own])))}
          />
        ))}
        <button type="button" onClick={() => onPaint(everywhere, brush)}>
          Fill
        </button>
        <button type="button" onClick={() => onPaint(everywhere, undefined)}>
          Clear
        </button>
      </div>
      {children}
      <Grid
        {...{ label, size, cursor, onMove, isFirstFocus }}
        description={need ? NEEDS[need] + markInWords(marks, cursor) : "blank"}
        takesDrags
        onPress={start}
        onEnter={() => start(cursor)}
        drawLayer={(layer) => (
          <g class="painted">
            <path class="paper" d={squares(placesOfBox([1, size[1], size[2]]))} />
            <BoardSquares board={cells} layer={layer} />
            <MarkedSquares {...{ marks, layer }} />
          </g>
        )}
      />
      <p class="muted">
        Tap or drag to draw; start on a drawn cell to rub out.
        <span class="keys"> By keyboard, Enter starts and Shift with the arrows goes on.</span>
      </p>
    </>
  );
}
