// The layer over the output that takes strokes and moves the probe, by pointer or by keyboard.
import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Plot } from "../../plots/axes.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { formatNumber } from "../../plots/format.ts";
import { classStyle, drawMark, markRadius } from "../../plots/marks.ts";
import { css, signedColour } from "../../plots/palette.ts";
import { withPoints } from "../../state/editing/changes.ts";
import { ERASER_REACH, type Position, Stroke, snap } from "../../state/editing/painting.ts";
import { useFrameRequest, usePlayground } from "../context.ts";
import { outputNames } from "../names.ts";
import { canPaint } from "./brushes.tsx";

/** Pixels that an arrow key moves the cursor. */
const ARROWS: Record<string, Position> = {
  ArrowLeft: [-12, 0],
  ArrowRight: [12, 0],
  ArrowUp: [0, -12],
  ArrowDown: [0, 12],
};

export function Easel({ run, plot }: { run: Run; plot: Plot }) {
  const playground = usePlayground();
  const { view, experiment } = playground;
  const { bounds, task } = run.description;
  const easel = { bounds, view: run.description.view === "curve" ? "curve" : "plane" } as const;
  const brush = canPaint(run) && view.allows("paint") ? view.brush.value : undefined;
  const painted = experiment.data.points ?? [];

  const stroke = useRef<Stroke | undefined>(undefined);
  const [cursor, setCursor] = useState<Position>();
  const probing = cursor && brush === undefined && !stroke.current;
  useFrameRequest({ probe: probing ? cursor.slice(0, easel.view === "curve" ? 1 : 2) : undefined });

  const at = (x: number, y: number) => snap(easel, [plot.x.invert(x), plot.y.invert(y)]);
  const commit = ({ points }: Stroke) => playground.change((it) => withPoints(it, points));

  function onPointerDown({
    offsetX,
    offsetY,
    pointerId,
    currentTarget,
    button,
  }: TargetedPointerEvent<HTMLElement>): void {
    if (button !== 0) return;
    const position = at(offsetX, offsetY);
    const begun = new Stroke(easel, brush, painted, position);
    stroke.current = begun.active && view.allows("paint") ? begun : undefined;
    if (stroke.current) view.select(undefined);
    currentTarget.setPointerCapture(pointerId);
    setCursor(position);
  }

  function onPointerMove({ offsetX, offsetY }: TargetedPointerEvent<HTMLElement>): void {
    const position = at(offsetX, offsetY);
    stroke.current?.moveTo(position);
    setCursor(position);
  }

  function endStroke(): void {
    if (stroke.current) void commit(stroke.current);
    stroke.current = undefined;
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    const arrow = ARROWS[event.key];
    const [x, y] = cursor ?? [(bounds.left + bounds.right) / 2, (bounds.bottom + bounds.top) / 2];
    if (arrow) setCursor(at(plot.x(x) + arrow[0], plot.y(y) + arrow[1]));
    else if (event.key === "Enter" && brush !== undefined) void commit(new Stroke(easel, brush, painted, [x, y]));
    else return;
    event.preventDefault();
  }

  function draw(surface: Surface): void {
    const { context, palette } = surface;
    const radius = markRadius(plot, run.examples.count);
    const kept = new Set(stroke.current?.points ?? painted);
    const known = new Set(painted);
    for (const point of new Set([...known, ...kept])) {
      if (known.has(point) && kept.has(point)) continue;
      const [x = 0, y = 0, value] = point;
      const style = !kept.has(point)
        ? { colour: palette.surface, radius: radius + 1 }
        : value === undefined
          ? { colour: palette.muted }
          : task === "regression"
            ? { colour: signedColour(value, palette) }
            : classStyle(value);
      drawMark(surface, { x: plot.x(x), y: plot.y(y), radius, ...style });
    }
    if (!cursor) return;
    context.strokeStyle = css(palette.ink);
    context.lineWidth = 1.5;
    context.beginPath();
    if (probing && easel.view === "curve") context.rect(plot.x(cursor[0]), plot.area.y, 0, plot.area.height);
    else
      context.arc(
        plot.x(cursor[0]),
        plot.y(cursor[1]),
        brush === "erase" ? ERASER_REACH * plot.area.width : 7,
        0,
        2 * Math.PI,
      );
    context.stroke();
  }

  return (
    <div
      class={brush === undefined ? "easel" : "easel painting"}
      role="application"
      aria-roledescription="plot"
      aria-label={`Arrow keys move the ${brush === undefined ? "probe" : "brush, and Enter paints"}.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys, so it must take focus
      tabIndex={0}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onLostPointerCapture={endStroke}
      onPointerLeave={({ pointerType }) => pointerType !== "touch" && setCursor(undefined)}
      onBlur={() => setCursor(undefined)}
      onKeyDown={onKeyDown}
    >
      <Canvas draw={draw} />
      {cursor && <Readout run={run} cursor={cursor} />}
    </div>
  );
}

/** Where the cursor is, and what the network says there. */
function Readout({ run: { description }, cursor }: { run: Run; cursor: Position }) {
  const { session } = usePlayground();
  const outputs = [...(session.frame.value?.probe?.values.at(-1) ?? [])];
  const likeliest =
    description.task === "classification" ? [outputs.indexOf(Math.max(...outputs))] : [...outputs.keys()];
  const names = outputNames(description);
  const answers = likeliest
    .filter((unit) => unit >= 0)
    .map((unit) => {
      const name = description.task === "regression" ? names[unit] : `P(${names[unit]})`;
      return `${name} = ${formatNumber(outputs[unit] ?? 0)}`;
    });
  const place =
    description.view === "curve" && answers.length > 0
      ? `x = ${formatNumber(cursor[0])}`
      : `(${cursor.map((value) => formatNumber(value)).join(", ")})`;
  return (
    <p class="readout" aria-live={session.playing.value ? "off" : "polite"}>
      {[place, answers.join(", ")].filter(Boolean).join(" → ")}
    </p>
  );
}
