// Plots along one axis: a fitted curve with its pieces, and a unit's histogram.
import type { Pictures } from "../../engine/trainer/protocol.ts";
import type { Histograms } from "../../engine/types.ts";
import type { Plot } from "../axes.ts";
import type { Area, Surface } from "../canvas.tsx";
import { peakOf, pictureAt } from "../heatmap.ts";
import { css, NEGATIVE_FILL, POSITIVE_FILL, type Rgb } from "../palette.ts";

/** Far enough outside any plot to look straight, near enough for the canvas to stroke quickly. */
const FARTHEST_PIXEL = 1e4;

/** `values` are taken at the centres of equal cells across the area. */
function traceCurve(
  context: CanvasRenderingContext2D,
  area: Area,
  values: Float32Array,
  y: (value: number) => number,
): void {
  context.beginPath();
  for (const [index, value] of values.entries()) {
    const height = Math.max(-FARTHEST_PIXEL, Math.min(FARTHEST_PIXEL, y(value)));
    context.lineTo(area.x + ((index + 0.5) / values.length) * area.width, height);
  }
}

export function drawCurves({ context }: Surface, plot: Plot, curves: Pictures, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineJoin = context.lineCap = "round";
  for (let index = 0; index < curves.count; index++) {
    traceCurve(context, plot.area, pictureAt(curves, index), plot.y);
    context.stroke();
  }
}

function scaleToFill({ y, height }: Area, values: Float32Array): (value: number) => number {
  const scale = (0.4 * height) / peakOf(values);
  return (value) => y + height / 2 - value * scale;
}

/** A unit's response to one input: blue above zero and orange below. */
export function drawResponse(
  { context, palette }: Surface,
  area: Area,
  values: Float32Array,
  y = scaleToFill(area, values),
): void {
  const middle = y(0);
  const width = area.width / values.length;
  for (const [sign, colour] of [
    [1, POSITIVE_FILL],
    [-1, NEGATIVE_FILL],
  ] as const) {
    traceCurve(context, area, values, (value) => y(value * sign > 0 ? value : 0));
    context.lineTo(area.x + area.width - width / 2, middle);
    context.lineTo(area.x + width / 2, middle);
    context.fillStyle = css(colour, 0.5);
    context.fill();
  }
  traceCurve(context, area, values, y);
  context.strokeStyle = css(palette.ink, 0.85);
  context.lineWidth = area.width > 30 ? 1.5 : 1;
  context.stroke();
}

/** One unit's values over the training rows. Bars take the colour of their sign unless given one. */
export function drawHistogram(
  { context }: Surface,
  area: Area,
  histograms: Histograms,
  unit: number,
  colour?: Rgb,
): void {
  const { low, high, shares, means } = histograms;
  const bins = shares.length / means.length;
  const own = shares.subarray(unit * bins, (unit + 1) * bins);
  const tallest = peakOf(own, 1e-6);
  const width = area.width / bins;
  const gap = width > 6 ? 1 : 0;
  for (const [bin, share] of own.entries()) {
    if (share === 0) continue;
    const height = Math.max(1, (share / tallest) * area.height * 0.85);
    const negative = low + ((bin + 0.5) / bins) * (high - low) < 0;
    context.fillStyle = css(colour ?? (negative ? NEGATIVE_FILL : POSITIVE_FILL));
    context.fillRect(area.x + bin * width, area.y + area.height - height, width - gap, height);
  }
}
