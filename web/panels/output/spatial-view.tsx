// The output for data with a place: a field over the plane, or a curve along one input.

import { useCallback, useMemo, useRef } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { drawAxes, drawPaper, PLOT_RADIUS, type Plot, plotWithAxes, within } from "../../plots/axes.ts";
import { Canvas, type Surface, useSize } from "../../plots/canvas.tsx";
import { drawExamples, drawMistakes, valueScale } from "../../plots/marks.ts";
import { drawCurves, drawResponse } from "../../plots/output/curves.ts";
import { drawField, drawValues } from "../../plots/output/field.ts";
import { css } from "../../plots/palette.ts";
import { withPoints } from "../../state/editing/changes.ts";
import { examplePoints } from "../../state/editing/painting.ts";
import { usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { Easel } from "./easel.tsx";
import { summariseOutput } from "./summary.ts";

type Props = { run: Run };

/** What changes with every frame. It lies beneath the examples, which are drawn once. */
function Answer({ run, plot }: Props & { plot: Plot }) {
  const { view, task, trainRows } = run.description;
  const frame = usePlayground().session.frame.value;
  const { field, contributions, predictions, enlarged } = frame ?? {};

  function drawCurve(surface: Surface): void {
    if (enlarged?.pictures) drawResponse(surface, plot.area, enlarged.pictures.values, plot.y);
    else if (contributions) drawCurves(surface, plot, contributions, css(surface.palette.positive, 0.3), 1);
  }

  function drawPlane(surface: Surface): void {
    if (enlarged?.pictures && enlarged.stage < run.description.stages.length - 1) {
      drawValues(surface, plot.area, enlarged.pictures);
    } else if (field) {
      drawField(surface, plot.area, field, task, valueScale(run.examples));
      if (predictions && task !== "regression") drawMistakes(surface, plot, run, predictions);
    }
  }

  function draw(surface: Surface): void {
    drawPaper(surface, plot);
    if (trainRows === 0 && !enlarged) return;
    within(surface, plot.area, PLOT_RADIUS, () => (view === "curve" ? drawCurve : drawPlane)(surface));
  }
  // Moving the probe changes the frame and none of these.
  const drawOnChange = useCallback(draw, [run, plot, field, contributions, predictions, enlarged]);
  return <Canvas draw={drawOnChange} summary={summariseOutput(run, frame)} />;
}

/** The fitted curve goes over the examples, which would otherwise bury it. */
function Fit({ plot }: { plot: Plot }) {
  const { field, enlarged } = usePlayground().session.frame.value ?? {};
  const draw = (surface: Surface) =>
    within(surface, plot.area, PLOT_RADIUS, () => {
      if (field && !enlarged) drawCurves(surface, plot, field, css(surface.palette.positive), 3);
    });
  return <Canvas draw={draw} />;
}

function Blank({ run: { description } }: { run: Run }) {
  const playground = usePlayground();
  const view = description.view === "curve" ? "curve" : "plane";
  const fill = () => playground.change((it) => withPoints(it, examplePoints({ view, bounds: description.bounds })));
  return (
    <div class="blank">
      <p>{view === "curve" ? "Draw a curve" : "Draw two kinds of points"}</p>
      <button type="button" class="button outlined" {...useGate("paint")} onClick={fill}>
        Show me an example
      </button>
    </div>
  );
}

export function SpatialView({ run }: Props) {
  const { view, bounds, rows } = run.description;
  const room = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room);
  // The plane is square, so that a circle is round.
  const side = Math.floor(Math.min(width, height + 2));
  const size = useMemo(
    () => (view === "plane" ? { width: side, height: side - 2 } : { width, height }),
    [view, side, width, height],
  );
  // Thousands of marks take long to draw, and a change of network or training moves none of them.
  const data = JSON.stringify([run.experiment.seed, run.experiment.data]);
  const plot = useMemo(() => plotWithAxes(size, bounds, view === "plane" ? 24 : 34), [size, data, view]);

  const drawData = useCallback(
    (surface: Surface) => {
      within(surface, plot.area, PLOT_RADIUS, () => drawExamples(surface, plot, run));
      drawAxes(surface, plot, view === "plane" ? { x: "x₁", y: "x₂" } : { x: "x", y: "y" });
    },
    [plot],
  );

  return (
    <div ref={room} class="output-room">
      {side > 60 && (
        <div class="layers" style={{ width: `${size.width}px`, height: `${size.height}px` }}>
          <Answer run={run} plot={plot} />
          <Canvas draw={drawData} />
          {view === "curve" && rows > 0 && <Fit plot={plot} />}
          <Easel run={run} plot={plot} />
          {rows === 0 && <Blank run={run} />}
        </div>
      )}
    </div>
  );
}
