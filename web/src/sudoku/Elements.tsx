// The pictures of constraints, which the solver describes as lines, areas and text.

import type { VNode } from "preact";
import type { SudokuElement } from "../../wasm/pavane";
import "./inks.css";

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

interface Props {
  elements: SudokuElement[];
  /** The numbers of the constraints to pick out, by fading the others. */
  stressed?: number[] | undefined;
}

export function Elements({ elements, stressed }: Props): VNode {
  const isFaded = ({ owner }: SudokuElement) => stressed?.includes(owner) === false;
  const faded = elements.filter(isFaded);
  // They fade as one, or else a white dot would show the black disc that makes its rim.
  return (
    <g class="elements">
      {faded.length > 0 && <g class="faded">{faded.map(drawn)}</g>}
      {elements.filter((own) => !isFaded(own)).map(drawn)}
    </g>
  );
}

function drawn({ ink, form }: SudokuElement, key: number): VNode {
  const name = `ink-${ink}`;
  if (form.kind === "area") return <path key={key} class={`filled ${name}`} d={form.path} />;
  if (form.kind === "text") {
    return (
      <Type key={key} x={form.x} y={form.y} size={form.size} class={`filled ${name}`}>
        {form.text}
      </Type>
    );
  }
  return (
    <path
      key={key}
      class={`stroked ${name}`}
      d={form.path}
      stroke-width={form.width}
      stroke-linecap={form.dash ? "butt" : "round"}
      stroke-dasharray={form.dash ?? undefined}
    />
  );
}
