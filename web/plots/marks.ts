// Examples as marks: filled for training, hollow for validation, ringed when the network gets them wrong.
import type { Description, Examples } from "../engine/types.ts";
import type { Plot } from "./axes.ts";
import type { Surface } from "./canvas.tsx";
import { peakOf } from "./heatmap.ts";
import { classColour, css, legible, mix, type Palette, type Rgb, signedColour } from "./palette.ts";

export type Data = { description: Description; examples: Examples };
export type Mark = { x: number; y: number; radius: number; colour: Rgb; shape?: number; hollow?: boolean };

/** Corners, the first one's angle in turns, and the radius of every second one. Not every eye tells colours apart. */
const SHAPES: ([corners: number, turn: number, dent: number] | undefined)[] = [
  undefined,
  [4, 1 / 8, 1],
  [3, 0, 1],
  [4, 0, 1],
  [3, 1 / 2, 1],
  [10, 0, 0.5],
  [8, 0, 0.45],
  [3, 1 / 4, 1],
  [8, 1 / 8, 0.45],
  [3, 3 / 4, 1],
];

function traceShape(context: CanvasRenderingContext2D, { x, y, radius, shape = 0 }: Mark): void {
  const polygon = SHAPES[shape % SHAPES.length];
  context.beginPath();
  if (!polygon) {
    context.arc(x, y, radius, 0, 2 * Math.PI);
    return;
  }
  const [corners, turn, dent] = polygon;
  for (let corner = 0; corner < corners; corner++) {
    const angle = 2 * Math.PI * (turn + corner / corners);
    const reach = radius * (corners === 4 ? 1.25 : 1.45) * (corner % 2 ? dent : 1);
    context.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  context.closePath();
}

/** An outline lies on a tinted field, so it needs more than the 3:1 that it must have against that. */
const OUTLINE_CONTRAST = 4.5;

const outlines = new WeakMap<Rgb, Record<string, string>>();

/** Remembered for each colour, since the search for contrast costs more than drawing the mark. */
function outlineOf({ colour, hollow }: Mark, palette: Palette): string {
  const known = outlines.get(colour) ?? {};
  const key = `${hollow} ${palette.dark}`;
  known[key] ??= css(legible(mix(colour, palette.ink, hollow ? 0 : 0.35), palette, OUTLINE_CONTRAST));
  outlines.set(colour, known);
  return known[key];
}

export function drawMark({ context, palette }: Surface, mark: Mark): void {
  traceShape(context, mark);
  context.fillStyle = css(mark.hollow ? palette.surface : mark.colour);
  context.fill();
  // Marks in a thumbnail are too small for an outline.
  if (mark.radius < 2) return;
  context.strokeStyle = outlineOf(mark, palette);
  context.lineWidth = mark.hollow ? Math.min(1.75, mark.radius / 2) : 0.75;
  context.stroke();
}

/** Smaller for many examples and in a small plot. */
export function markRadius({ area }: Plot, count: number): number {
  return Math.max(2, Math.min(4.5, area.width / 125, area.width / 5.5 / Math.sqrt(count)));
}

/** The regression value that gets the strongest colour. */
export function valueScale({ targets, count }: Examples): number {
  return peakOf(targets.subarray(0, count), 0) || 1;
}

export type ClassStyle = { colour: Rgb; shape: number };

export function classStyle(index: number): ClassStyle {
  return { colour: classColour(index), shape: index };
}

/** Where an example lies: its two inputs, or on a curve its input and target. */
export function positionOf({ description, examples }: Data, plot: Plot, index: number): { x: number; y: number } {
  const { coordinates, targets, count } = examples;
  const height = description.view === "curve" ? targets[index] : coordinates[count + index];
  return { x: plot.x(coordinates[index] ?? 0), y: plot.y(height ?? 0) };
}

/** A disc in which each label has a slice of its own, clockwise from the top, filled if the example has that label. */
export function drawLabelled(surface: Surface, mark: Mark, has: boolean[]): void {
  const { context, palette } = surface;
  const { x, y, radius } = mark;
  const angle = (label: number) => 2 * Math.PI * (label / has.length - 1 / 4);
  if (!has.includes(true)) {
    drawMark(surface, { ...mark, radius: radius * 0.7, colour: mix(palette.surface, palette.muted, 0.6) });
    return;
  }
  drawMark(surface, { x, y, radius: radius + 0.5, colour: palette.line });
  for (const label of has.keys()) {
    if (!has[label]) continue;
    context.beginPath();
    context.moveTo(x, y);
    context.arc(x, y, radius + 0.5, angle(label), angle(label + 1));
    context.fillStyle = css(legible(classColour(label), palette));
    context.fill();
  }
  if (mark.hollow) drawMark(surface, { ...mark, radius: Math.min(1.9, radius * 0.6) });
}

export function drawExamples(
  surface: Surface,
  plot: Plot,
  data: Data,
  radius = markRadius(plot, data.examples.count),
): void {
  const { view, task, targets: names } = data.description;
  const { count, targets, heldOut } = data.examples;
  const scale = valueScale(data.examples);
  for (let index = 0; index < count; index++) {
    const target = targets[index] ?? 0;
    const hollow = heldOut[index] === 1 && radius >= 2;
    const mark = { ...positionOf(data, plot, index), radius, hollow, colour: surface.palette.muted };
    if (task === "multilabel")
      drawLabelled(
        surface,
        mark,
        names.map((_, label) => targets[label * count + index] === 1),
      );
    else if (task === "classification") drawMark(surface, { ...mark, ...classStyle(target) });
    else
      drawMark(surface, view === "curve" ? mark : { ...mark, colour: signedColour(target / scale, surface.palette) });
  }
}

export function drawMistakes({ context, palette }: Surface, plot: Plot, data: Data, predictions: Float64Array): void {
  const { count, targets } = data.examples;
  const wrong = new Set<number>();
  for (const [index, target] of targets.entries()) if (predictions[index] !== target) wrong.add(index % count);
  const radius = markRadius(plot, count) + 3;
  // A fresh network gets half of them wrong. The rings firm up as they become few enough to look at.
  context.strokeStyle = css(palette.ink, Math.max(0.12, 0.85 - (3 * wrong.size) / count));
  context.lineWidth = 1;
  for (const index of wrong) {
    const { x, y } = positionOf(data, plot, index);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.stroke();
  }
}
