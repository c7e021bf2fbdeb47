// One row of a Sudoku's matrix, in its four blocks.

import type { ComponentChildren, VNode } from "preact";
import type { Dance } from "../../../wasm/pavane";
import { BLOCKS, itemName, optionLabel, sudokuFact } from "../names";

interface Props {
  dance: Dance;
  option: number;
  /** What can be done with the option. */
  children: ComponentChildren;
}

export function MatrixRow({ dance, option, children }: Props): VNode {
  const { items, options } = dance.matrix;
  const length = items.length / BLOCKS.length;
  return (
    <div class="card stack matrix-row">
      <p role="status">
        <strong>{optionLabel(dance, option)}</strong> is option {option + 1} of {options.length}.
        Its row of the matrix has {items.length} columns, with a 1 in just four:
      </p>
      <ol>
        {options[option]?.map(({ item }) => {
          const block = Math.floor(item / length);
          const name = itemName(dance, item);
          return (
            <li key={block} style={{ "--length": length, "--place": item % length }}>
              <span class="muted">
                {BLOCKS[block]}, {block * length + 1}–{(block + 1) * length}
              </span>
              <span class="strip" />
              <span>
                <strong>{item + 1}</strong>: {sudokuFact(name)}
              </span>
            </li>
          );
        })}
      </ol>
      <div class="row heading">
        <p class="muted">Point at a small digit in the grid, or pick a cell and then a digit.</p>
        {children}
      </div>
    </div>
  );
}
