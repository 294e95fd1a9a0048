// Square pictures of pixels, and of the weights that read them.
import type { Area, Surface } from "../canvas.tsx";
import { Heatmap, peakOf } from "../heatmap.ts";

function drawSharp(surface: Surface, heatmap: Heatmap, area?: Area): void {
  surface.context.imageSmoothingEnabled = false;
  heatmap.draw(surface, area ?? { x: 0, y: 0, width: surface.width, height: surface.height });
  surface.context.imageSmoothingEnabled = true;
}

/** Ink from 0 to 1, row by row. It fills the surface unless given an area. */
export function drawPixels(surface: Surface, pixels: Float32Array, area?: Area, strength = 1): void {
  const side = Math.sqrt(pixels.length);
  const heatmap = new Heatmap(side, side, surface.palette.surface);
  for (const [index, ink] of pixels.entries()) heatmap.tint(index, surface.palette.ink, ink * strength);
  drawSharp(surface, heatmap, area);
}

/** Blue where ink raises the unit and orange where it lowers it, on the unit's own scale. */
export function drawWeights(surface: Surface, weights: Float32Array): void {
  const side = Math.sqrt(weights.length);
  const heatmap = new Heatmap(side, side, surface.palette.surface);
  heatmap.tintSigned(0, weights, 0.7 * peakOf(weights, 1e-6));
  drawSharp(surface, heatmap);
}
