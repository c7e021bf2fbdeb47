// Where each header, node and link of the lists is drawn.
//
// The lists are circular. So that no link has to cross the picture, each header is drawn again at
// the foot of its list, and the root again at the far end of the ring.

import type { Dance } from "../../../wasm/pavane";
import { hasColours } from "../names";
import type { Member, Table } from "../replay";

export interface Point {
  x: number;
  y: number;
}

export type Direction = "before" | "after";

const ROOMY = {
  column: 62,
  row: 42,
  radius: 8,
  headerWidth: 38,
  /** How far an unlinked node steps aside. */
  aside: 21,
  /** Below this scale the picture cannot be read, so it scrolls instead of shrinking. */
  leastScale: 0.52,
};

const COMPACT = { column: 50, row: 31, radius: 6, headerWidth: 34, aside: 16, leastScale: 0.76 };

/** With more items or options than this, the picture is compact. */
const MOST_ROOMY = 10;

export const HEADER_HEIGHT = 38;
export const FOOT_HEIGHT = 16;
export const RING_Y = 92;

/** How far a covered header rises. */
const LIFT = 40;

/** From the middle of a list to each of its two lanes of links. */
const LANE = 3.5;

export class Geometry {
  readonly sizes: typeof ROOMY;
  readonly width: number;
  readonly height: number;
  readonly footY: number;
  /** The root, the primary items, the root again and the secondary items. */
  private readonly columns: Member[];

  constructor(private readonly dance: Dance) {
    const { items, options, matrix } = dance;
    const secondary = items.filter((item) => matrix.items[item]?.secondary);
    this.columns = [null, ...items.filter((item) => !secondary.includes(item)), null, ...secondary];
    this.sizes = Math.max(items.length, options.length) > MOST_ROOMY ? COMPACT : ROOMY;
    // A colour is written to the right of its node.
    const margin = this.sizes.column * (hasColours(matrix) ? 1.1 : 0.65);
    this.width = this.columnX(this.columns.length - 1) + margin;
    this.footY = this.rowY(options.length);
    this.height = this.footY + FOOT_HEIGHT;
  }

  private columnX(index: number): number {
    return this.sizes.headerWidth / 2 + 2 + index * this.sizes.column;
  }

  private rowY(index: number): number {
    return RING_Y + HEADER_HEIGHT / 2 + (index + 0.85) * this.sizes.row;
  }

  x(item: Member): number {
    return this.columnX(this.columns.indexOf(item));
  }

  y(option: number): number {
    return this.rowY(this.dance.options.indexOf(option));
  }

  get farRootX(): number {
    return this.columnX(this.columns.lastIndexOf(null));
  }

  header({ headers }: Table, item: Member): Point {
    return { x: this.x(item), y: RING_Y - (headers.get(item)?.isOut ? LIFT : 0) };
  }

  node({ lists }: Table, item: number, option: number): Point {
    const isOut = lists.get(item)?.nodes.get(option)?.isOut;
    return { x: this.x(item) + (isOut ? this.sizes.aside : 0), y: this.y(option) };
  }

  /** The path that leads from the foot of a list round to its header. */
  wrap(table: Table, item: number): string {
    const { x, y } = this.header(table, item);
    const left = x - this.sizes.headerWidth / 2;
    return `M${left + 3} ${this.footY}q-6 0 -6 -10V${y + HEADER_HEIGHT}q0 -12 8 -17`;
  }

  /** The path of a link up or down a list. */
  listLink(table: Table, item: number, from: Member, direction: Direction): string {
    const links = table.lists.get(item)?.nodes.get(from);
    const sign = direction === "after" ? 1 : -1;
    /** Where a link meets a member: on its lower side (1) or on its upper (-1). */
    const edge = (member: Member, side: number): Point => {
      const top = this.header(table, item);
      if (member === null && side > 0) return { x: top.x, y: top.y + HEADER_HEIGHT / 2 };
      if (member === null) return { x: top.x, y: this.footY - FOOT_HEIGHT / 2 };
      const { x, y } = this.node(table, item, member);
      return { x, y: y + side * this.sizes.radius };
    };
    const [start, end] = [edge(from, sign), edge(links?.[direction] ?? null, -sign)];
    if (!links?.isOut) return line(moved(start, -sign * LANE, 0), moved(end, -sign * LANE, 0));

    // A kept link swings wide of any nodes that have stepped aside between its ends.
    const drop = end.y - start.y;
    const swing = Math.abs(drop) > this.sizes.row * 1.2 ? this.sizes.radius * 2.2 : 0;
    const target = moved(end, this.sizes.radius * 0.9, sign * 2);
    const bends = [moved(start, swing, drop * 0.35), { x: start.x + swing, y: end.y - drop * 0.3 }];
    return curve(start, ...bends, target);
  }

  /** The path of a link left or right along the ring. */
  ringLink(table: Table, from: Member, direction: Direction): string {
    const links = table.headers.get(from);
    const sign = direction === "after" ? 1 : -1;
    /** Where a link meets a header: on its right side (1) or on its left (-1). */
    const edge = (member: Member, side: number): Point => {
      const isFarRoot = member === null && side < 0;
      const centre = isFarRoot ? { x: this.farRootX, y: RING_Y } : this.header(table, member);
      return moved(centre, (side * this.sizes.headerWidth) / 2, 0);
    };
    const [start, end] = [edge(from, sign), edge(links?.[direction] ?? null, -sign)];
    if (!links?.isOut) return line(moved(start, 0, -sign * LANE), moved(end, 0, -sign * LANE));

    // A kept link arches over any covered headers between its ends.
    const reach = end.x - start.x;
    const arch = Math.abs(reach) > this.sizes.column ? HEADER_HEIGHT : 0;
    const target = moved(end, 0, -HEADER_HEIGHT / 3);
    const bend = (share: number) => moved(start, reach * share, -arch - 4);
    return curve(moved(start, 0, -4), bend(arch ? 0.1 : 0.5), bend(arch ? 0.85 : 0.6), target);
  }
}

function moved({ x, y }: Point, right: number, down: number): Point {
  return { x: x + right, y: y + down };
}

/** A straight link is a curve too, so that any link can glide into any other. */
function line(start: Point, end: Point): string {
  const along = (share: number) =>
    moved(start, (end.x - start.x) * share, (end.y - start.y) * share);
  return curve(start, along(1 / 3), along(2 / 3), end);
}

function curve(...points: Point[]): string {
  const [start, ...rest] = points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
  return `M${start} C${rest.join(" ")}`;
}
