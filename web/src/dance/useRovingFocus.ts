// Makes a grid of controls one stop for the Tab key, with the arrow keys moving within it.

import { useState } from "preact/hooks";
import { ARROWS } from "../widgets/events";

interface ControlProps {
  "data-place": string;
  tabIndex: number;
  onFocusIn: () => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

/** Takes how many controls each row has, and gives the attributes for one. They share a `table`. */
export function useRovingFocus(widths: number[]): (row: number, column: number) => ControlProps {
  const [latest, setLatest] = useState<[number, number]>([0, 0]);
  const nearest = (row: number, column: number) => {
    const ownRow = Math.max(Math.min(row, widths.length - 1), 0);
    return `${ownRow} ${Math.max(Math.min(column, (widths[ownRow] ?? 0) - 1), 0)}`;
  };
  return (row, column) => ({
    "data-place": `${row} ${column}`,
    tabIndex: nearest(...latest) === `${row} ${column}` ? 0 : -1,
    onFocusIn: () => setLatest([row, column]),
    onKeyDown: (event) => {
      const arrow = ARROWS[event.key];
      if (arrow === undefined) return;
      event.preventDefault();
      const next = `[data-place="${nearest(row + arrow[0], column + arrow[1])}"]`;
      (event.target as Element).closest("table")?.querySelector<HTMLElement>(next)?.focus();
    },
  });
}
