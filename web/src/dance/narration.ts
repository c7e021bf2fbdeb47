// A plain sentence or two for each moment of the search.

import type { Dance } from "../../wasm/pavane";
import { counted, listed } from "../widgets/words";
import type { Moment, Step } from "./moves";
import { boundsText, clipped, itemName, optionLabel, sudokuFact } from "./names";
import type { Member } from "./replay";

/** A sentence names this many options, and only counts more. */
const MOST_NAMED = 6;

export function opening({ items, options, sudoku }: Dance): string {
  const left = `${counted(items.length, "item")} and ${counted(options.length, "option")}`;
  const start = sudoku
    ? `With the givens taken, there remain ${left}: the small digits in the grid.`
    : "Each dot is a 1 of the matrix, and each box heads a column’s list and shows its size.";
  return `${start} Press Play, or step with the arrows.`;
}

export function closing({ isCutShort }: Dance, solutions: number): string {
  const found = solutions === 0 ? "no solution" : counted(solutions, "solution");
  if (isCutShort) return `The page follows the search no further. So far it has found ${found}.`;
  return `The search is over, with ${found}, and every link is as it began.`;
}

export function narrate(dance: Dance, moment: Moment): string {
  const { step, move, isWholeMove } = moment;
  const name = "item" in step ? itemName(dance, step.item) : "";
  const option = "option" in step ? `option ${optionLabel(dance, step.option)}` : "";
  const moved = moment.steps.flatMap((own) =>
    own.step === "hide" || own.step === "unhide" ? [own.option] : [],
  );
  const them = optionsText(dance, moved);
  const hasMoved = moved.length > 0;

  switch (step.step) {
    case "choose":
      return choice(dance, step);
    case "dead-end":
      return `A dead end: ${name} can no longer be satisfied. Go back, and undo the last choice.`;
    case "cover": {
      const cover = move.isOfChosenItem
        ? `Cover ${name}`
        : `Cover ${explained(dance, step.item)}, which this option also holds`;
      const ring =
        step.left === step.item
          ? "It is secondary, so it was never in the ring"
          : `It leaves the ring, but still points to ${neighbours(dance, step)}`;
      if (!isWholeMove) return `${cover}. ${ring}.`;
      if (!hasMoved) return `${cover}. Its list is empty, so no option has to go.`;
      return `${cover}. Take ${them} out of every other list.`;
    }
    case "uncover": {
      const ring =
        step.left === step.item
          ? "it is free again"
          : `the links that it kept lead it back into the ring`;
      return `Uncover ${name}: ${hasMoved ? `put back ${them}, and then ` : ""}${ring}.`;
    }
    case "hide":
      return `Hide ${option}. It stays in the list of ${name}, and leaves any others, node by node.`;
    case "unhide":
      return `Bring back ${option}, found in the list of ${name}. Its nodes return in reverse order.`;
    case "unlink":
      return `Unlink ${option} from ${name}, whose size falls to ${step.size}. The list skips the node, but the node still points ${upAndDown(dance, step)}.`;
    case "relink":
      return `Relink ${option} into ${name}, whose size rises to ${step.size}. The node still points ${upAndDown(dance, step)}, so it knows its place.`;
    case "try": {
      const items = dance.matrix.options[step.option]?.map(({ item }) => itemName(dance, item));
      const holds = items && items.length <= MOST_NAMED ? `, which holds ${listed(items)}` : "";
      return `Try ${option}${holds}.${hasMoved ? " It leaves all of its lists." : ""}`;
    }
    case "undo":
      return `Take back ${option}. The next steps undo what it did, last first.`;
    case "purify": {
      const others = hasMoved ? `Hide ${them}, for not agreeing.` : "No other option disagrees.";
      const next = isWholeMove
        ? others
        : "The options that agree may stay, and any others must go.";
      return `Give ${name} the colour ${clipped(step.colour)}. ${next}`;
    }
    case "unpurify":
      return `Take the colour ${clipped(step.colour)} from ${name}${hasMoved ? `, and put back ${them}` : ""}.`;
    case "skip":
      return `Item ${name} needs no more options, so try giving it none.`;
    case "exclude":
      return `Now search on without ${option}, which stays out of its lists.`;
    case "restore":
      return `The search has been with ${option} and without it, so put it back in its lists.`;
    case "solution": {
      if (dance.sudoku) return "No item is open, so the grid is full: a solution!";
      const labels = listed(step.options.map((own) => optionLabel(dance, own)));
      const options = ["no option at all", `option ${labels}`][step.options.length];
      return `No item is open, so this is a solution: ${options ?? `options ${labels}`}.`;
    }
  }
}

function choice(dance: Dance, { item, size }: Step<"choose">): string {
  const choose = `Choose ${explained(dance, item)}`;
  const bounds = dance.matrix.items[item]?.bounds;
  if (bounds) {
    return `${choose}, which takes ${boundsText(bounds)} in all and has ${counted(size, "option")} left.`;
  }
  if (size === 0) return `${choose}. It has no option left.`;
  if (size === 1) return `${choose}. It has just one option left, so there is nothing to guess.`;
  return `${choose}. It has ${size} options, and no open item leaves fewer ways to go on.`;
}

/** An item's name, with its meaning if it is a Sudoku's. */
function explained(dance: Dance, item: number): string {
  const name = itemName(dance, item);
  return dance.sudoku ? `${name} (“${sudokuFact(name)}”)` : name;
}

function optionsText(dance: Dance, options: number[]): string {
  if (options.length > MOST_NAMED) return `${options.length} options`;
  const labels = listed(options.map((option) => optionLabel(dance, option)));
  return `${options.length === 1 ? "option" : "options"} ${labels}`;
}

function neighbours(dance: Dance, { left, right }: Step<"cover" | "uncover">): string {
  const name = (item: Member) => (item === null ? "the root" : itemName(dance, item));
  return left === right ? `${name(left)} on both sides` : `${name(left)} and ${name(right)}`;
}

function upAndDown(dance: Dance, { above, below }: Step<"unlink" | "relink">): string {
  const name = (own: Member) => (own === null ? "the header" : `option ${optionLabel(dance, own)}`);
  return above === below
    ? `both ways to ${name(above)}`
    : `up to ${name(above)} and down to ${name(below)}`;
}
