// The player's buttons, and the keys that do the same.

import type { VNode } from "preact";
import { useWindowEvent } from "../widgets/events";
import { grouped } from "../widgets/words";
import { type Player, SPEEDS } from "./usePlayer";

/** Paths on a square of 16. */
const ICONS = {
  start: "M2 2h2v12H2zM14 2v12L5 8z",
  back: "M10.5 1.5 12 3 7 8l5 5-1.5 1.5L4 8z",
  forward: "M5.5 1.5 4 3l5 5-5 5 1.5 1.5L12 8z",
  play: "M3 1.5v13L14 8z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  solution: "M12 2h2v12h-2zM2 2v12l9-6z",
};

interface Props {
  player: Player;
  /** The position of the next solution, if there is one to come. */
  nextSolution: number | undefined;
  isShown: boolean;
}

export function Controls({ player, nextSolution, isShown }: Props): VNode {
  const { index, last, isPlaying, isFine, goToIndex } = player;
  const skip = () => (nextSolution ? player.goToPosition(nextSolution) : goToIndex(last));
  useKeys(player, isShown);

  // A button that became disabled would drop the keyboard's focus.
  const button = (label: string, icon: keyof typeof ICONS, isIdle: boolean, act: () => void) => (
    <button type="button" aria-label={label} title={label} aria-disabled={isIdle} onClick={act}>
      <Icon name={icon} />
    </button>
  );

  return (
    <div class="controls">
      <div class="row transport">
        {button("Back to the start", "start", index === 0, () => goToIndex(0))}
        {button("Step back", "back", index === 0, () => goToIndex(index - 1))}
        <button type="button" class="primary" onClick={player.togglePlay}>
          <Icon name={isPlaying ? "pause" : "play"} /> {isPlaying ? "Pause" : "Play"}
        </button>
        {button("Step forward", "forward", index === last, () => goToIndex(index + 1))}
        {button(nextSolution ? "Next solution" : "To the end", "solution", index === last, skip)}
      </div>
      <div class="scrubber">
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={`${index} of ${last}`}
          max={last}
          value={index}
          onInput={(event) => goToIndex(event.currentTarget.valueAsNumber)}
        />
        <span class="muted">
          {grouped(index)} / {grouped(last)}
        </span>
      </div>
      <div class="row">
        <select
          aria-label="Size of a step"
          value={isFine ? "link" : "cover"}
          onChange={(event) => player.setIsFine(event.currentTarget.value === "link")}
        >
          <option value="cover">Cover by cover</option>
          <option value="link">Link by link</option>
        </select>
        <select
          aria-label="Speed"
          value={player.speed}
          onChange={(event) => player.setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              Speed {speed}×
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}

function Icon({ name }: { name: keyof typeof ICONS }): VNode {
  return (
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** The left and right arrows step and the space bar plays, wherever they have no other use. */
function useKeys({ index, goToIndex, togglePlay }: Player, isShown: boolean): void {
  useWindowEvent("keydown", (event) => {
    if (!isShown) return;
    const target = event.target as Element;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest("input, dialog, [contenteditable]")) return;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const scrolls = target.scrollWidth > target.clientWidth;
    if (direction && !scrolls) goToIndex(index + direction);
    else if (event.key === " " && !target.closest("button, select")) togglePlay();
    else return;
    event.preventDefault();
  });
}
