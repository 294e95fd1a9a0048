// Time on a logarithmic axis, so that the first steps stay readable in a long run.
import { setText } from "../axes.ts";
import type { Size, Surface } from "../canvas.tsx";
import { formatTick } from "../format.ts";

/** The names of the axis and of the chance line stand in the right margin, where no curve can cross them. */
const MARGIN = { left: 40, right: 50, top: 8, bottom: 20 };

type TimeAxis = Record<keyof typeof MARGIN, number> & {
  last: number;
  x(time: number): number;
  /** The whole step nearest to a place on the canvas. */
  stepAt(x: number): number;
};

export function timeAxis({ width, height }: Size, end: number): TimeAxis {
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const last = Math.max(10, end);
  // Linear for the first few steps, which gives step 0 a place.
  const knee = Math.max(1, Math.min(20, last / 100));
  const pixels = (right - left) / Math.log1p(last / knee);
  return {
    left,
    right,
    top,
    bottom,
    last,
    x: (time) => left + Math.log1p(time / knee) * pixels,
    stepAt: (x) => Math.max(0, Math.round(knee * Math.expm1((x - left) / pixels))),
  };
}

export function drawTimeAxis(surface: Surface, { left, bottom, last, x }: TimeAxis, name: string): void {
  const { context, palette, width } = surface;
  setText(surface, "right", 12, palette.ink);
  context.fillText(name, width, bottom + 13);
  const nameStart = width - context.measureText(name).width - 24;
  setText(surface, "center");
  const decades = Array.from({ length: Math.floor(Math.log10(last)) + 1 }, (_, power) => 10 ** power);
  const ticks = decades.flatMap((decade) => (width > 600 ? [decade, 2 * decade, 5 * decade] : [decade]));
  for (const tick of [0, ...ticks.filter((at) => x(at) > left + 44 && at <= last && x(at) < nameStart)]) {
    context.fillRect(Math.round(x(tick)), bottom, 1, 4);
    context.fillText(formatTick(tick), x(tick), bottom + 13);
  }
}

/** A dotted line at the loss of guessing. */
export function drawChance(surface: Surface, { left, right, bottom }: TimeAxis, y: number): void {
  const { context, width } = surface;
  setText(surface, "right");
  context.beginPath();
  context.moveTo(left, y);
  context.lineTo(right, y);
  Object.assign(context, { strokeStyle: context.fillStyle, lineWidth: 1 });
  context.setLineDash([1, 3]);
  context.stroke();
  context.setLineDash([]);
  context.fillText("chance", width, Math.min(y, bottom - 2));
}
