// The network diagram with one example in it: values going forward, and gradients coming back.
import type { Matrix } from "../../engine/trainer/protocol.ts";
import type { Description } from "../../engine/types.ts";
import { outline, setText, within } from "../axes.ts";
import type { Area, Surface } from "../canvas.tsx";
import { formatNumber, formatSetting } from "../format.ts";
import { peakOf } from "../heatmap.ts";
import { drawPixels } from "../output/images.ts";
import { css, mix, type Rgb, signedColour } from "../palette.ts";
import { drawTraffic, drawWireLabels, gapAt } from "./flow-wires.ts";
import { drawNames } from "./network.ts";
import { type Block, type Layout, tileOf } from "./network-layout.ts";
import { drawGap, drawSkip, type Focus } from "./network-wires.ts";

export type FlowLayer = {
  inputs: Float32Array;
  /** ∂loss/∂z for each neuron. */
  errors: Float32Array;
  weights: Matrix;
  gradients: Matrix;
  updated: Matrix;
};
export type FlowStage = { values: Float32Array; mask?: Float32Array; layer?: FlowLayer };

export type Flow = {
  layout: Layout;
  description: Description;
  names: { inputs: string[]; outputs: string[] };
  stages: FlowStage[];
  phase: "input" | "forward" | "loss" | "backward" | "update";
  stage: number;
  focus: Focus;
  hover: Focus | undefined;
  /** Whether the focused numbers are a quiz's answers. */
  concealed: boolean;
  /** How far this beat's pulses have come, from 0 to 1. */
  travel: number;
  loss: { before: number; after: number; captions: string[] } | undefined;
};

/** The width kept on the right for the loss. */
export const LOSS_ROOM = 76;
/** How strongly the parts outside the present calculation show. Their numbers stay legible. */
const DIMMED = 0.45;
const DIMMED_WIRES = { light: 0.3, dark: 0.45 };

function spellings(value: number): string[] {
  if (Number.isInteger(value) && Math.abs(value) < 100) return [formatSetting(value)];
  const shortest = Number.isFinite(value) ? [value.toExponential(0).replace("+", "").replaceAll("-", "−")] : [];
  return [...[3, 2, 1].map((digits) => formatNumber(value, digits)), ...shortest];
}

/** With as many digits as fit. */
function writeIn(surface: Surface, area: Area, value: number | "?", colour: Rgb): void {
  const { context } = surface;
  if (Math.min(area.width, 2 * area.height) < 20) return;
  const size = Math.max(10, Math.min(15, area.width / 3.7, area.height * 0.62));
  const texts = value === "?" ? [value] : spellings(value);
  const text =
    texts.find(({ length }) => length * size * 0.56 < area.width) ?? texts.sort((a, b) => a.length - b.length)[0] ?? "";
  setText(surface, "center", size, colour);
  context.fillText(text, area.x + area.width / 2, area.y + area.height / 2 + 0.5, area.width - 3);
}

/** How far a stage's values and gradients have appeared, from 0 to 1. */
function arrival({ phase, stage: now, travel }: Flow, stage: number): { value: number; gradient: number } {
  const landing = Math.max(0, travel * 4 - 3);
  const reached = (past: boolean) => (stage === now ? landing : Number(past));
  if (phase === "input") return { value: Number(stage === 0), gradient: 0 };
  if (phase === "forward") return { value: reached(stage < now), gradient: 0 };
  return { value: 1, gradient: stage === 0 || phase === "loss" ? 0 : phase === "update" ? 1 : reached(stage > now) };
}

function drawUnits(surface: Surface, flow: Flow, stage: number, block: Block): void {
  const { context, palette } = surface;
  const { values, mask, layer } = flow.stages[stage] ?? { values: new Float32Array() };
  const shown = arrival(flow, stage);
  const reach = flow.phase === "backward" ? 1 : 0;
  const involved =
    flow.phase === "update" || (stage >= flow.stage - Number(flow.phase !== "loss") && stage <= flow.stage + reach);
  const strength = involved ? 1 : DIMMED;
  const [scale, errorScale] = [peakOf(values), peakOf(layer?.errors ?? [], Number.MIN_VALUE)];
  const detailed = block.detail === "tiles" || block.tile >= 26;
  // Behind a number, a stronger colour would hide it.
  const tint = palette.dark ? 0.42 : 0.55;
  const radius = block.detail === "cells" ? 0 : block.tile / 7;
  const fill = (area: Area, corners: number | number[], colour: Rgb, alpha: number) => {
    context.globalAlpha = alpha;
    context.beginPath();
    context.roundRect(area.x, area.y, area.width, area.height, corners);
    context.fillStyle = css(colour);
    context.fill();
  };

  for (let unit = 0; unit < block.count; unit++) {
    const tile = tileOf(block, unit);
    const asked = flow.concealed && flow.focus.stage === stage && flow.focus.unit === unit;
    const [value, error] = [values[unit] ?? 0, layer?.errors[unit] ?? 0];
    // A tile with room for two numbers keeps its value above its gradient.
    const split = shown.gradient > 0 && block.tile >= 36;
    const upper = split ? { ...tile, height: tile.height / 2 } : tile;
    const lower = split ? { ...upper, y: tile.y + upper.height } : tile;
    const hidden = asked && flow.phase === "forward";

    fill(tile, radius, block.detail === "tiles" ? palette.surface : mix(palette.surface, palette.line, 0.4), 1);
    fill(
      tile,
      radius,
      signedColour(hidden ? 0 : ((detailed ? tint : 1) * value) / scale, palette),
      shown.value * strength,
    );
    context.globalAlpha = shown.value * (involved ? 1 : 0.8);
    if (detailed && (split || shown.gradient === 0)) writeIn(surface, upper, hidden ? "?" : value, palette.ink);
    if (shown.gradient > 0) {
      const share =
        detailed && block.tile >= 20 ? 0.06 + (0.16 * Math.abs(error)) / errorScale : Math.abs(error) / errorScale;
      fill(
        lower,
        split ? [0, 0, radius, radius] : radius,
        mix(palette.surface, palette.gradient, share * strength),
        shown.gradient,
      );
      if (detailed) writeIn(surface, lower, asked && flow.phase === "backward" ? "?" : error, palette.gradient);
    }
    context.globalAlpha = 1;
    context.lineWidth = 1;
    context.strokeStyle = css(palette.ink, involved ? 0.34 : 0.16);
    if (detailed) {
      outline(context, tile, radius);
      context.stroke();
    }
    if (mask?.[unit] === 0 && shown.value === 1 && !hidden) crossOut(surface, tile);
  }
}

function crossOut({ context, palette }: Surface, { x, y, width, height }: Area): void {
  context.beginPath();
  for (const [from, to] of [
    [0.12, 0.88],
    [0.88, 0.12],
  ] as const) {
    context.moveTo(x + from * width, y + 0.12 * height);
    context.lineTo(x + to * width, y + 0.88 * height);
  }
  context.strokeStyle = css(palette.muted, 0.7);
  context.stroke();
}

function drawLoss(surface: Surface, flow: Flow, output: Block, start: number): void {
  const { context, palette, width } = surface;
  const { loss, phase, travel } = flow;
  if (!loss) return;
  const middle = output.y + output.height / 2;
  const box = { x: width - LOSS_ROOM + 18, y: middle - 22, width: LOSS_ROOM - 20, height: 44 };
  const known = phase !== "input" && phase !== "forward";
  const returning = phase === "backward" && flow.stage === flow.stages.length - 1;
  const active = phase === "loss" || phase === "update" || returning;

  setText(surface, "center", 16, returning ? palette.gradient : palette.muted);
  context.fillText(returning ? "←" : "→", Math.max(start, box.x - 10), middle);
  outline(context, box, 10);
  context.fillStyle = css(palette.surface);
  context.fill();
  context.strokeStyle = css(palette.ink, phase === "loss" ? 1 : active ? 0.34 : 0.16);
  context.lineWidth = phase === "loss" ? 2 : 1;
  context.stroke();
  const centre = box.x + box.width / 2;
  setText(surface, "center", 12);
  context.fillText(phase === "update" ? "new loss" : "loss", centre, box.y - 11);
  const captions = phase === "update" ? ["was", formatNumber(loss.before)] : loss.captions;
  for (const [line, text] of captions.entries())
    context.fillText(text, centre, box.y + box.height + 12 + 15 * line, LOSS_ROOM - 16);
  const value = phase === "update" && travel === 1 ? loss.after : loss.before;
  if (known)
    writeIn(surface, box, flow.concealed && phase === "loss" ? "?" : value, active ? palette.ink : palette.muted);
}

function drawWires(surface: Surface, flow: Flow, stage: number): void {
  const { phase, stage: now, focus, hover, travel } = flow;
  const gap = gapAt(flow, stage);
  if (!gap) return;
  const active = phase === "update" || (stage === now && (phase === "forward" || phase === "backward"));
  const pointed = hover?.stage === stage && hover.term !== undefined;
  const weights = phase === "update" && travel === 1 ? gap.layer.updated : gap.layer.weights;
  surface.context.globalAlpha = active || pointed ? 1 : DIMMED_WIRES[surface.palette.dark ? "dark" : "light"];
  // The wire's own label is drawn later, and says more than its weight.
  const touched = (active && focus.stage === stage) || (phase === "backward" && stage === now + 1);
  const lit = pointed ? hover : touched ? { stage: focus.stage, unit: focus.unit } : undefined;
  drawGap(surface, { ...gap, weights }, lit);
  surface.context.globalAlpha = 1;
  const before = flow.layout.blocks[stage - 2];
  if (before && flow.description.stages[stage]?.role === "projection") {
    drawSkip(surface, before, gap.source, gap.target);
  }
}

function drawRing({ context, palette }: Surface, block: Block | undefined, unit: number, thickness: number): void {
  if (!block) return;
  const { x, y, width } = tileOf(block, unit);
  outline(context, { x: x - 2, y: y - 2, width: width + 4, height: width + 4 }, block.tile / 7 + 2);
  context.strokeStyle = css(palette.ink);
  context.lineWidth = thickness;
  context.stroke();
}

export function drawFlow(surface: Surface, flow: Flow): void {
  const { layout, names, phase, focus, hover } = flow;
  const { blocks } = layout;
  if (blocks.some(({ tile }) => tile <= 0)) return;
  for (const stage of blocks.keys()) drawWires(surface, flow, stage);
  drawTraffic(surface, flow);
  for (const [stage, block] of blocks.entries()) {
    const pixels = stage === 0 && flow.description.imageSide > 0 && flow.stages[0]?.values;
    if (pixels) within(surface, block, 6, () => drawPixels(surface, pixels, block));
    else drawUnits(surface, flow, stage, block);
  }
  drawNames(surface, blocks[0], names.inputs, "left");

  const output = blocks.at(-1);
  if (!output) return;
  const end = output.x + output.width;
  const named = { ...surface, width: surface.width - (flow.loss ? LOSS_ROOM : 0) };
  if (named.width - end > 20) drawNames(named, output, names.outputs, "right");
  drawLoss(surface, flow, output, end + 8);
  if (phase !== "input" && phase !== "loss") drawRing(surface, blocks[focus.stage], focus.unit, 2);
  if (hover) drawRing(surface, blocks[hover.stage], hover.unit, 1);
  if (hover?.term === undefined || hover.stage !== focus.stage) drawWireLabels(surface, flow);
}
