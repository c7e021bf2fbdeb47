// The border of a set of cells as an SVG path, on a grid whose cells are one unit wide.

/** A row and a column. */
export type Position = [number, number];

/** Up, right, down and left. */
const SIDES: Position[] = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

/** The border, running `inset` inside the cells. */
export function outline(cells: Position[], inset = 0): string {
  const inside = new Set(cells.map(String));
  const edges = cells.flatMap(([row, column]) => {
    const has = (down: number, across: number) => inside.has(`${row + down},${column + across}`);
    return SIDES.filter((out) => !has(...out)).map(([down, across]) => {
      const ends = [1, -1].map((way) => {
        const [alongDown, alongAcross] = [way * across, -way * down];
        // An edge ends early at an outer corner, and late at an inner one.
        const isInner = has(down + alongDown, across + alongAcross);
        const reach = 0.5 + (has(alongDown, alongAcross) ? Number(isInner) * inset : -inset);
        const x = column + 0.5 + across * (0.5 - inset) + alongAcross * reach;
        const y = row + 0.5 + down * (0.5 - inset) + alongDown * reach;
        return `${x.toFixed(2)} ${y.toFixed(2)}`;
      });
      return `M${ends.join("L")}`;
    });
  });
  return edges.join("");
}

/** The cells themselves, to fill or to stroke. */
export function squares(cells: Position[]): string {
  return cells.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("");
}
