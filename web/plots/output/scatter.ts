import type { Examples } from "../../engine/types.ts";
import { drawAxes, drawPaper, extent, PLOT_RADIUS, plotIn, plotWithHeading, within } from "../axes.ts";
import type { Surface } from "../canvas.tsx";
import { type Data, drawExamples, drawMark, markRadius } from "../marks.ts";
import { css, POSITIVE_FILL } from "../palette.ts";

/** Predicted against actual for one target. A perfect model lies on the diagonal. The axes hold still as it learns, unless `showAll`. */
export function drawAgreement(
  surface: Surface,
  examples: Pick<Examples, "count" | "heldOut" | "targets">,
  predictions: Float64Array,
  target: number,
  { ringed, showAll }: { ringed?: { actual: number; predicted: number }; showAll?: boolean } = {},
): void {
  const { context, palette } = surface;
  const { count, heldOut } = examples;
  const actual = examples.targets.subarray(target * count, (target + 1) * count);
  const others = showAll ? predictions.subarray(target * count, (target + 1) * count).filter(Number.isFinite) : [];
  const [low, high] = extent(Float64Array.of(...actual, ...others, ...Object.values(ringed ?? {})));
  const plot = plotWithHeading(surface, { left: low, right: high, bottom: low, top: high });
  const radius = markRadius(plot, count);

  drawPaper(surface, plot);
  within(surface, plot.area, PLOT_RADIUS, () => {
    context.beginPath();
    context.moveTo(plot.x(low), plot.y(low));
    context.lineTo(plot.x(high), plot.y(high));
    context.strokeStyle = css(palette.muted);
    context.stroke();
    for (const [index, value] of actual.entries()) {
      const y = plot.y(predictions[target * count + index] ?? 0);
      drawMark(surface, { x: plot.x(value), y, radius, colour: POSITIVE_FILL, hollow: heldOut[index] === 1 });
    }
    if (!ringed) return;
    const [x, y] = [plot.x(ringed.actual), plot.y(ringed.predicted)];
    drawMark(surface, { x, y, radius, colour: POSITIVE_FILL, hollow: heldOut[0] === 1 });
    context.beginPath();
    context.arc(x, y, radius + 5, 0, 2 * Math.PI);
    context.strokeStyle = css(palette.ink);
    context.lineWidth = 2;
    context.stroke();
  });
  drawAxes(surface, plot, { x: "actual", y: "predicted" });
}

/** A dataset at a glance: its points, or for a table its first two inputs. */
export function drawThumbnail(surface: Surface, data: Data): void {
  const { coordinates, count } = data.examples;
  const [left, right] = extent(coordinates.subarray(0, count), 0.1);
  const [bottom, top] = extent(coordinates.subarray(count), 0.1);
  const bounds = data.description.view === "table" ? { left, right, bottom, top } : data.description.bounds;
  const side = 0.92 * Math.min(surface.width, surface.height);
  const plot = plotIn(
    { x: (surface.width - side) / 2, y: (surface.height - side) / 2, width: side, height: side },
    bounds,
  );
  drawExamples(surface, plot, data, Math.min(1.6, side / 52));
}
