import type { Bounds } from "../engine/types.ts";
import type { Area, Size, Surface } from "./canvas.tsx";
import { formatTick } from "./format.ts";
import { css } from "./palette.ts";
import { linearScale, type Scale } from "./scale.ts";

/** A rectangle of the canvas and the scales from data into it. */
export type Plot = { area: Area; x: Scale; y: Scale };

export const PLOT_RADIUS = 10;
const HEADING = 20;

export function plotIn(area: Area, { left, right, bottom, top }: Bounds): Plot {
  return {
    area,
    x: linearScale([left, right], [area.x, area.x + area.width]),
    y: linearScale([bottom, top], [area.y + area.height, area.y]),
  };
}

/** Leaves room for tick labels on the left and beneath. */
export function plotWithAxes({ width, height }: Size, bounds: Bounds, left = 24, top = 1): Plot {
  return plotIn({ x: left, y: top, width: width - left - 1, height: height - 22 - top }, bounds);
}

/** Also leaves a line above, for a vertical axis that is named by words, and room for that axis's longest tick. */
export function plotWithHeading(surface: Surface, bounds: Bounds): Plot {
  const { area, y } = plotWithAxes(surface, bounds, 0, HEADING);
  setText(surface, "right");
  const widths = y.ticks(tickCount(area.height)).map((tick) => surface.context.measureText(formatTick(tick)).width);
  return plotWithAxes(surface, bounds, Math.ceil(Math.max(35, ...widths)) + 7, HEADING);
}

/** The range of some values with a margin, never empty. */
export function extent(values: Iterable<number>, margin = 0.06): [number, number] {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (low > high) return [-1, 1];
  const pad = (high - low) * margin || 1;
  return [low - pad, high + pad];
}

export function outline(context: CanvasRenderingContext2D, { x, y, width, height }: Area, radius: number): void {
  context.beginPath();
  context.roundRect(x, y, width, height, radius);
}

/** Runs `draw` with everything outside a rounded area masked. */
export function within({ context }: Surface, area: Area, radius: number, draw: () => void): void {
  context.save();
  outline(context, area, radius);
  context.clip();
  draw();
  context.restore();
}

export function setText(
  { context, palette }: Surface,
  align: CanvasTextAlign,
  size = 12,
  colour = palette.muted,
): void {
  context.font = `${size}px ${palette.font}`;
  context.fillStyle = css(colour);
  context.textAlign = align;
  context.textBaseline = "middle";
}

const tickCount = (length: number) => Math.max(2, Math.min(6, length / 64));

/** A plain background for a picture that fills the canvas. */
export function drawCard({ context, palette, width, height }: Surface): Area {
  const area = { x: 0.5, y: 0.5, width: width - 1, height: height - 1 };
  outline(context, area, PLOT_RADIUS);
  context.fillStyle = css(palette.surface);
  context.fill();
  context.strokeStyle = css(palette.line);
  context.stroke();
  return area;
}

/** The plot's background, ruled at its ticks. */
export function drawPaper(surface: Surface, { area, x, y }: Plot): void {
  const { context, palette } = surface;
  outline(context, area, PLOT_RADIUS);
  context.fillStyle = css(palette.surface);
  context.fill();
  context.fillStyle = css(palette.line, 0.5);
  within(surface, area, PLOT_RADIUS, () => {
    for (const tick of x.ticks(tickCount(area.width))) context.fillRect(Math.round(x(tick)), area.y, 1, area.height);
    for (const tick of y.ticks(tickCount(area.height))) context.fillRect(area.x, Math.round(y(tick)), area.width, 1);
  });
}

/** The frame, tick labels, and each axis's name at its far end. */
export function drawAxes(surface: Surface, { area, x, y }: Plot, names: { x: string; y: string }): void {
  const { context, palette } = surface;
  outline(context, area, PLOT_RADIUS);
  context.strokeStyle = css(palette.line);
  context.lineWidth = 1;
  context.stroke();

  const right = area.x + area.width;
  const baseline = area.y + area.height + 12;
  setText(surface, "right", 13, palette.ink);
  context.fillText(names.x, right, baseline);
  const nameStart = right - context.measureText(names.x).width - 20;
  const headed = area.y >= HEADING;
  if (headed) context.textAlign = "left";
  context.fillText(names.y, headed ? area.x - 20 : area.x - 6, area.y + (headed ? -11 : 8));

  setText(surface, "center");
  for (const tick of x.ticks(tickCount(area.width))) {
    if (x(tick) > area.x + 8 && x(tick) < nameStart) context.fillText(formatTick(tick), x(tick), baseline);
  }
  setText(surface, "right");
  for (const tick of y.ticks(tickCount(area.height))) {
    if (y(tick) > area.y + (headed ? 6 : 24) && y(tick) < baseline - 18)
      context.fillText(formatTick(tick), area.x - 6, y(tick));
  }
}
