// Each part's document and its latest versions, kept in the browser between visits.

import { get, set } from "idb-keyval";
import { History, nearest } from "./history";
import { VERSION } from "./link";
import type { Part } from "./part";

/** For the versions on each side of the present one. */
const MOST_CHARACTERS = 1 << 20;

type Stored = Pick<History, "present" | "past" | "future">;

function key(part: Part): string {
  return `pavane/${VERSION}/${part.name}`;
}

/** What was stored, or else the part's first document. A browser may refuse storage altogether. */
export async function load(part: Part): Promise<History> {
  try {
    const stored = await get<Stored>(key(part));
    if (stored !== undefined) {
      const { present, past, future } = stored;
      return new History(part.check(present), past.map(part.check), future.map(part.check));
    }
  } catch (error) {
    console.warn(`The saved work in ${part.title} could not be read:`, error);
  }
  return new History(part.initial);
}

export async function save(part: Part, { present, past, future }: History): Promise<void> {
  const stored: Stored = {
    present,
    past: nearest(past, MOST_CHARACTERS),
    future: nearest(future, MOST_CHARACTERS),
  };
  await set(key(part), stored);
}
