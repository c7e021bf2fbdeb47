// Places on a board, as a layer, a row and a column from 0. Layer 0 is the bottom of a solid.

export type Place = [number, number, number];

export const ORIGIN: Place = [0, 0, 0];

export function byAxis(along: (axis: 0 | 1 | 2) => number): Place {
  return [along(0), along(1), along(2)];
}

export function plus(one: Place, other: Place, times = 1): Place {
  return byAxis((axis) => one[axis] + times * other[axis]);
}

export function minus(one: Place, other: Place): Place {
  return plus(one, other, -1);
}

export function distance(one: Place, other: Place): number {
  return Math.hypot(...minus(one, other));
}

export function same(one: Place, other: Place): boolean {
  return one[0] === other[0] && one[1] === other[1] && one[2] === other[2];
}

export function holds(places: Place[], place: Place): boolean {
  return places.some((own) => same(own, place));
}

/** For a `Set` or a `Map`. */
export function key(place: Place): string {
  return place.join();
}

export function isWithin(place: Place, size: Place): boolean {
  return minus(size, place).every((room) => room > 0) && place.every((along) => along >= 0);
}

/** Every place in a box, in reading order. */
export function placesOfBox([layers, rows, columns]: Place): Place[] {
  return Array.from({ length: layers * rows * columns }, (_, index) => [
    Math.floor(index / columns / rows),
    Math.floor(index / columns) % rows,
    index % columns,
  ]);
}

/** The sides of the box that reaches from the origin to hold some places. */
export function extent(places: Place[]): Place {
  return byAxis((axis) => places.reduce((side, place) => Math.max(side, place[axis] + 1), 1));
}

/** The first corner of the box around some places. */
export function corner(places: Place[]): Place {
  return byAxis((axis) => Math.min(...places.map((place) => place[axis])));
}

export function centre(places: Place[]): Place {
  return places.reduce((sum, place) => plus(sum, place, 1 / places.length), ORIGIN);
}

export function nearest(places: Place[], target: Place): Place | undefined {
  const nearer = (best: Place | undefined, place: Place) =>
    best && distance(best, target) <= distance(place, target) ? best : place;
  return places.reduce(nearer, undefined);
}

/** The places on a straight line, without its start. */
export function line(from: Place, to: Place): Place[] {
  const span = minus(to, from);
  const steps = Math.max(...span.map(Math.abs));
  return Array.from({ length: steps }, (_, step) =>
    byAxis((axis) => Math.round(from[axis] + (span[axis] * (step + 1)) / steps)),
  );
}

export function inWords([layer, row, column]: Place, size: Place): string {
  return `${size[0] > 1 ? `layer ${layer + 1}, ` : ""}row ${row + 1}, column ${column + 1}`;
}
