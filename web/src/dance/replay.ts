// The links as they stand after some of the engine's steps. Nothing is decided here: each step says
// which links change, and to what.

import type { Dance, DanceStep } from "../../wasm/pavane";

/** An option in an item's list, or an item in the ring of open items. `null` is the header or root. */
export type Member = number | null;

export interface Links {
  /** Up, or left. */
  before: Member;
  /** Down, or right. */
  after: Member;
  /** Whether its neighbours skip it. */
  isOut: boolean;
}

export type Ring = Map<Member, Links>;

export interface List {
  nodes: Ring;
  size: number;
  colour?: string;
}

export interface Table {
  headers: Ring;
  /** By item. */
  lists: Map<number, List>;
  hidden: Set<number>;
  chosen: number[];
  solutions: number[][];
}

export function replay(dance: Dance, position: number): Table {
  const table = firstTable(dance);
  for (const step of dance.steps.slice(0, position)) apply(table, step);
  return table;
}

function firstTable({ matrix, items, options }: Dance): Table {
  const holders = new Map(items.map((item) => [item, [] as number[]]));
  for (const option of options) {
    for (const { item } of matrix.options[option] ?? []) holders.get(item)?.push(option);
  }
  const headers = ringOf(items.filter((item) => !matrix.items[item]?.secondary));
  for (const item of items) {
    if (!headers.has(item)) headers.set(item, { before: item, after: item, isOut: false });
  }
  const lists = new Map(
    [...holders].map(([item, own]) => [item, { nodes: ringOf(own), size: own.length }]),
  );
  return { headers, lists, hidden: new Set(), chosen: [], solutions: [] };
}

function ringOf(members: number[]): Ring {
  const all = [null, ...members];
  const links = (index: number): Links => ({
    before: all.at(index - 1) ?? null,
    after: all[index + 1] ?? null,
    isOut: false,
  });
  return new Map(all.map((member, index) => [member, links(index)]));
}

function apply(table: Table, step: DanceStep): void {
  const list = ("item" in step ? table.lists.get(step.item) : undefined) as List;
  switch (step.step) {
    case "cover":
    case "uncover":
      move(table.headers, step.item, {
        before: step.left,
        after: step.right,
        isOut: step.step === "cover",
      });
      break;
    case "unlink":
    case "relink":
      move(list.nodes, step.option, {
        before: step.above,
        after: step.below,
        isOut: step.step === "unlink",
      });
      list.size = step.size;
      break;
    case "hide":
      table.hidden.add(step.option);
      break;
    case "unhide":
      table.hidden.delete(step.option);
      break;
    case "try":
      table.chosen.push(step.option);
      break;
    case "undo":
      table.chosen.pop();
      break;
    case "purify":
    case "unpurify":
      list.colour = step.step === "purify" ? step.colour : undefined;
      break;
    case "solution":
      table.solutions.push(step.options);
      break;
  }
}

/** Takes a member out of its ring, or puts it back. */
function move(ring: Ring, member: number, links: Links): void {
  const { before, after, isOut } = links;
  ring.set(member, links);
  (ring.get(before) as Links).after = isOut ? after : member;
  (ring.get(after) as Links).before = isOut ? before : member;
}

/** The primary items that are not covered. */
export function openItems({ headers }: Table): number[] {
  const open = [...headers].filter(([item, { isOut, after }]) => !isOut && after !== item);
  return open.flatMap(([item]) => item ?? []);
}
