// The lesson in words.

import type { VNode } from "preact";

export function Lesson(): VNode {
  return (
    <article class="lesson">
      <div>
        <h3>1. The problem</h3>
        <p>
          Each column of the matrix is an <dfn>item</dfn>, and each row is an <dfn>option</dfn> that
          holds some of them. A solution is a set of options that holds every item exactly once.
          Sudoku, tilings and timetables can all be put this way.
        </p>
      </div>
      <div>
        <h3>2. The lists</h3>
        <p>
          Only the 1s are stored, as <dfn>nodes</dfn>. Each item’s nodes form a circular list,
          linked up and down, through a <dfn>header</dfn> that shows the list’s size. The headers of
          the items that are still open form a ring, linked left and right, through the root. An
          option’s nodes lie side by side in memory, so they need no links.
        </p>
      </div>
      <div>
        <h3>3. The search</h3>
        <p>
          Some option must hold each open item, so choose the item with the fewest and try them in
          turn. To <dfn>cover</dfn> an item is to take it off the ring, and to take its options out
          of all their other lists. Trying an option covers all of its items, which removes every
          option that clashes with it. An open item with an empty list is a dead end. An empty ring
          is a solution.
        </p>
      </div>
      <div>
        <h3>4. The dance</h3>
        <p>
          A node leaves its list when its two neighbours point past it. Nothing touches the node’s
          own links, drawn dashed, so they still say where it belongs, and two assignments put it
          back. That works only if the list is just as the node left it, so everything returns in
          the reverse order. The search needs no copies and no log. Go “link by link” through a
          cover and its uncover to see it, and point at any removed node to pick out its links.
        </p>
      </div>
      <div>
        <h3>5. Going further</h3>
        <p>
          A <dfn>secondary</dfn> item may be held once or not at all, so it is never on the ring.
          Options may share one if they give it the same <dfn>colour</dfn>. To <dfn>purify</dfn> it
          is to hide the options that disagree; the nodes that agree can do no more harm, and stay
          linked. An item with <dfn>bounds</dfn> takes several options, and is covered only when it
          is full. There is an example of each.
        </p>
      </div>
      <div>
        <h3>6. Sudoku</h3>
        <p>
          A finished 9×9 grid makes 324 facts true: each cell is filled, and each row, column and
          box has each digit. Those are the items. Writing a digit in a cell is one of 729 options,
          and settles one fact of each kind. An item of size 1 is what players call a single.
        </p>
      </div>
    </article>
  );
}
