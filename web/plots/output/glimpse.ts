// A run's output in miniature, for any kind of data.
import type { Glimpse } from "../../engine/trainer/trials.ts";
import { extent, plotIn, setText } from "../axes.ts";
import type { Surface } from "../canvas.tsx";
import { formatCount } from "../format.ts";
import { type Data, drawExamples, valueScale } from "../marks.ts";
import { css, NEGATIVE_FILL, POSITIVE_FILL } from "../palette.ts";
import { drawCurves } from "./curves.ts";
import { drawField } from "./field.ts";

/** Examples would bury a picture that is smaller than this. */
const ROOM_FOR_EXAMPLES = 96;
const ROOM_FOR_COUNT = 30;
const MOST_DOTS = 400;

const wholeOf = ({ width, height }: Surface) => ({ x: 0, y: 0, width, height });

/** Predicted against actual, for the first target. */
function drawDots(surface: Surface, { examples: { targets, count } }: Data, predictions: Float64Array): void {
  const { context, palette, width, height } = surface;
  const [low, high] = extent(targets.subarray(0, count));
  const { x, y } = plotIn(wholeOf(surface), { left: low, right: high, bottom: low, top: high });
  context.moveTo(0, height);
  context.lineTo(width, 0);
  context.strokeStyle = css(palette.line);
  context.stroke();
  context.fillStyle = css(palette.positive, 0.6);
  const side = Math.max(1, width / 64);
  for (let index = 0; index < count; index += Math.ceil(count / MOST_DOTS)) {
    context.fillRect(x(targets[index] ?? 0) - side / 2, y(predictions[index] ?? 0) - side / 2, side, side);
  }
}

/** A confusion matrix, each cell shaded by its share of the row. Those of several labels lie along the diagonal. */
function drawCounts(surface: Surface, { description }: Data, counts: Int32Array): void {
  const { context, palette, width } = surface;
  const size = description.task === "multilabel" ? 2 : description.classes.length;
  const rows = counts.length / size;
  const side = width / rows;
  for (let row = 0; row < rows; row++) {
    const own = counts.subarray(row * size, (row + 1) * size);
    const total = own.reduce((sum, count) => sum + count, 0);
    for (const [predicted, count] of own.entries()) {
      if (count === 0) continue;
      const column = row - (row % size) + predicted;
      context.fillStyle = css(column === row ? POSITIVE_FILL : NEGATIVE_FILL, 0.75 * Math.sqrt(count / total));
      context.fillRect(column * side, row * side, side, side);
      if (side < ROOM_FOR_COUNT) continue;
      setText(surface, "center", side < 2 * ROOM_FOR_COUNT ? 11 : 13, palette.ink);
      context.fillText(formatCount(count), (column + 0.5) * side, (row + 0.5) * side);
    }
  }
}

export function drawGlimpse(surface: Surface, data: Data, { field, predictions, confusion }: Glimpse): void {
  const { view, task, bounds } = data.description;
  surface.context.beginPath();
  if (predictions) drawDots(surface, data, predictions);
  if (confusion) drawCounts(surface, data, confusion);
  if (!field) return;
  const plot = plotIn(wholeOf(surface), bounds);
  if (view === "plane") drawField(surface, plot.area, field, task, valueScale(data.examples));
  else drawCurves(surface, plot, field, css(surface.palette.positive), surface.width > ROOM_FOR_EXAMPLES ? 2.5 : 1.5);
}

/** The examples, which need drawing only once. */
export function drawGlimpsedData(surface: Surface, data: Data): void {
  if (data.description.view === "table" || surface.width < ROOM_FOR_EXAMPLES) return;
  drawExamples(surface, plotIn(wholeOf(surface), data.description.bounds), data, Math.min(1.9, surface.width / 130));
}
