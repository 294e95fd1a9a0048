// The network diagram: a picture in every unit, on top of the wires.

import type { Frame, StageFrame } from "../../engine/trainer/protocol.ts";
import type { Description } from "../../engine/types.ts";
import { outline, setText, within } from "../axes.ts";
import type { Area, Surface } from "../canvas.tsx";
import { formatNumber, inTwoLines, shortened, toldApart } from "../format.ts";
import { Heatmap, peakOf, pictureAt } from "../heatmap.ts";
import { drawHistogram, drawResponse } from "../output/curves.ts";
import { drawPixels } from "../output/images.ts";
import { classColour, css, POSITIVE_FILL, type Rgb, signedColour } from "../palette.ts";
import { type Block, type Layout, tileOf } from "./network-layout.ts";
import { drawBadge, drawGap, drawSkip, type Focus } from "./network-wires.ts";

export type Diagram = {
  layout: Layout;
  description: Description;
  frame: Frame;
  names: { inputs: string[]; outputs: string[] };
  focus: Focus | undefined;
};

/** Paints the inside of a unit's tile. */
type Painter = (unit: number, area: Area) => void;

const TILE_STRENGTH = 0.8;
const NAME_LINE = 11;
const radiusOf = (block: Block) => (block.detail === "cells" ? 0 : block.tile / 7);

/** Outputs that are probabilities take their class's colour. A lone one shows both classes, either side of a half. */
function probabilityColour({ task, stages }: Description, stage: number, unit: number): Rgb | "both" | undefined {
  if (task === "regression" || stage !== stages.length - 1) return undefined;
  return task === "classification" && stages[stage]?.width === 1 ? "both" : classColour(unit);
}

function painterFor(surface: Surface, { description, frame }: Diagram, stage: number, block: Block): Painter {
  const { context, palette } = surface;
  const { pictures, histograms }: StageFrame = frame.stages?.[stage] ?? {};

  const values = frame.probe?.values[stage] ?? histograms?.means ?? new Float32Array();
  if (description.imageSide > 0 && stage === description.stages.length - 1) {
    return (unit, { x, y, width, height }) => {
      context.fillStyle = css(POSITIVE_FILL);
      context.fillRect(x, y, width * (values[unit] ?? 0), height);
    };
  }
  if (block.detail === "cells" || description.imageSide > 0) {
    const scale = peakOf(values, 1e-6);
    const gap = block.detail === "cells" && block.tile > 5 ? 1 : 0;
    return (unit, { x, y, width, height }) => {
      context.fillStyle = css(signedColour((values[unit] ?? 0) / scale, palette));
      context.fillRect(x, y, width - gap, height - gap);
    };
  }
  if (histograms) {
    return (unit, area) => {
      const colour = probabilityColour(description, stage, unit);
      // Probabilities and ReLUs pile up at the very ends, which the tile's corners would hide.
      const inset = { x: area.x + area.width / 8, y: area.y, width: area.width * 0.75, height: area.height * 0.9 };
      drawHistogram(surface, inset, histograms, unit, colour === "both" ? undefined : colour);
    };
  }
  if (!pictures) return () => {};
  if (description.view === "curve") return (unit, area) => drawResponse(surface, area, pictureAt(pictures, unit));

  // All of a stage's pictures are coloured as one tall strip, then cut out half a pixel short of their neighbours.
  const side = pictures.resolution;
  const strip = new Heatmap(side, side * pictures.count, palette.surface);
  for (let unit = 0; unit < pictures.count; unit++) {
    const values = pictureAt(pictures, unit);
    const first = unit * values.length;
    const colour = probabilityColour(description, stage, unit);
    if (!colour) strip.tintSigned(first, values, peakOf(values), TILE_STRENGTH);
    else if (colour === "both") strip.tintSigned(first, values, 0.5, TILE_STRENGTH, 0.5);
    else for (const [cell, value] of values.entries()) strip.tint(first + cell, colour, value * TILE_STRENGTH);
  }
  const source = strip.source();
  return (unit, { x, y, width, height }) =>
    context.drawImage(source, 0, unit * side + 0.5, side, side - 1, x, y, width, height);
}

/** A dot on the tile's left edge, where the wires are summed. */
function drawBias({ context, palette }: Surface, tile: Area, bias: number): void {
  context.beginPath();
  context.arc(tile.x + 1, tile.y + tile.height - 1, Math.min(5.5, 2 + tile.width / 18), 0, 2 * Math.PI);
  context.fillStyle = css(signedColour(Math.tanh(bias), palette));
  context.fill();
  context.strokeStyle = css(palette.muted);
  context.lineWidth = 1;
  context.stroke();
}

function drawBlock(surface: Surface, diagram: Diagram, stage: number, block: Block): void {
  const { context, palette } = surface;
  const paint = painterFor(surface, diagram, stage, block);
  const biases = diagram.frame.stages?.[stage]?.biases;
  const probed = diagram.frame.probe?.values[stage];
  const needsPaper = diagram.description.view !== "plane" && block.detail !== "cells";

  for (let unit = 0; unit < block.count; unit++) {
    const tile = tileOf(block, unit);
    const fill = () => {
      context.fillStyle = css(palette.surface);
      if (needsPaper) context.fillRect(tile.x, tile.y, tile.width, tile.height);
      paint(unit, tile);
    };
    // Masking and outlining hundreds of small tiles would cost more than it shows.
    if (block.detail !== "tiles" && block.tile < 26) {
      fill();
      continue;
    }
    within(surface, tile, radiusOf(block), fill);
    outline(context, tile, radiusOf(block));
    context.strokeStyle = css(palette.ink, 0.28);
    context.lineWidth = 1;
    context.stroke();
    if (block.detail !== "tiles") continue;
    if (biases) drawBias(surface, tile, biases[unit] ?? 0);
    if (probed && block.tile >= 36)
      drawBadge(surface, formatNumber(probed[unit] ?? 0), tile.x + tile.width / 2, tile.y + tile.height / 2);
  }
}

function drawImage(surface: Surface, { frame }: Diagram, block: Block): void {
  const pixels = frame.probe?.values[0] ?? frame.stages?.[0]?.histograms?.means;
  if (pixels) within(surface, block, 6, () => drawPixels(surface, pixels, block));
  outline(surface.context, block, 6);
  surface.context.strokeStyle = css(surface.palette.ink, 0.28);
  surface.context.lineWidth = 1;
  surface.context.stroke();
}

export function drawNames(surface: Surface, block: Block | undefined, names: string[], side: "left" | "right"): void {
  if (block?.detail !== "tiles" || block.pitch < NAME_LINE - 1) return;
  const { context, palette, width } = surface;
  const x = side === "left" ? block.x - 8 : block.x + block.width + 8;
  const room = side === "left" ? x : width - x;
  const fits = (text: string) => context.measureText(text).width <= room;
  const align = side === "left" ? "right" : "left";
  // Names shrink, then take two lines, and only then are cut.
  setText(surface, align, 13, palette.ink);
  if (block.pitch < 30 || !names.every(fits)) setText(surface, align, 11, palette.ink);
  const cut = (name: string) => (block.pitch >= 2 * NAME_LINE ? inTwoLines(name, fits) : [shortened(name, fits)]);
  for (const [unit, lines] of toldApart(names, cut).entries()) {
    const top = tileOf(block, unit).y + (block.tile - (lines.length - 1) * NAME_LINE) / 2;
    for (const [index, line] of lines.entries()) context.fillText(line, x, top + index * NAME_LINE);
  }
}

export function drawNetwork(surface: Surface, diagram: Diagram): void {
  const { context, palette } = surface;
  const { layout, description, frame, names, focus } = diagram;
  const { blocks } = layout;

  for (const [stage, target] of blocks.entries()) {
    const [before, source] = [blocks[stage - 2], blocks[stage - 1]];
    const weights = frame.stages?.[stage]?.weights;
    if (source && weights) drawGap(surface, { stage, source, target, weights }, focus);
    if (before && source && description.stages[stage]?.role === "projection") drawSkip(surface, before, source, target);
  }
  for (const [stage, block] of blocks.entries()) {
    if (stage === 0 && description.imageSide > 0) drawImage(surface, diagram, block);
    else drawBlock(surface, diagram, stage, block);
  }
  drawNames(surface, blocks[0], names.inputs, "left");
  drawNames(surface, blocks.at(-1), names.outputs, "right");

  const block = focus && blocks[focus.stage];
  if (!block) return;
  const { x, y, width } = tileOf(block, focus.unit);
  outline(context, { x: x - 2, y: y - 2, width: width + 4, height: width + 4 }, radiusOf(block) + 2);
  context.strokeStyle = css(palette.ink);
  context.lineWidth = 2;
  context.stroke();
}
