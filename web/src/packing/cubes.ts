// Unit cubes on a canvas, in parallel projection. The far ones are painted first.

import { css, type Figure, INK } from "./figures";
import { byAxis, centre, key, minus, type Place, plus } from "./places";

/** In radians: about the upright axis, and then towards the viewer. */
export interface Angle {
  yaw: number;
  pitch: number;
}

export const FIRST_ANGLE: Angle = { yaw: 0.5, pitch: 0.62 };

export interface Scene {
  size: Place;
  /** Drawn as the far walls of a glass box. */
  board: Place[];
  figures: Figure[];
  angle: Angle;
  /** How far the pieces are moved apart, as a share of their distance from the middle. */
  spread: number;
  /** A thumbnail fills its canvas and has no names. Any other scene has room to turn. */
  isThumbnail: boolean;
}

/** With more cubes, names are too small to read and too slow to draw. */
const MOST_NAMED_CUBES = 600;

/** A face that is turned further aside than this cosine has no room for a name. */
const LEAST_FACING = 0.3;

/** A piece that does not fit overlaps others, which show through it. */
const MISFIT_OPACITY = 0.35;

/** A piece that is not put down yet is paler: it has this much less shadow. */
const PALLOR = 0.6;

const [UP, FORWARD, RIGHT]: [Place, Place, Place] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

const scaled = (place: Place, factor: number): Place => byAxis((axis) => factor * place[axis]);

/** The six faces: where each looks, and the steps across its four edges, in order. */
const FACES = [
  [UP, FORWARD, RIGHT] as const,
  [FORWARD, RIGHT, UP] as const,
  [RIGHT, UP, FORWARD] as const,
].flatMap(([normal, one, other]) =>
  [1, -1].map((sign) => ({
    normal: scaled(normal, sign),
    edges: [one, other, scaled(one, -1), scaled(other, -1)],
  })),
);

type Face = (typeof FACES)[number];

/** A direction as the viewer sees it: to the right, upwards, and towards the viewer. */
function seen([up, forward, right]: Place, { yaw, pitch }: Angle): Place {
  const near = right * Math.sin(yaw) + forward * Math.cos(yaw);
  return [
    right * Math.cos(yaw) - forward * Math.sin(yaw),
    up * Math.cos(pitch) - near * Math.sin(pitch),
    near * Math.cos(pitch) + up * Math.sin(pitch),
  ];
}

/** The side of a cube in pixels. */
function scaleOf({ width, height }: HTMLCanvasElement, scene: Scene): number {
  const { size, angle, spread } = scene;
  if (!scene.isThumbnail)
    return Math.min(width, height) / Math.hypot(...size) / (1 + 0.55 * spread);
  const sides = [scaled(UP, size[0]), scaled(FORWARD, size[1]), scaled(RIGHT, size[2])];
  const span = byAxis((axis) =>
    sides.reduce((sum, own) => sum + Math.abs(seen(own, angle)[axis]), 0),
  );
  return 0.95 * Math.min(width / Math.max(span[0], 3), height / Math.max(span[1], 3));
}

class Painter {
  readonly scale: number;
  readonly middle: Place;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly scene: Scene,
  ) {
    this.scale = scaleOf(context.canvas, scene);
    this.middle = byAxis((axis) => (scene.size[axis] - 1) / 2);
  }

  point(place: Place): [number, number] {
    const [right, up] = seen(minus(place, this.middle), this.scene.angle);
    const { width, height } = this.context.canvas;
    return [width / 2 + right * this.scale, height / 2 - up * this.scale];
  }

  facing(face: Face): number {
    return seen(face.normal, this.scene.angle)[2];
  }

  /** Fills a face of the cube at a place, and draws its edges, each thick or thin. */
  face(at: Place, { normal, edges }: Face, isThick: (edge: Place) => boolean): void {
    const { context } = this;
    const corners = edges.map((edge, index) => {
      const previous = edges.at(index - 1) as Place;
      return this.point(plus(at, plus(normal, plus(edge, previous)), 0.5));
    });
    context.beginPath();
    for (const corner of corners) context.lineTo(...corner);
    context.fill();
    edges.forEach((edge, index) => {
      context.lineWidth = isThick(edge) ? Math.max(2, this.scale / 36) : 0.5;
      context.beginPath();
      for (const end of [index, index + 1])
        context.lineTo(...(corners[end % 4] as [number, number]));
      context.stroke();
    });
  }

  walls(): void {
    const inside = new Set(this.scene.board.map(key));
    Object.assign(this.context, { fillStyle: "#8882", strokeStyle: "#888" });
    for (const face of FACES.filter((own) => this.facing(own) < 0)) {
      for (const at of this.scene.board) {
        if (inside.has(key(plus(at, face.normal)))) continue;
        this.face(at, face, (edge) => !inside.has(key(plus(at, edge))));
      }
    }
  }

  figures(): void {
    const { context, scene } = this;
    const cubes = scene.figures.flatMap((figure) => {
      const own = new Set(figure.cells.map(key));
      const offset = scaled(minus(centre(figure.cells), this.middle), scene.spread);
      return figure.cells.map((cell) => {
        const at = plus(cell, offset);
        return { figure, own, cell, at, depth: seen(at, scene.angle)[2] };
      });
    });
    const packed = scene.spread > 0 ? [] : cubes.filter(({ figure }) => !figure.look);
    const opaque = new Set(packed.map(({ cell }) => key(cell)));
    const hasNames = !scene.isThumbnail && cubes.length <= MOST_NAMED_CUBES;
    const faces = FACES.filter((face) => this.facing(face) > 0);
    context.strokeStyle = INK;
    for (const { figure, own, cell, at } of cubes.sort((a, b) => a.depth - b.depth)) {
      context.globalAlpha = figure.look === "misfit" ? MISFIT_OPACITY : 1;
      context.setLineDash(figure.look ? [this.scale / 10, this.scale / 10] : []);
      for (const face of faces) {
        const front = plus(cell, face.normal);
        if (own.has(key(front)) || opaque.has(key(front))) continue;
        const [right, up] = seen(face.normal, scene.angle);
        // The light comes from the upper left.
        const shadow = Math.max(0, 0.45 + 0.35 * right - 0.5 * up);
        context.fillStyle = css(figure.colour, figure.look ? shadow - PALLOR : shadow);
        const goesOn = (edge: Place) =>
          own.has(key(plus(cell, edge))) && !own.has(key(plus(front, edge)));
        this.face(at, face, (edge) => !goesOn(edge));
        if (hasNames && this.facing(face) > LEAST_FACING) this.name(figure.name, at, face);
      }
    }
  }

  name(name: string, at: Place, face: Face): void {
    const size = this.scale * Math.min(0.3, (0.5 + 0.5 * this.facing(face)) / name.length);
    Object.assign(this.context, { fillStyle: INK, font: `600 ${size}px system-ui, sans-serif` });
    this.context.fillText(name, ...this.point(plus(at, face.normal, 0.5)));
  }
}

export function drawScene(canvas: HTMLCanvasElement | null, scene: Scene): void {
  const context = canvas?.getContext("2d");
  if (!context) return;
  context.reset();
  Object.assign(context, { lineCap: "round", textAlign: "center", textBaseline: "middle" });
  const painter = new Painter(context, scene);
  if (scene.spread === 0) painter.walls();
  painter.figures();
}
