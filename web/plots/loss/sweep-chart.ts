// Many runs on one chart: each as a hair, and each group's median over its range.
import { setText } from "../axes.ts";
import type { Surface } from "../canvas.tsx";
import { formatTick } from "../format.ts";
import { drawMark } from "../marks.ts";
import { css, legible, type Rgb } from "../palette.ts";
import { drawChance, drawTimeAxis, timeAxis } from "./time-axis.ts";

type Series = ArrayLike<number>;

/** `pace` is the length of one step in the axis's unit. */
export type Line = { steps: Series; losses: Series; pace: number; diverged?: boolean };

export type Group = {
  colour: Rgb;
  /** Of the marks along its median, which tell it from the others where colour does not. */
  shape?: number;
  runs: Line[];
  median: Line;
  range?: { low: Series; high: Series } | undefined;
  faint?: boolean;
};

type SweepChart = { groups: Group[]; end: number; unit: string; chance: number; playhead?: number };

const MARK_SPACING = 180;

/** From the lowest loss to a little above the start. An explosion leaves through the top. */
function lossRange({ groups, chance }: SweepChart): [number, number] {
  const runs = groups.flatMap((group) => group.runs);
  const starts = runs.map(({ losses }) => losses[0] ?? 0).filter(Number.isFinite);
  const high = 2 * Math.max(chance || 0, Math.min(30 * chance || Infinity, Math.max(0, ...starts))) || 1;
  let low = high / 3;
  for (const { losses } of runs) for (let i = 0; i < losses.length; i++) low = Math.min(low, losses[i] || low);
  return [Math.max(0.8 * low, high * 1e-6), high];
}

export function drawSweepChart(surface: Surface, chart: SweepChart): void {
  const { context, palette } = surface;
  const axis = timeAxis(surface, chart.end);
  const { left, right, top, bottom, x } = axis;
  const [low, high] = lossRange(chart);
  const decades = Math.log10(high / low);
  const decade = (bottom - top) / decades;
  const y = (loss = Number.NaN) => (loss < high ? bottom - decade * Math.log10(Math.max(1, loss / low)) : top);

  function trace({ steps, losses, pace }: Line, { count = steps.length, backwards = false } = {}): void {
    for (let i = 0; i < count; i++) {
      const at = backwards ? count - 1 - i : i;
      context.lineTo(x((steps[at] ?? 0) * pace), y(losses[at]));
    }
  }

  /** A line that explodes ends where it reaches the top for good. */
  function stroke(line: Line, colour: string, lineWidth: number): void {
    let shown = line.steps.length;
    while (shown > 2 && !((line.losses[shown - 2] ?? 0) < high) && !((line.losses[shown - 1] ?? 0) < high)) shown--;
    const end = x((line.steps[shown - 1] ?? 0) * line.pace);
    context.beginPath();
    trace(line, { count: shown });
    if (line.diverged) context.lineTo(end, top);
    Object.assign(context, { strokeStyle: colour, lineWidth, lineJoin: "round" });
    context.stroke();
    if (!line.diverged) return;
    context.beginPath();
    for (const lean of [-4, 4]) {
      context.moveTo(end - lean, top - 4);
      context.lineTo(end + lean, top + 4);
    }
    context.lineWidth = 2;
    context.stroke();
  }

  const every = Math.max(1, Math.ceil(18 / decade)); // a chart lower than its margins has a negative decade
  for (let power = Math.floor(Math.log10(high)); 10 ** (power + 1) > low; power -= every) {
    const digits = decade > 200 ? [1, 2, 5] : decade > 70 ? [1, 3] : [1];
    for (const tick of digits.map((digit) => digit * 10 ** power).filter((at) => at >= low && at <= high)) {
      context.fillStyle = css(palette.line, 0.5);
      context.fillRect(left, Math.round(y(tick)), right - left, 1);
      setText(surface, "right");
      context.fillText(tick < 0.001 ? tick.toExponential(0).replace("-", "−") : formatTick(tick), left - 4, y(tick));
    }
  }
  context.fillStyle = css(palette.line);
  context.fillRect(left, bottom, right - left, 1);
  drawTimeAxis(surface, axis, chart.unit);

  const groups = [...chart.groups].sort((a, b) => Number(b.faint ?? false) - Number(a.faint ?? false));
  for (const { colour, runs, median, range, faint } of groups) {
    if (range && !faint) {
      context.beginPath();
      trace({ ...median, losses: range.low });
      trace({ ...median, losses: range.high }, { backwards: true });
      context.fillStyle = css(colour, 0.14);
      context.fill();
    }
    // A faint group keeps only the hairs that explode. The rest would be mud, and most of the time spent drawing.
    for (const run of runs) {
      if (run.diverged || !faint) stroke(run, css(colour, run.diverged && !faint ? 0.8 : 0.4), 0.75);
    }
  }
  for (const { colour, median, faint } of groups)
    stroke(median, css(legible(colour, palette), faint ? 0.35 : 1), faint ? 1 : 2.25);
  for (const [index, { colour, shape, median, faint }] of chart.groups.entries()) {
    if (faint || shape === undefined) continue;
    // Staggered, so that lines which run together do not hide each other's marks.
    const places = Array.from(median.steps, (step) => x(step * median.pace));
    for (let place = left + 30 + 14 * (index % 10); place < right; place += MARK_SPACING) {
      const at = places.findIndex((it) => it >= place);
      const loss = median.losses[at] ?? high;
      if (loss < high) drawMark(surface, { x: places[at] ?? 0, y: y(loss), radius: 4, colour, shape });
    }
  }
  if (chart.chance > 0) drawChance(surface, axis, y(chart.chance));

  if (chart.playhead === undefined) return;
  context.fillStyle = css(palette.ink);
  context.fillRect(x(chart.playhead) - 0.5, top, 1, bottom - top);
  context.beginPath();
  context.arc(x(chart.playhead), bottom, 5, 0, 2 * Math.PI);
  context.fill();
}
