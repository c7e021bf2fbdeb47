// A field for a whole number within bounds.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

interface Props {
  label: string;
  value: number | null;
  least: number;
  most: number;
  onChange: (value: number) => void;
  /** With this, the field may be left empty, for no limit. */
  onClear?: () => void;
}

/** It takes a number once that is entered, since the 1 on the way to 12 would cut a board down. */
export function NumberField({ label, value, least, most, onChange, onClear }: Props): VNode {
  const [remark, setRemark] = useState<string>();
  const take = (input: HTMLInputElement) => {
    if (input.value === "" && onClear) return onClear();
    const typed = input.value === "" ? (value ?? least) : Math.round(input.valueAsNumber);
    const next = Math.max(least, Math.min(typed, most));
    if (next !== typed) setRemark(typed > most ? `at most ${most}` : `at least ${least}`);
    else setRemark(undefined);
    input.value = String(next);
    onChange(next);
  };
  return (
    <label class="field">
      {label}
      <input
        // Left to itself between changes, so that no other update wipes what is being typed.
        ref={(input) => {
          if (input && input !== document.activeElement) input.value = String(value ?? "");
        }}
        type="number"
        inputMode="numeric"
        min={least}
        max={most}
        placeholder={onClear && "no limit"}
        onChange={({ currentTarget }) => take(currentTarget)}
      />
      {remark && <small role="alert">{remark}</small>}
    </label>
  );
}
