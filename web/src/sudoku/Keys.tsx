// The list of what the keyboard does.

import type { VNode } from "preact";

const KEYS: [string, string][] = [
  ["Arrows", "Move; Home and End go to the first and last cell"],
  ["Digits, letters", "Write. Givens move on as you type, so a whole puzzle is one line"],
  ["Delete, 0, space", "Erase"],
  ["Shift + digit", "Write a note, or strike out a candidate while those are shown"],
  ["Enter", "Change between entries and notes. With givens, go to the next row"],
  ["Space, Enter", "In Draw: pick the cell at the cursor, and finish the constraint"],
  ["Backspace, Escape", "In Draw: take back the last cell, or all of them"],
  ["Delete", "In Draw: remove a constraint from the cell at the cursor"],
  ["Ctrl + V", "Open the puzzle on the clipboard. You can drop a file here too"],
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
];

export function Keys(): VNode {
  return (
    <details class="sudoku-keys muted">
      <summary>Keyboard, pasting and dropping</summary>
      <dl>
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
