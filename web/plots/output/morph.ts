// The examples and a grid over the inputs, part of the way from one layer's view of them to the next.
import type { Morph } from "../../engine/inside.ts";
import { drawCard, extent, PLOT_RADIUS, within } from "../axes.ts";
import type { Size, Surface } from "../canvas.tsx";
import { classStyle, type Data, drawMark, valueScale } from "../marks.ts";
import type { Point } from "../network/network-layout.ts";
import { css, signedColour } from "../palette.ts";

/** Every so many rows and columns of the grid are drawn. The rest give those lines their bends. */
const GRID_PITCH = 4;

/** Fits a stage's points into the picture. Each axis has its own scale, which keeps straight lines straight. */
function placing(points: Float32Array, { width, height }: Size): (x: number, y: number) => Point {
  const range = (axis: number) =>
    extent(
      points.filter((_, index) => index % 2 === axis),
      0.09,
    );
  const [[left, right], [bottom, top]] = [range(0), range(1)];
  return (x, y) => ({ x: (width * (x - left)) / (right - left), y: (height * (top - y)) / (top - bottom) });
}

function styleOf({ palette }: Surface, { description, examples }: Data, index: number, scale: number) {
  const target = examples.targets[index] ?? 0;
  if (description.task === "regression") return { colour: signedColour(target / scale, palette) };
  return classStyle(target);
}

/** `depth` is 0 at the inputs and 1 after the first layer, and may lie between. */
export function drawMorph(surface: Surface, data: Data, { rows, grid, stages, boundary }: Morph, depth: number): void {
  const { context, palette, width } = surface;
  const stage = Math.min(Math.floor(depth), stages.length - 1);
  const [from, to = from] = [stages[stage], stages[stage + 1]];
  if (!from || !to) return;
  const part = Math.min(1, depth - stage);
  const share = part * part * (3 - 2 * part);
  const [placeFrom, placeTo] = [placing(from, surface), placing(to, surface)];
  const pointAt = (index: number): Point => {
    const a = placeFrom(from[2 * index] ?? 0, from[2 * index + 1] ?? 0);
    const b = placeTo(to[2 * index] ?? 0, to[2 * index + 1] ?? 0);
    return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
  };
  const stroke = (points: Point[]) => {
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.stroke();
  };

  within(surface, drawCard(surface), PLOT_RADIUS, () => {
    context.strokeStyle = css(palette.muted, 0.4);
    context.lineJoin = "round";
    for (let line = 0; line < grid; line += GRID_PITCH) {
      stroke(Array.from({ length: grid }, (_, step) => pointAt(rows.length + line * grid + step)));
      stroke(Array.from({ length: grid }, (_, step) => pointAt(rows.length + step * grid + line)));
    }

    const places = new Map(Array.from(data.examples.rows, (row, index) => [row, index]));
    const [scale, radius] = [valueScale(data.examples), Math.max(2.5, Math.min(4, width / 125))];
    for (const [index, row] of rows.entries()) {
      drawMark(surface, { ...pointAt(index), radius, ...styleOf(surface, data, places.get(row) ?? 0, scale) });
    }

    const [a = 0, b = 0, c = 0] = boundary;
    const nearness = 1 - 4 * (stages.length - 1 - depth);
    if (a * a + b * b === 0 || nearness <= 0) return;
    // From the line's nearest point to the origin, far along it both ways.
    const reach = (4 * Math.max(...to.map(Math.abs), 1)) / Math.hypot(a, b);
    const foot = -c / (a * a + b * b);
    context.strokeStyle = css(palette.ink, Math.min(1, nearness) * 0.85);
    context.lineWidth = 2;
    stroke([-reach, reach].map((along) => placeTo(a * foot - b * along, b * foot + a * along)));
  });
}
