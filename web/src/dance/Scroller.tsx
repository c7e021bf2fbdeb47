// A box for a picture that may be larger than it. It keeps the part that is lit in view.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** The lit part may come this near to an edge, as a share of the box, before the box scrolls. */
const EDGE = 0.12;

interface Props {
  label: string;
  /** It scrolls only when this changes, so that the viewer can look around in between. */
  moment: unknown;
  children: ComponentChildren;
}

export function Scroller({ label, moment, children }: Props): VNode {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    const lit = ref.current?.querySelector(".followed")?.getBoundingClientRect();
    const box = ref.current?.getBoundingClientRect();
    if (lit === undefined || box === undefined) return;
    ref.current?.scrollBy(
      distance(lit.left + lit.width / 2 - box.left, box.width),
      distance(lit.top + lit.height / 2 - box.top, box.height),
    );
  }, [moment]);
  return (
    <section
      ref={ref}
      class="scroller"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      // After a click, the arrow keys are to step, not to scroll.
      onPointerUp={() => ref.current?.blur()}
    >
      {children}
    </section>
  );
}

/** How far to scroll along one axis: to the middle, or not at all. */
function distance(place: number, length: number): number {
  return place < EDGE * length || place > (1 - EDGE) * length ? place - length / 2 : 0;
}
