// The headers, nodes and links that a moment has touched.

import type { Moment } from "../moves";
import type { Member } from "../replay";
import type { Direction } from "./geometry";

/** An item's list, or the ring of open items. */
type Within = number | "ring";

export interface Place {
  within: Within;
  member: number;
}

export class Spotlight {
  /** The item and the option that the moment is about, if any. */
  readonly item: number | undefined;
  readonly option: number | undefined;
  private readonly lit = new Set<string>();

  /** A removed node that the pointer is on has the light to itself. */
  constructor(moment: Moment | undefined, hovered: Place | undefined) {
    const main = moment?.step;
    this.item = main && "item" in main ? main.item : undefined;
    this.option = main && "option" in main ? main.option : undefined;
    if (hovered) {
      this.lit.add(`${hovered.within} ${hovered.member}`);
      return;
    }
    for (const step of moment?.steps ?? []) {
      if (step.step === "cover" || step.step === "uncover") {
        this.add("ring", step.item, step.left, step.right);
      } else if (step.step === "unlink" || step.step === "relink") {
        this.add(step.item, step.option, step.above, step.below);
      }
    }
  }

  private add(within: Within, member: number, before: Member, after: Member): void {
    this.lit.add(`${within} ${member}`);
    this.lit.add(`${within} ${before} after`).add(`${within} ${after} before`);
  }

  isLit(within: Within, member: Member): boolean {
    return this.lit.has(`${within} ${member}`);
  }

  hasChanged(within: Within, from: Member, direction: Direction): boolean {
    return this.lit.has(`${within} ${from} ${direction}`);
  }
}
