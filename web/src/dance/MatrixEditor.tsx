// A matrix as a table of buttons.

import type { VNode } from "preact";
import type { DanceMatrix } from "../../wasm/pavane";
import { LIMITS } from "./document";
import * as edits from "./edits";
import { boundsText, clipped } from "./names";
import { useRovingFocus } from "./useRovingFocus";

/** In characters: what fits in a cell. */
const LONGEST_LABEL = 5;

interface Props {
  matrix: DanceMatrix;
  onChange: (matrix: DanceMatrix) => void;
}

export function MatrixEditor({ matrix, onChange }: Props): VNode {
  const { items, options } = matrix;
  const place = useRovingFocus([
    ...options.map(() => items.length + 1),
    items.length,
    items.length,
  ]);
  const names = items.map(({ name }) => clipped(name));

  const cell = (option: number, item: number) => {
    const entry = options[option]?.find((own) => own.item === item);
    const colour = entry?.colour && clipped(entry.colour, LONGEST_LABEL);
    return (
      <td key={item}>
        <button
          type="button"
          aria-label={`Option ${option + 1} holds ${names[item]}${colour ? `: ${colour}` : ""}`}
          aria-pressed={entry !== undefined}
          onClick={() => onChange(edits.toggleEntry(matrix, option, item))}
          data-entry={colour ?? (entry ? 1 : 0)}
          {...place(option, item)}
        />
      </td>
    );
  };

  const remover = (what: string, row: number, column: number, edited: () => DanceMatrix) => (
    <td key={column}>
      <button
        type="button"
        class="remove"
        aria-label={`Remove ${what}`}
        title={`Remove ${what}`}
        onClick={() => onChange(edited())}
        {...place(row, column)}
      >
        ×
      </button>
    </td>
  );

  const adder = (label: string, count: number, edit: (matrix: DanceMatrix) => DanceMatrix) => (
    <button type="button" disabled={count >= LIMITS.side} onClick={() => onChange(edit(matrix))}>
      {label}
    </button>
  );

  return (
    <>
      <div class="matrix">
        <table aria-label="The matrix">
          <thead>
            <tr>
              <td />
              {items.map(({ bounds }, item) => (
                <th key={item} scope="col" title={names[item]}>
                  {clipped(names[item] ?? "", LONGEST_LABEL)}
                  {bounds && <small>{boundsText(bounds)}</small>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {options.map((_, option) => (
              <tr key={option}>
                <th scope="row">{option + 1}</th>
                {items.map((_, item) => cell(option, item))}
                {remover(`option ${option + 1}`, option, items.length, () =>
                  edits.removeOption(matrix, option),
                )}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">
                <abbr title="Secondary">2nd</abbr>
              </th>
              {items.map(({ secondary }, item) => (
                <td key={item}>
                  <input
                    type="checkbox"
                    aria-label={`Item ${names[item]} is secondary`}
                    checked={secondary === true}
                    onChange={() => onChange(edits.toggleSecondary(matrix, item))}
                    {...place(options.length, item)}
                  />
                </td>
              ))}
            </tr>
            <tr>
              <td />
              {names.map((name, item) =>
                remover(`item ${name}`, options.length + 1, item, () =>
                  edits.removeItem(matrix, item),
                ),
              )}
            </tr>
          </tfoot>
        </table>
      </div>
      <div class="row">
        {adder("Add an option", options.length, edits.addOption)}
        {adder("Add an item", items.length, edits.addItem)}
      </div>
      {Math.max(items.length, options.length) >= LIMITS.side && (
        <p class="muted">
          At most {LIMITS.side} items and {LIMITS.side} options can be drawn.
        </p>
      )}
    </>
  );
}
