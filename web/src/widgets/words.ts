// Numbers and times as people read them.

/** A whole number of any size, with commas. */
export function grouped(number: string | number): string {
  return BigInt(number).toLocaleString("en");
}

/** "1 solution", "2,339 solutions". */
export function counted(number: string | number, noun: string): string {
  return `${grouped(number)} ${noun}${String(number) === "1" ? "" : "s"}`;
}

/** "a", "a and b", "a, b and c". */
export function listed(words: string[]): string {
  return new Intl.ListFormat("en-GB").format(words);
}

const UNITS = [
  ["year", 365 * 86400],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function duration(seconds: number): string {
  const unit = UNITS.find(([, length]) => seconds >= 2 * length);
  if (unit) return counted(Math.round(seconds / unit[1]), unit[0]);
  return `${seconds.toFixed(seconds < 1 ? 2 : seconds < 10 ? 1 : 0)} s`;
}

/** In characters. A message may quote a name, and a name may be as long as a file. */
const LONGEST_MESSAGE = 2000;

/** One of the solver's messages, with a capital and a full stop, and of bounded length. */
export function sentence(message: string): string {
  const text = message.charAt(0).toUpperCase() + message.slice(1, LONGEST_MESSAGE);
  if (message.length > LONGEST_MESSAGE) return `${text}…`;
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
