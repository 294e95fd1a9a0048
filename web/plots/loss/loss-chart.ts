// Loss against step, with time on a logarithmic axis so that the first steps stay readable in a long run.

import type { History, Score, Scores } from "../../engine/types.ts";
import { setText } from "../axes.ts";
import type { Surface } from "../canvas.tsx";
import { formatTick } from "../format.ts";
import { css } from "../palette.ts";
import { linearScale } from "../scale.ts";
import { drawChance, drawTimeAxis, timeAxis } from "./time-axis.ts";

export type LossChart = {
  history: History;
  ghost: History | undefined;
  step: number;
  /** The losses at `step`, which may fall between the points of the history. */
  scores: Scores;
  /** The last step on the axis. */
  end: number;
  chance: number;
  /** The steps at which something was changed by hand. */
  edits: number[];
  diverged: boolean;
  /** The point of the history with the best validation loss, if the run went on to do worse. */
  best: number | undefined;
  /** The step at which the first trouble began. */
  trouble: number | undefined;
  /** Whether to shade the gap between the two losses from the best point on. */
  overfitting: boolean;
};

type Series = Float64Array | Float32Array | number[];
type Curves = Record<keyof History, Series>;

const DASHES = [5, 4];
const LEAST_TICK_GAP = 16;

/** The top of the axis: room for chance and the start, but not for an explosion, which leaves through the top. */
export function lossCeiling({ history, chance }: Pick<LossChart, "history" | "chance">): number {
  const losses = [...history.train, ...history.validation].filter(Number.isFinite);
  const start = Math.max(...[chance, history.train[0] ?? 0].filter(Number.isFinite), 0);
  return 1.08 * Math.max(start, Math.min(3 * start, Math.max(0, ...losses))) || 1;
}

export function bestPoint({ validation }: History): number | undefined {
  const lowest = Math.min(...validation);
  const clearlyWorse = (validation.at(-1) ?? 0) > 1.05 * lowest + 0.01 * (validation[0] ?? 0);
  return clearlyWorse ? validation.indexOf(lowest) : undefined;
}

function curvesSoFar({ history, step, scores }: LossChart): Curves {
  const earlier = history.steps.findLastIndex((at) => at < step) + 1;
  const ending = (series: Series, last: number) => [...series.slice(0, earlier), last];
  const lossOf = ({ rows, loss }: Score) => (rows > 0 ? loss : Number.NaN);
  return {
    steps: ending(history.steps, step),
    train: ending(history.train, lossOf(scores.train)),
    validation: ending(history.validation, lossOf(scores.validation)),
  };
}

export function drawLossChart(surface: Surface, chart: LossChart): void {
  const { context, palette, height } = surface;
  const { history, ghost, step, chance } = chart;
  const axis = timeAxis(surface, chart.end);
  const { left, right, top, bottom, x } = axis;
  const y = linearScale([0, lossCeiling(chart)], [bottom, top]);

  function trace(steps: Series, losses: Series): void {
    context.beginPath();
    for (const [index, at] of steps.entries()) {
      const loss = losses[index] ?? Number.NaN;
      if (!Number.isNaN(loss)) context.lineTo(x(at), Math.max(-height, y(loss)));
    }
  }

  function stroke(colour: string, lineWidth: number, dashes: number[] = []): void {
    Object.assign(context, { strokeStyle: colour, lineWidth, lineJoin: "round" });
    context.setLineDash(dashes);
    context.stroke();
  }

  function drawRun({ steps, train, validation }: Curves, alpha: number): void {
    trace(steps, train);
    stroke(css(palette.ink, alpha), 1.75);
    trace(steps, validation);
    stroke(css(palette.ink, alpha), 1.5, DASHES);
  }

  const ticks = y.ticks(height < 110 ? 2 : 3);
  const crowded = bottom - y(ticks[1] ?? 0) < LEAST_TICK_GAP;
  for (const tick of ticks.filter((_, index) => !crowded || index % 2 === 0)) {
    context.fillStyle = css(palette.line, tick === 0 ? 1 : 0.5);
    context.fillRect(left, Math.round(y(tick)), right - left, 1);
    setText(surface, "right");
    context.fillText(formatTick(tick), left - 8, y(tick));
  }
  drawTimeAxis(surface, axis, "step");
  drawChance(surface, axis, y(chance));

  const soFar = curvesSoFar(chart);
  const tip = { x: x(step), y: Math.max(top, y(chart.scores.train.loss)) };
  trace(soFar.steps, soFar.train);
  context.lineTo(tip.x, bottom);
  context.lineTo(left, bottom);
  context.fillStyle = css(palette.muted, 0.08);
  context.fill();

  if (chart.overfitting) {
    const since = (series: Series) => [...series].slice(chart.best);
    const steps = since(soFar.steps);
    trace([...steps, ...since(soFar.steps).reverse()], [...since(soFar.validation), ...since(soFar.train).reverse()]);
    context.fillStyle = css(palette.negative, 0.18);
    context.fill();
  }

  if (ghost) drawRun(ghost, 0.2);
  // After Restart the rest of the run is already known.
  if (step < (history.steps.at(-1) ?? 0)) drawRun(history, 0.2);
  drawRun(soFar, 1);

  context.fillStyle = css(palette.ink);
  for (const edit of chart.edits) {
    context.beginPath();
    context.moveTo(x(edit), bottom - 8);
    context.lineTo(x(edit) + 4.5, bottom);
    context.lineTo(x(edit) - 4.5, bottom);
    context.fill();
  }

  const bestStep = history.steps[chart.best ?? -1];
  if (chart.trouble !== undefined) {
    const at = x(chart.trouble);
    const flipped = at > right - 110;
    // The word goes to whichever of the top and the bottom the curve is further from.
    const lossThen = history.train[history.steps.findLastIndex((step) => x(step) <= at + (flipped ? -25 : 25))] ?? 0;
    context.fillStyle = css(palette.negative);
    context.fillRect(at - 0.75, top, 1.5, bottom - top);
    setText(surface, flipped ? "right" : "left", 12, palette.ink);
    const place = [at + (flipped ? -5 : 5), y(lossThen) < (top + bottom) / 2 ? bottom - 9 : top + 3] as const;
    // An outline in the page's colour keeps it readable across a curve.
    Object.assign(context, { strokeStyle: css(palette.background), lineWidth: 5 });
    context.setLineDash([]);
    context.strokeText("trouble", ...place);
    context.fillText("trouble", ...place);
  }
  if (bestStep !== undefined && !chart.diverged) {
    const at = { x: x(bestStep), y: Math.max(top, y(history.validation[chart.best ?? 0] ?? 0)) };
    context.beginPath();
    context.arc(at.x, at.y, 3.5, 0, 2 * Math.PI);
    context.fillStyle = css(palette.background);
    context.fill();
    stroke(css(palette.ink), 1.5);
    setText(surface, "right");
    if (at.x > left + 30 && at.y > top + 10) context.fillText("best", at.x - 4, at.y - 10);
  }

  context.fillStyle = css(chart.diverged ? palette.negative : palette.ink);
  context.fillRect(x(step) - 0.5, tip.y, 1, bottom - tip.y);
  context.beginPath();
  context.arc(x(step), tip.y, 4, 0, 2 * Math.PI);
  context.fill();
  stroke(css(palette.background), 1.5);
}
