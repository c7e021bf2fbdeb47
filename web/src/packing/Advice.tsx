// What the page says while no question has been asked.

import type { VNode } from "preact";
import { faultText, Notice } from "../widgets/Notice";
import type { Puzzle } from "./document";
import type { Hand } from "./useHand";
import type { Standing } from "./useStanding";
import { Reason } from "./Verdict";

/** What is plainly wrong with a puzzle, if anything. */
export function troubleOf({ fault, obstacle }: Standing): VNode | undefined {
  if (fault) return <Notice kind="warning">{faultText(fault)}</Notice>;
  return (
    obstacle && (
      <Notice kind="warning">
        <b>No solution</b>
        <Reason reason={obstacle} />
      </Notice>
    )
  );
}

interface Props {
  puzzle: Puzzle;
  standing: Standing;
  hand: Hand;
}

export function Advice({ puzzle, standing, hand }: Props): VNode {
  if (standing.isPacked) {
    return (
      <Notice kind="good">
        <b>Solved.</b> The placed pieces pack the board.
      </Notice>
    );
  }
  return troubleOf(standing) ?? <p class="muted">{instruction(puzzle, hand)}</p>;
}

function instruction(puzzle: Puzzle, { name, isStuck }: Hand): string {
  if (isStuck) return `There is no room for ${name}, however it is turned.`;
  if (name !== undefined) {
    return matchMedia("(hover: none)").matches
      ? `Tap or drag on the board to move ${name}, and tap it to put it down.`
      : `Point at the board and click, or use the arrow keys and Enter, to put ${name} down.`;
  }
  if (puzzle.placed.length > 0) return "Pick another piece, or one on the board to take it back.";
  return puzzle.board.some(({ label }) => label)
    ? "Pick a piece to place it. Pick a labelled cell to keep it open, or to close it again."
    : "Pick a piece to place it yourself, or ask the solver.";
}
