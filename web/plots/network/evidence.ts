// A diagnosis's evidence, drawn over the layer that it concerns.
import type { Diagnosis } from "../../engine/types.ts";
import { outline, setText, within } from "../axes.ts";
import type { Area, Surface } from "../canvas.tsx";
import { formatNumber } from "../format.ts";
import { css, type Rgb } from "../palette.ts";
import { type Block, gradientsHeight, type Layout, tileOf } from "./network-layout.ts";

/** A card for figures that lie over the wires, kept inside the canvas. */
function card({ context, palette, width, height }: Surface, wanted: Area): Area {
  const x = Math.max(1, Math.min(width - wanted.width - 1, wanted.x));
  const area = { ...wanted, x, y: Math.min(height - wanted.height - 1, wanted.y) };
  outline(context, area, 6);
  Object.assign(context, { fillStyle: css(palette.surface, 0.94), strokeStyle: css(palette.line), lineWidth: 1 });
  context.fill();
  context.stroke();
  return area;
}

function ring({ context, palette }: Surface, { x, y, width, height }: Area): void {
  outline(context, { x: x - 4, y: y - 4, width: width + 8, height: height + 8 }, Math.min(12, 3 + width / 6));
  Object.assign(context, { strokeStyle: css(palette.negative), lineWidth: 2 });
  context.stroke();
}

function hatch(surface: Surface, tile: Area): void {
  const { context, palette } = surface;
  within(surface, tile, tile.width / 7, () => {
    context.beginPath();
    for (let offset = 0; offset < 2 * tile.width; offset += tile.width > 20 ? 7 : 4) {
      context.moveTo(tile.x + offset, tile.y);
      context.lineTo(tile.x + offset - tile.height, tile.y + tile.height);
    }
    Object.assign(context, { strokeStyle: css(palette.negative, 0.8), lineWidth: 1.25 });
    context.stroke();
  });
}

/** One bar at the foot of each layer, on a logarithmic scale that they share. */
function drawGradients(surface: Surface, { blocks }: Layout, sizes: Float64Array, colour: Rgb): void {
  const { context, palette } = surface;
  const powers = [...sizes].map(Math.log10);
  const finite = powers.filter(Number.isFinite);
  const [low, high] = [Math.min(...finite) - 0.5, Math.max(...finite)];
  const [width, tallest] = [Math.min(46, surface.width / blocks.length - 6), gradientsHeight(surface) - 26];
  for (const [stage, block] of blocks.entries()) {
    if (stage === 0) continue;
    const centre = block.x + block.width / 2;
    const area = card(surface, { x: centre - width / 2, y: surface.height, width, height: tallest + 26 });
    const middle = area.x + width / 2;
    const bar = Math.max(1, (((powers[stage] ?? low) - low) / (high - low)) * tallest);
    context.fillStyle = css(colour);
    context.fillRect(middle - 6, area.y + 6 + tallest - bar, 12, bar);
    const size = sizes[stage] ?? 0;
    const text = size < 0.01 && size > 0 ? size.toExponential(0).replace("-", "−") : formatNumber(size, 1);
    setText(surface, "center", 11, palette.ink);
    context.fillText(text, middle, area.y + tallest + 17, width - 2);
  }
}

/** Each input's size as a bar to its right. They share a plain scale, which is the point. */
function drawSizes(surface: Surface, block: Block, { sizes, units }: Diagnosis): void {
  const { context, palette } = surface;
  const largest = units[0] ?? 0;
  ring(surface, tileOf(block, largest));
  for (const unit of block.detail === "tiles" && block.pitch >= 15 ? sizes.keys() : [largest]) {
    const size = sizes[unit] ?? 0;
    const y = tileOf(block, unit).y + block.tile / 2;
    const height = Math.min(18, Math.max(14, block.pitch - 1));
    const { x } = card(surface, { x: block.x + block.width + 8, y: y - height / 2, width: 96, height });
    context.fillStyle = css(unit === largest ? palette.negative : palette.muted);
    context.fillRect(x + 5, y - 3, Math.max(1, (42 * size) / (sizes[largest] ?? 1)), 6);
    setText(surface, "right", 11, palette.ink);
    context.fillText(formatNumber(size), x + 91, y, 42);
  }
}

export function drawEvidence(surface: Surface, layout: Layout, diagnosis: Diagnosis): void {
  const block = layout.blocks[diagnosis.stage];
  if (!block) return;
  if (diagnosis.id === "dead-units") for (const unit of diagnosis.units) hatch(surface, tileOf(block, unit));
  else if (diagnosis.id === "unscaled-inputs") drawSizes(surface, block, diagnosis);
  else ring(surface, block);
  if (diagnosis.id === "vanishing-gradients") drawGradients(surface, layout, diagnosis.sizes, surface.palette.gradient);
}
