// Strokes on the output, as changes to the list of painted points.
import type { Bounds } from "../../engine/types.ts";
import type { Brush } from "../view.ts";

export type Position = readonly [number, number];
export type Easel = { bounds: Bounds; view: "plane" | "curve" };

/** Distances are shares of the plot's side, so a stroke paints the same at any size. */
const SPACING = { plane: 0.035, curve: 0.015 };
export const ERASER_REACH = 0.05;
const GRAB_REACH = 0.025;

function distance({ bounds }: Easel, [x1 = 0, y1 = 0]: readonly number[], [x2, y2]: Position): number {
  return Math.hypot((x1 - x2) / (bounds.right - bounds.left), (y1 - y2) / (bounds.top - bounds.bottom));
}

/** Keeps a position on the plot and rounds it to finer than a pixel, which keeps links short. */
export function snap({ bounds }: Easel, [x, y]: Position): Position {
  const along = (value: number, low: number, high: number) => {
    const decimals = Math.max(0, Math.ceil(-Math.log10((high - low) / 1000)));
    return Number(Math.min(high, Math.max(low, value)).toFixed(decimals)) + 0;
  };
  return [along(x, bounds.left, bounds.right), along(y, bounds.bottom, bounds.top)];
}

/** One press, drag and release. With no brush it moves the painted point that was pressed. */
export class Stroke {
  private last: Position | undefined;
  private readonly grabbed: number;
  private readonly easel: Easel;
  private readonly brush: Brush | undefined;
  public points: number[][];

  constructor(easel: Easel, brush: Brush | undefined, points: number[][], start: Position) {
    this.easel = easel;
    this.brush = brush;
    this.points = points;
    this.grabbed = points.findLastIndex((point) => distance(easel, point, start) < GRAB_REACH);
    if (brush !== undefined) this.moveTo(start);
  }

  get active(): boolean {
    return this.brush !== undefined || this.grabbed >= 0;
  }

  moveTo(position: Position): void {
    const { easel, brush, points } = this;
    const to = snap(easel, position);
    if (brush === undefined) {
      this.points = points.map((point, index) => (index === this.grabbed ? [...to, ...point.slice(2)] : point));
      return;
    }
    const path = this.pathTo(to);
    this.last = path.at(-1) ?? this.last;
    this.points =
      brush === "erase"
        ? points.filter((point) => [...path, to].every((at) => distance(easel, point, at) > ERASER_REACH))
        : [...points, ...path.map((at) => (easel.view === "plane" ? [...at, brush] : [...at]))];
  }

  /** Evenly spaced, however fast the pointer moved. */
  private pathTo(to: Position): Position[] {
    const { easel, last } = this;
    if (!last) return [to];
    const spacings = distance(easel, last, to) / SPACING[easel.view];
    return Array.from({ length: Math.floor(spacings) }, (_, index) => {
      const share = (index + 1) / spacings;
      return snap(easel, [last[0] + (to[0] - last[0]) * share, last[1] + (to[1] - last[1]) * share]);
    });
  }
}

/** The drawings to start from, in shares of the plot: a heartbeat's corners, and a face's arcs. */
const HEARTBEAT = { x: [0.05, 0.3, 0.42, 0.56, 0.66, 0.75, 0.95], y: [0.45, 0.45, 0.85, 0.15, 0.55, 0.45, 0.45] };
const FACE = [
  { brush: 0, x: 0.5, y: 0.5, radius: 0.42, from: 0, turns: 1 },
  { brush: 0, x: 0.5, y: 0.49, radius: 0.04, from: 0, turns: 1 },
  { brush: 1, x: 0.35, y: 0.64, radius: 0.05, from: 0, turns: 1 },
  { brush: 1, x: 0.65, y: 0.64, radius: 0.05, from: 0, turns: 1 },
  { brush: 1, x: 0.5, y: 0.5, radius: 0.24, from: 0.56, turns: 0.39 },
];
const ARC_CORNERS = 32;

export function examplePoints(easel: Easel): number[][] {
  const { left, right, bottom, top } = easel.bounds;
  const place = (x: number, y: number): Position => [left + x * (right - left), bottom + y * (top - bottom)];
  const paint = (brush: Brush, [start = place(0, 0), ...rest]: Position[]) => {
    const stroke = new Stroke(easel, brush, [], start);
    for (const corner of rest) stroke.moveTo(corner);
    return stroke.points;
  };
  if (easel.view === "curve") {
    const corners = HEARTBEAT.x.map((x, index) => place(x, HEARTBEAT.y[index] ?? 0));
    return paint(0, corners);
  }
  return FACE.flatMap(({ brush, x, y, radius, from, turns }) => {
    const corners = Array.from({ length: ARC_CORNERS + 1 }, (_, index) => {
      const angle = 2 * Math.PI * (from + (turns * index) / ARC_CORNERS);
      return place(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
    });
    return paint(brush, corners);
  });
}
