// An activation's curve or its slope, with real values of z on it.
import { drawCard, extent, PLOT_RADIUS, plotIn, setText, within } from "./axes.ts";
import type { Surface } from "./canvas.tsx";
import { formatTick } from "./format.ts";
import { css, type Rgb } from "./palette.ts";

const CURVE_POINTS = 161;
const LEAST_REACH = 3;

/** Evenly spaced z either side of zero, out to a round number that is at least `reach`. */
export function curveInputs(reach: number): number[] {
  const unit = 10 ** Math.floor(Math.log10(Math.max(reach, 1)));
  const end = Math.min(1e30, Math.max(LEAST_REACH, Math.ceil(reach / unit) * unit) || LEAST_REACH);
  return Array.from({ length: CURVE_POINTS }, (_, index) => end * ((2 * index) / (CURVE_POINTS - 1) - 1));
}

type ActivationPicture = {
  inputs: number[];
  values: Float32Array;
  colour?: Rgb;
  /** With a slope, it gets a tangent. */
  point?: { z: number; value: number; slope?: number };
  dots?: { inputs: number[]; values: Float32Array };
};

export function drawActivation(surface: Surface, { inputs, values, colour, point, dots }: ActivationPicture): void {
  const { context, palette, width, height } = surface;
  const [bottom, top] = extent([0, ...values], 0.16);
  const end = inputs.at(-1) ?? 1;
  const { area, x, y } = plotIn(drawCard(surface), { left: -end, right: end, bottom, top });
  const stroke = (points: [z: number, value: number][], style: string, thickness: number) => {
    context.beginPath();
    for (const [z, value] of points) context.lineTo(x(z), y(value));
    context.strokeStyle = style;
    context.lineWidth = thickness;
    context.stroke();
  };
  const dot = (z: number, value: number, radius: number, style: string) => {
    context.beginPath();
    context.arc(x(z), y(value), radius, 0, 2 * Math.PI);
    context.fillStyle = style;
    context.fill();
  };

  within(surface, area, PLOT_RADIUS, () => {
    context.fillStyle = css(palette.line);
    context.fillRect(0, Math.round(y(0)), width, 1);
    context.fillRect(Math.round(x(0)), 0, 1, height);

    context.lineJoin = "round";
    stroke(
      inputs.map((z, index) => [z, values[index] ?? 0]),
      css(colour ?? palette.ink),
      2,
    );
    for (const [index, z] of dots?.inputs.entries() ?? []) {
      dot(z, dots?.values[index] ?? 0, 3.5, css(z < 0 ? palette.negative : palette.positive, 0.3));
    }
    // Ticks go on top, with a halo, since the curve runs along both axes.
    const label = (tick: number, across: number, down: number) => {
      Object.assign(context, { strokeStyle: css(palette.surface), lineWidth: 3 });
      context.strokeText(formatTick(tick), across, down);
      context.fillText(formatTick(tick), across, down);
    };
    setText(surface, "center", 11);
    for (const tick of x.ticks(4))
      if (tick !== 0 && Math.abs(tick) < 0.92 * end) label(tick, x(tick), Math.min(height - 6, y(0) + 10));
    setText(surface, "right", 11);
    for (const tick of y.ticks(2)) if (tick !== 0 && y(tick) > 6) label(tick, x(0) - 5, y(tick));
    if (!point) return;
    const { z, value, slope } = point;
    context.setLineDash([3, 3]);
    stroke(
      [
        [z, 0],
        [z, value],
        [0, value],
      ],
      css(palette.muted),
      1,
    );
    context.setLineDash([]);
    const along = (run: number): [number, number] => [z + run, value + (slope ?? 0) * run];
    if (slope !== undefined) stroke([along(-0.4 * end), along(0.4 * end)], css(palette.gradient), 2);
    dot(z, value, 6, css(palette.surface));
    dot(z, value, 4.5, css(palette.ink));
  });
}
