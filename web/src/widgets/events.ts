// Keys, pastes and drops, which a part takes wherever the focus is.

import { useLayoutEffect } from "preact/hooks";

/** How far each arrow key goes, in rows and columns. */
export const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Listens on the window, always with the handler of the latest render. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  handler: (event: WindowEventMap[Type]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, handler);
    return () => removeEventListener(type, handler);
  });
}
