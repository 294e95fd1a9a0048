// Which example is being walked, and the ways to pick another.
import { ChevronLeft, ChevronRight, Dices } from "lucide-preact";
import { useCallback, useMemo, useRef } from "preact/hooks";
import { drawAxes, drawPaper, PLOT_RADIUS, plotWithAxes, within } from "../../plots/axes.ts";
import { Canvas, type Surface, useSize } from "../../plots/canvas.tsx";
import { formatCount, formatNumber } from "../../plots/format.ts";
import { drawExamples, markRadius, positionOf, valueScale } from "../../plots/marks.ts";
import { drawCurves } from "../../plots/output/curves.ts";
import { drawField } from "../../plots/output/field.ts";
import { drawPixels } from "../../plots/output/images.ts";
import { css } from "../../plots/palette.ts";
import { useFrameRequest, usePlayground } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { NumberInput } from "../controls/inputs.tsx";
import { Segmented } from "../controls/segmented.tsx";
import { classNames, inputNames } from "../names.ts";
import { digitsOf } from "./arithmetic/expression.ts";
import type { Traced } from "./arithmetic/traced.ts";

type Props = { traced: Traced; pick(row: number): void };

const INPUTS_LISTED = 60;

function Plotted({ traced, pick }: Props) {
  const { run, row, trace } = traced;
  const { view, bounds, task } = run.description;
  const { session } = usePlayground();
  useFrameRequest({ output: true });
  const field = session.run.value === run ? session.frame.value?.field : undefined;
  const room = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room);
  const side = Math.min(width, height + 2);
  const size = view === "plane" ? { width: side, height: side - 2 } : { width, height };
  const plot = plotWithAxes(size, bounds, view === "plane" ? 24 : 34);
  const places = useMemo(() => new Map(Array.from(run.examples.rows, (it, index) => [it, index])), [run]);

  function ring({ context, palette }: Surface, of: number, radius: number, thickness: number): void {
    const index = places.get(of);
    if (index === undefined) return;
    const { x, y } = positionOf(run, plot, index);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    // A halo parts the ring from the marks around it.
    Object.assign(context, { strokeStyle: css(palette.surface), lineWidth: 2.5 * thickness });
    if (thickness > 1) context.stroke();
    context.strokeStyle = css(palette.ink, thickness > 1 ? 1 : 0.6);
    context.lineWidth = thickness;
    context.stroke();
  }

  function drawData(surface: Surface): void {
    drawPaper(surface, plot);
    within(surface, plot.area, PLOT_RADIUS, () => {
      surface.context.globalAlpha = 0.6;
      if (field && view === "plane") drawField(surface, plot.area, field, task, valueScale(run.examples));
      surface.context.globalAlpha = 1;
      drawExamples(surface, plot, run);
      if (field && view === "curve") drawCurves(surface, plot, field, css(surface.palette.positive), 2);
    });
    drawAxes(surface, plot, view === "plane" ? { x: "x₁", y: "x₂" } : { x: "x", y: "y" });
  }

  const drawOnChange = useCallback(drawData, [run, field, width, height]);

  function drawRings(surface: Surface): void {
    const radius = markRadius(plot, run.examples.count);
    within(surface, plot.area, PLOT_RADIUS, () => {
      if (traced.examples < run.description.trainRows)
        for (const mate of trace.rows) ring(surface, mate, radius + 2, 1);
      ring(surface, row, radius + 6, 2.5);
    });
  }

  function pickNearest({ offsetX, offsetY }: PointerEvent): void {
    const distances = Array.from(run.examples.rows, (_, index) => {
      const { x, y } = positionOf(run, plot, index);
      return Math.hypot(x - offsetX, y - offsetY);
    });
    pick(run.examples.rows[distances.indexOf(Math.min(...distances))] ?? row);
  }

  return (
    <div ref={room} class="output-room">
      {side > 60 && (
        <div
          class="layers pointing"
          style={{ width: `${size.width}px`, height: `${size.height}px` }}
          onPointerUp={pickNearest}
        >
          <Canvas draw={drawOnChange} />
          <Canvas
            draw={drawRings}
            summary={`The data, with a ring around row ${formatCount(row + 1)}: ${labelOf(traced)}.`}
          />
        </div>
      )}
    </div>
  );
}

function Pictured({ traced }: { traced: Traced }) {
  function draw(surface: Surface): void {
    const { width, height } = surface;
    const side = Math.min(width, height);
    const area = { x: (width - side) / 2, y: 0, width: side, height: side };
    within(surface, area, PLOT_RADIUS, () => drawPixels(surface, traced.units(0, "values"), area));
  }
  return (
    <div class="output-room">
      <Canvas draw={draw} summary={`The image being followed, as the network gets it: ${labelOf(traced)}.`} />
    </div>
  );
}

function Listed({ traced }: { traced: Traced }) {
  const names = inputNames(traced.run.description).slice(0, INPUTS_LISTED);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
    <div class="output-room listed" tabIndex={0}>
      <table class="numbers">
        <caption>As the network gets it</caption>
        <tbody>
          {names.map((name, unit) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{digitsOf(traced.value(0, unit))}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** What the example is, in the data's own words. `asTrained` gives a numeric target as the loss sees it. */
export function labelOf(traced: Traced, asTrained = false): string {
  const { description, examples } = traced.run;
  const targets = traced.outputs("targets");
  const names = classNames(description);
  if (description.task === "multilabel")
    return names.filter((_, label) => targets[label] === 1).join(", ") || "no label";
  if (description.task === "classification")
    return names[targets.length > 1 ? targets.indexOf(1) : Number(targets[0] === 1)] ?? "";
  if (asTrained) return Array.from(targets, (value) => formatNumber(value)).join(", ");
  const value = examples.targets[examples.rows.indexOf(traced.row)];
  return value === undefined ? "" : `${description.targets[0]} = ${formatNumber(value)}`;
}

export function ExamplePanel({ traced }: { traced: Traced }) {
  const { walk } = usePlayground();
  const { description, experiment, examples } = traced.run;
  const { batch, training, redraw } = walk.request.value;
  const { hidden } = experiment.network;
  const needsMates = training && hidden.some(({ norm }) => norm === "batch");
  const random = needsMates || (training && hidden.some(({ dropout }) => dropout > 0));
  const heldOut = examples.heldOut[examples.rows.indexOf(traced.row)] === 1;

  const pick = (row: number) => walk.ask({ row, batch: batch && traced.trace.rows.includes(row) });
  const turn = (by: number) => {
    const rows = batch ? traced.trace.rows : examples.rows;
    pick(rows.at((rows.indexOf(traced.row) + by) % rows.length) ?? 0);
  };

  return (
    <section class="example-panel" aria-label="Example">
      <header>
        <h2>Example</h2>
        <IconButton icon={ChevronLeft} label="Previous example" onClick={() => turn(-1)} />
        <NumberInput
          aria-label="Row"
          text={formatCount(traced.row + 1)}
          onChange={(number) => pick(Math.max(0, Math.min(description.rows, Math.round(number)) - 1))}
        />
        <IconButton icon={ChevronRight} label="Next example" onClick={() => turn(1)} />
        <span class="label">
          {labelOf(traced)}
          {heldOut && " · held out"}
        </span>
      </header>
      {description.view !== "table" ? (
        <Plotted traced={traced} pick={pick} />
      ) : description.imageSide > 0 ? (
        <Pictured traced={traced} />
      ) : (
        <Listed traced={traced} />
      )}
      <footer>
        <Segmented
          label="Examples"
          value={batch}
          choices={[
            {
              value: false,
              label: "One",
              title: needsMates
                ? "Batch norm needs batch-mates in training, so your example joins a batch"
                : "One example alone",
            },
            { value: true, label: "Batch", title: "The batch that the run trains on next" },
          ]}
          onChange={(to) => walk.ask({ batch: to, row: to ? -1 : traced.row })}
        />
        <Segmented
          label="Pass"
          value={training}
          choices={[
            { value: true, label: "Training", title: "Forward, loss, backward and update" },
            { value: false, label: "Predict", title: "Evaluation mode: forward only, with no dropout" },
          ]}
          onChange={(to) => walk.ask({ training: to })}
        />
        {random && (
          <IconButton
            icon={Dices}
            label="Same example again, with new masks and batch-mates"
            onClick={() => walk.ask({ row: traced.row, redraw: redraw + 1 })}
          />
        )}
      </footer>
    </section>
  );
}
