// A menu of ready puzzles.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "./Dialog";

interface Props<T> {
  /** By their titles. */
  examples: Record<string, T>;
  onPick: (example: T) => void;
}

/** A list of buttons rather than a `select`, whose arrow keys would load each puzzle in turn. */
export function Examples<T>({ examples, onPick }: Props<T>): VNode {
  const [isOpen, setIsOpen] = useState(false);
  const pick = (example: T) => () => {
    setIsOpen(false);
    onPick(example);
  };
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => setIsOpen(true)}>
        Examples…
      </button>
      {isOpen && (
        <Dialog title="Examples" onClose={() => setIsOpen(false)}>
          <div class="examples">
            {Object.entries(examples).map(([title, example]) => (
              <button key={title} type="button" onClick={pick(example)}>
                {title}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
