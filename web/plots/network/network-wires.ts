// The weights between two stages: wires where they can be told apart, and otherwise a matrix on a ribbon.
import type { Matrix, Unit } from "../../engine/trainer/protocol.ts";
import { outline, setText } from "../axes.ts";
import type { Surface } from "../canvas.tsx";
import { formatNumber } from "../format.ts";
import { Heatmap, peakOf } from "../heatmap.ts";
import { css } from "../palette.ts";
import { type Block, type Wire, wireBetween } from "./network-layout.ts";

/** A unit, or with a `term` one of its wires or its bias. */
export type Focus = Unit & { term?: number | "bias" };

/** The weights into stage `stage`. */
export type Gap = { stage: number; source: Block; target: Block; weights: Matrix };

/** A fixed scale, the same in every network and at every step. It levels off, so no wire hides the rest. */
function wireWidth(weight: number): number {
  return 0.8 + 6.2 * Math.tanh(Math.abs(weight) / 3.5);
}

export function curveTo(context: CanvasRenderingContext2D, { from, to }: Wire): void {
  const middle = (from.x + to.x) / 2;
  context.lineTo(from.x, from.y);
  context.bezierCurveTo(middle, from.y, middle, to.y, to.x, to.y);
}

function drawWire(
  { context, palette }: Surface,
  wire: Wire,
  weight: number,
  thickness: number,
  emphasis: number,
): void {
  const width = wireWidth(weight) * thickness;
  context.beginPath();
  curveTo(context, wire);
  context.lineWidth = width;
  context.setLineDash(weight < 0 ? [5 + width, 2 + width / 3] : []);
  const strength = Math.min(0.9, 0.55 + Math.abs(weight) * 0.7);
  context.strokeStyle = css(weight < 0 ? palette.negative : palette.positive, Math.min(1, strength * emphasis));
  context.stroke();
  context.setLineDash([]);
}

/** Light on `colour`, or if `quiet` the other way round. */
export function drawBadge(
  surface: Surface,
  text: string,
  x: number,
  y: number,
  colour = surface.palette.ink,
  quiet = false,
): void {
  const { context, palette } = surface;
  setText(surface, "center", 12, quiet ? palette.background : colour);
  const width = context.measureText(text).width + 10;
  outline(context, { x: x - width / 2, y: y - 9, width, height: 18 }, 9);
  context.fill();
  context.fillStyle = css(quiet ? colour : palette.background);
  context.fillText(text, x, y + 0.5);
}

function drawRibbon(surface: Surface, { source, target, weights }: Gap, faded: boolean): void {
  const { context, palette } = surface;
  const [left, right] = [source.x + source.width + 3, target.x - 3];
  context.beginPath();
  curveTo(context, { from: { x: left, y: source.y }, to: { x: right, y: target.y } });
  curveTo(context, { from: { x: right, y: target.y + target.height }, to: { x: left, y: source.y + source.height } });
  context.fillStyle = css(palette.muted, 0.09);
  context.fill();
  if (faded) return;

  const { rows, columns, values } = weights;
  const tallest = Math.max(24, Math.min(150, (source.height + target.height) / 2 - 44));
  // Cells are square where there is room, and grow taller where the gap is narrow.
  const cell = Math.min(9, (0.8 * (right - left)) / columns, tallest / rows);
  const width = Math.max(cell * columns, Math.min(8, right - left));
  const height = Math.min(tallest, Math.max(8, Math.max(cell, 2) * rows));
  const area = { x: (left + right - width) / 2, y: target.y + (target.height - height) / 2, width, height };
  const heatmap = new Heatmap(columns, rows, palette.surface);
  heatmap.tintSigned(0, values, peakOf(values, 0.1) * 0.6);
  context.imageSmoothingEnabled = false;
  heatmap.draw(surface, area);
  context.imageSmoothingEnabled = true;

  const label = `${target.count}×${source.count}`;
  // Step dims the weights that it is not working on, but their shape stays legible.
  context.save();
  context.globalAlpha = 1;
  setText(surface, "center", 11);
  if (context.measureText(label).width < right - left + 4)
    context.fillText(label, (left + right) / 2, area.y + height + 11);
  context.restore();
}

export function drawGap(surface: Surface, gap: Gap, focus: Focus | undefined): void {
  const { stage, source, target, weights } = gap;
  const wired = source.detail === "tiles" && target.detail === "tiles";
  const traceable = source.detail !== "cells" && target.detail !== "cells";
  const arriving = focus?.stage === stage ? focus : undefined;
  const leaving = focus?.stage === stage - 1 && focus.term === undefined ? focus : undefined;
  if (!wired) drawRibbon(surface, gap, traceable && (arriving ?? leaving) !== undefined);
  if (!traceable) return;

  const thickness = Math.min(1, Math.max(0.45, Math.min(source.tile, target.tile) / 60));
  for (let unit = 0; unit < target.count; unit++) {
    for (let input = 0; input < source.count; input++) {
      const own = arriving?.unit === unit;
      const lit = leaving?.unit === input || (own && (typeof arriving.term !== "number" || arriving.term === input));
      if (!lit && !own && !wired) continue;
      const weight = weights.values[unit * weights.columns + input] ?? 0;
      const emphasis = lit ? 1.6 : surface.palette.dark ? 0.5 : 0.35;
      drawWire(surface, wireBetween(source, input, target, unit), weight, thickness, focus ? emphasis : 1);
    }
  }
  if (typeof arriving?.term !== "number") return;
  const { from, to } = wireBetween(source, arriving.term, target, arriving.unit);
  const weight = weights.values[arriving.unit * weights.columns + arriving.term] ?? 0;
  drawBadge(surface, formatNumber(weight), (from.x + to.x) / 2, (from.y + to.y) / 2);
}

/** The path that carries a residual block's input around it, to be added to its output. */
export function drawSkip(surface: Surface, source: Block, over: Block, target: Block): void {
  const { context, palette } = surface;
  const [from, to] = [source.x + source.width / 2, target.x + target.width / 2];
  const bottom = (block: Block) => block.y + block.height + 4;
  const low = Math.min(surface.height - 1, Math.max(...[source, over, target].map(bottom)) + 10);
  context.beginPath();
  context.moveTo(from, bottom(source));
  context.arcTo(from, low, to, low, 8);
  context.arcTo(to, low, to, bottom(target), 8);
  context.lineTo(to, bottom(target));
  context.strokeStyle = css(palette.muted);
  context.lineWidth = 1.25;
  context.stroke();
  drawBadge(surface, "+", to, Math.min(low, bottom(target) + 11));
}
