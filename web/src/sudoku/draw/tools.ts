// The tools that draw constraints: how each is pointed with, and what number it takes.

/** What has to be pointed at. */
export type Gesture =
  "line" | "set" | "each" | "pill" | "clone" | "side" | "corner" | "across" | "diagonal" | "erase";

export interface Tool {
  title: string;
  /** Its name in a rule file. */
  kind: string;
  gesture: Gesture;
  /** What its number is called. One that is `asked` for is typed afresh for each clue. */
  number?: { label: string; example: string; isAsked: boolean };
}

const asked = (label: string, example: string) => ({ label, example, isAsked: true });
const usually = (label: string, example: string) => ({ label, example, isAsked: false });

function tool(title: string, gesture: Gesture, more: Partial<Tool> = {}): Tool {
  return { title, gesture, kind: title.toLowerCase().replaceAll(" ", "-"), ...more };
}

export const FIRST_TOOL = tool("Thermometer", "line");

export const TOOLS: Record<string, Tool[]> = {
  Lines: [
    FIRST_TOOL,
    tool("Slow thermometer", "line"),
    tool("Arrow", "line"),
    tool("Arrow from a pill", "pill", { kind: "arrow" }),
    tool("Whisper", "line", { number: usually("Difference", "usual") }),
    ...["Renban", "Palindrome", "Between", "Region sum", "Entropic", "Zipper"].map((title) =>
      tool(title, "line"),
    ),
  ],
  Regions: [
    tool("Cage", "set", { number: asked("Sum", "none") }),
    tool("Extra region", "set"),
    tool("Clone", "clone"),
  ],
  "Between cells": [
    tool("White dot", "side", { number: usually("Difference", "1") }),
    tool("Black dot", "side", { number: usually("Ratio", "2") }),
    tool("X", "side", { kind: "x-mark" }),
    tool("V", "side", { kind: "v-mark" }),
    tool("Quadruple", "corner", { number: asked("Values", "") }),
  ],
  "In a cell": ["Odd", "Even", "Minimum", "Maximum", "Row indexer", "Column indexer"].map((title) =>
    tool(title, "each"),
  ),
  "Outside the grid": [
    tool("Little killer", "diagonal", { number: asked("Sum", "") }),
    tool("Sandwich", "across", { number: asked("Sum", "") }),
    tool("X-sum", "across", { number: asked("Sum", "") }),
    tool("Skyscraper", "across", { number: asked("Count", "") }),
  ],
  Removing: [tool("Eraser", "erase")],
};

/** Pairs of kinds that cannot both hold in one place. */
export const OPPOSITES = [
  ["odd", "even"],
  ["minimum", "maximum"],
  ["x-mark", "v-mark"],
];

export function isOuter({ gesture }: Tool): boolean {
  return gesture === "across" || gesture === "diagonal";
}

/** Whether it takes as many cells as the setter likes. */
export function isFreehand({ gesture }: Tool): boolean {
  return ["line", "set", "pill", "clone"].includes(gesture);
}

const OR_PICK = "or pick them one by one and the last one twice.";

/** What to do, and for a tool of two parts, what to do after the first. */
export const ADVICE: Record<Gesture, [string, string?]> = {
  line: [`Drag through the cells from its start, ${OR_PICK}`],
  set: [`Drag through the cells, ${OR_PICK}`],
  each: ["Pick a cell to mark it, and again to clear it."],
  pill: [`Drag through the cells of the pill, ${OR_PICK}`, "Now draw the arrow that leaves it."],
  clone: [
    `Drag through the cells of one copy, ${OR_PICK}`,
    "Now pick where its first cell goes, or drag through the other copy in the same order.",
  ],
  side: ["Pick the side between two cells, or both cells. Do so again to clear it."],
  corner: ["Pick the corner, or two cells that touch across it."],
  across: ["Pick a place outside the grid, or the first two cells from there."],
  diagonal: ["Pick one of the small arrows, or the first two cells of the diagonal."],
  erase: ["Pick what you want to remove."],
};
