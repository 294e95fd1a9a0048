// What travels along the wires in Step, and the numbers written on them.
import type { Matrix } from "../../engine/trainer/protocol.ts";
import type { Surface } from "../canvas.tsx";
import { digitsToTell, formatNumber } from "../format.ts";
import { peakOf } from "../heatmap.ts";
import { css } from "../palette.ts";
import type { Flow, FlowLayer } from "./flow.ts";
import { type Point, pointOn, type Wire, wireBetween } from "./network-layout.ts";
import { curveTo, drawBadge, type Gap } from "./network-wires.ts";

type FlowGap = Gap & { layer: FlowLayer };
type Carried = { wire: Wire; amount: number; own: boolean };

/** More wires than this into one neuron leave no room to label each. */
const MOST_LABELS = 6;

export function gapAt({ layout: { blocks }, stages }: Flow, stage: number): FlowGap | undefined {
  const [source, target, layer] = [blocks[stage - 1], blocks[stage], stages[stage]?.layer];
  return source && target && layer && { stage, source, target, layer, weights: layer.weights };
}

const cellOf = ({ values, columns }: Matrix, unit: number, input: number) => values[unit * columns + input] ?? 0;

/** The wires that are drawn, each with what it carries. A ribbon of weights carries along its middle. */
function carried(
  gap: FlowGap,
  amount: (unit: number, input: number) => number,
  own: (unit: number, input: number) => boolean,
): Carried[] {
  const { source, target } = gap;
  if (source.detail === "cells" || target.detail === "cells") {
    return [0.08, 0.92].map((share) => {
      const from = { x: source.x + source.width + 3, y: source.y + share * source.height };
      return { wire: { from, to: { x: target.x - 3, y: target.y + share * target.height } }, amount: 0.4, own: true };
    });
  }
  const wires: Carried[] = [];
  const all = source.detail === "tiles" && target.detail === "tiles";
  for (let unit = 0; unit < target.count; unit++) {
    for (let input = 0; input < source.count; input++) {
      if (!all && !own(unit, input)) continue;
      wires.push({
        wire: wireBetween(source, input, target, unit),
        amount: amount(unit, input),
        own: own(unit, input),
      });
    }
  }
  const scale = peakOf(
    wires.map((it) => it.amount),
    Number.MIN_VALUE,
  );
  return wires.map((it) => ({ ...it, amount: it.amount / scale }));
}

function drawPulse({ context }: Surface, { x, y }: Point, amount: number, colour: string): void {
  context.beginPath();
  context.arc(x, y, 1.5 + 4.5 * Math.sqrt(Math.abs(amount)), 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

/** A purple arrow that has come `share` of the way back along a wire. */
function drawArrow({ context, palette }: Surface, { wire, amount, own }: Carried, share: number): void {
  const thickness = 1 + 3 * Math.abs(amount);
  const head = 4 + 1.4 * thickness;
  const tip = pointOn(wire, 1 - share);
  const tail = pointOn(wire, Math.min(1, 1 - share + 0.06));
  context.save();
  context.strokeStyle = context.fillStyle = css(palette.gradient, own ? 0.95 : 0.28);
  context.save();
  context.beginPath();
  context.rect(tip.x + head * 0.8, 0, wire.to.x, context.canvas.height);
  context.clip();
  context.beginPath();
  curveTo(context, wire);
  context.lineWidth = thickness;
  context.stroke();
  context.restore();
  context.translate(tip.x, tip.y);
  context.rotate(Math.atan2(tail.y - tip.y, tail.x - tip.x));
  context.beginPath();
  context.moveTo(0, 0);
  context.lineTo(head, -head * 0.55);
  context.lineTo(head, head * 0.55);
  context.fill();
  context.restore();
}

/** Every wire flashes at once, as widely as its weight moves. */
function drawUpdate({ context, palette }: Surface, flow: Flow): void {
  context.strokeStyle = css(palette.gradient, 0.5 * Math.sin(Math.PI * flow.travel));
  for (const gap of flow.stages.flatMap((_, stage) => gapAt(flow, stage) ?? [])) {
    const { weights, updated } = gap.layer;
    const change = (unit: number, input: number) => cellOf(updated, unit, input) - cellOf(weights, unit, input);
    for (const { wire, amount } of carried(gap, change, () => false)) {
      if (amount === 0) continue;
      context.beginPath();
      curveTo(context, wire);
      context.lineWidth = 1 + 6 * Math.abs(amount);
      context.stroke();
    }
  }
}

/** Forward, each wire carries weight × input. Backward, it carries weight × the gradient of the neuron it feeds. */
export function drawTraffic(surface: Surface, flow: Flow): void {
  const { phase, stage, focus, travel } = flow;
  const share = Math.min(1, travel / 0.8);
  const eased = share * share * (3 - 2 * share);
  const gap = gapAt(flow, phase === "backward" ? stage + 1 : stage);
  if (!gap) return;
  const { weights, inputs, errors } = gap.layer;

  if (phase === "backward") {
    const amount = (unit: number, input: number) => cellOf(weights, unit, input) * (errors[unit] ?? 0);
    for (const it of carried(gap, amount, (_, input) => input === focus.unit))
      if (it.amount !== 0) drawArrow(surface, it, eased);
  } else if (phase === "update" && travel < 1) {
    drawUpdate(surface, flow);
  } else if (phase === "forward" && share < 1) {
    const amount = (unit: number, input: number) => cellOf(weights, unit, input) * (inputs[input] ?? 0);
    for (const it of carried(gap, amount, (unit) => unit === focus.unit)) {
      const colour = it.amount < 0 ? surface.palette.negative : surface.palette.positive;
      if (it.amount !== 0) drawPulse(surface, pointOn(it.wire, eased), it.amount, css(colour, it.own ? 1 : 0.55));
    }
  }
}

/** On the focused neuron's wires: their weights, then their gradients, and at the update old value and new. */
export function drawWireLabels(surface: Surface, flow: Flow): void {
  const { phase, focus, concealed, travel } = flow;
  const gap = gapAt(flow, focus.stage);
  if (!gap || phase === "input" || phase === "loss" || (phase !== "forward" && travel < 1)) return;
  const { source, target, layer } = gap;
  if (source.detail === "cells" || target.detail === "cells") return;
  const room = target.x - source.x - source.width;
  const roomy = source.count <= MOST_LABELS && source.pitch >= 26 && room > (phase === "update" ? 190 : 84);

  for (let input = 0; input < source.count; input++) {
    const chosen = input === focus.term;
    if (!chosen && !roomy) continue;
    const cell = (matrix: Matrix) => cellOf(matrix, focus.unit, input);
    const [before, after] = [cell(layer.weights), cell(layer.updated)];
    const digits = phase === "update" ? digitsToTell(before, after) : 3;
    const answer = (value: number) => (concealed ? "?" : formatNumber(value, digits));
    const old = formatNumber(before, digits);
    const update = room > 130 ? `${old} → ${answer(after)}` : answer(after);
    const text = { forward: old, backward: answer(cell(layer.gradients)), update }[phase];
    const { x, y } = pointOn(
      wireBetween(source, input, target, focus.unit),
      roomy ? (phase === "update" ? 0.33 : 0.27) : 0.5,
    );
    const ink = phase === "backward" ? surface.palette.gradient : surface.palette.ink;
    drawBadge(surface, text, x, y, ink, !chosen);
  }
}
