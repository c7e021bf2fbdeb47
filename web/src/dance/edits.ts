// Changes to a matrix. Each makes a new one.

import type { DanceEntry, DanceMatrix } from "../../wasm/pavane";

export function toggleEntry(matrix: DanceMatrix, option: number, item: number): DanceMatrix {
  const entries = matrix.options[option] ?? [];
  const others = entries.filter((entry) => entry.item !== item);
  const toggled = others.length < entries.length ? others : [...others, { item }].sort(byItem);
  return { ...matrix, options: matrix.options.with(option, toggled) };
}

function byItem(one: DanceEntry, other: DanceEntry): number {
  return one.item - other.item;
}

/** The item loses any bounds and colours, which belong to one kind each. */
export function toggleSecondary({ items, options }: DanceMatrix, item: number): DanceMatrix {
  return {
    items: items.map((own, index) => {
      if (index !== item) return own;
      return own.secondary ? { name: own.name } : { name: own.name, secondary: true };
    }),
    options: options.map((entries) => entries.map((own) => (own.item === item ? { item } : own))),
  };
}

export function addOption(matrix: DanceMatrix): DanceMatrix {
  return { ...matrix, options: [...matrix.options, []] };
}

export function removeOption(matrix: DanceMatrix, option: number): DanceMatrix {
  return { ...matrix, options: matrix.options.toSpliced(option, 1) };
}

const NAMES = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** There are more letters than a matrix may have items. */
export function addItem(matrix: DanceMatrix): DanceMatrix {
  const name = NAMES.find((letter) => matrix.items.every((item) => item.name !== letter));
  return name === undefined ? matrix : { ...matrix, items: [...matrix.items, { name }] };
}

export function removeItem({ items, options }: DanceMatrix, item: number): DanceMatrix {
  const renumber = (entry: DanceEntry): DanceEntry[] => {
    if (entry.item === item) return [];
    return [entry.item > item ? { ...entry, item: entry.item - 1 } : entry];
  };
  return {
    items: items.toSpliced(item, 1),
    options: options.map((entries) => entries.flatMap(renumber)),
  };
}
