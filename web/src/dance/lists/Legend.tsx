// The key to the picture of the lists. It also defines the arrowheads that the picture uses.

import type { VNode } from "preact";

const LINKS = [
  ["link", "a link"],
  ["link lit", "just changed"],
  ["link kept lit", "kept by a removed node"],
  ["wrap", "wraps round"],
];

const NODES = [
  ["node", "a node in its list"],
  ["node out", "unlinked"],
];

export function Legend(): VNode {
  return (
    <div>
      <svg class="definitions" aria-hidden="true">
        {["plain", "lit", "kept"].map((kind) => (
          <marker
            key={kind}
            id={`arrow-${kind}`}
            markerUnits="userSpaceOnUse"
            markerWidth={7}
            markerHeight={7}
            refX={6}
            refY={3.5}
            orient="auto"
          >
            <path d="M0 .3 7 3.5 0 6.7z" />
          </marker>
        ))}
      </svg>
      <ul class="legend muted">
        {LINKS.map(([kind, meaning]) => (
          <li key={kind}>
            <svg viewBox="0 0 30 10" aria-hidden="true">
              <path class={kind} d="M1 5H28" />
            </svg>
            {meaning}
          </li>
        ))}
        {NODES.map(([kind, meaning]) => (
          <li key={kind}>
            <svg viewBox="0 0 30 12" aria-hidden="true">
              <circle class={kind} cx={23} cy={6} r={5} />
            </svg>
            {meaning}
          </li>
        ))}
        <li class="covered">
          <svg viewBox="0 0 30 12" aria-hidden="true">
            <rect class="header" x={1} y={1} width={14} height={10} rx={2} />
            <circle class="node" cx={23} cy={6} r={5} />
          </svg>
          a covered item, and its nodes
        </li>
      </ul>
    </div>
  );
}
