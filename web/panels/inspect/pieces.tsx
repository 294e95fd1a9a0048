// A fitted curve, taken apart into what each neuron adds.

import type { Run } from "../../engine/trainer/protocol.ts";
import { drawAxes, drawPaper, PLOT_RADIUS, plotWithAxes, within } from "../../plots/axes.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { formatNumber } from "../../plots/format.ts";
import { pictureAt } from "../../plots/heatmap.ts";
import { drawExamples } from "../../plots/marks.ts";
import { drawCurves, drawResponse } from "../../plots/output/curves.ts";
import { css } from "../../plots/palette.ts";
import { usePlayground } from "../context.ts";
import { Slider } from "../controls/inputs.tsx";
import { useInside } from "../inside.ts";

const RESOLUTION = 240;
const ZOOM = 3;
/** Beyond this many, the other pieces would only be a haze behind the chosen one. */
const MOST_DRAWN = 128;

export function Pieces({ run }: { run: Run }) {
  const { view } = usePlayground();
  const { zoomedOut, piece } = view.inspect;
  const zoomed = zoomedOut.value;
  const { stages, bounds: own } = run.description;
  const [across, up] = [own.right - own.left, own.top - own.bottom].map((span) =>
    zoomed ? (span * (ZOOM - 1)) / 2 : 0,
  ) as [number, number];
  const wanted = { left: own.left - across, right: own.right + across, bottom: own.bottom - up, top: own.top + up };
  const seen = useInside(run, "pieces", stages.length > 2 ? [stages.length - 1, wanted, RESOLUTION] : undefined);
  if (stages.length === 2) return <p class="nothing">Add a hidden layer to see its neurons’ pieces.</p>;
  if (!seen) return null;

  const [outputStage, bounds] = seen.question;
  const parts = { count: seen.answer.parts.length / RESOLUTION, resolution: RESOLUTION, values: seen.answer.parts };
  const pointed = [view.hover.value, view.selection.value].find((it) => it?.stage === outputStage - 1);
  const unit = Math.min(pointed?.unit ?? piece.value, parts.count - 1);

  const added = (at: number) => formatNumber(pictureAt(parts, unit).at(at) ?? 0, 2);

  function draw(surface: Surface): void {
    if (!seen) return;
    const { context, palette } = surface;
    const plot = plotWithAxes(surface, bounds, 34);
    drawPaper(surface, plot);
    within(surface, plot.area, PLOT_RADIUS, () => {
      context.globalAlpha = 0.3;
      drawExamples(surface, plot, seen.run);
      context.globalAlpha = 1;
      if (parts.count <= MOST_DRAWN) drawCurves(surface, plot, parts, css(palette.muted, 0.4), 1);
      drawResponse(surface, plot.area, pictureAt(parts, unit), plot.y);
      drawCurves(
        surface,
        plot,
        { count: 1, resolution: RESOLUTION, values: seen.answer.fit },
        css(palette.positive),
        3,
      );
    });
    drawAxes(surface, plot, { x: "x", y: "y" });
  }

  return (
    <>
      <div class="picture-room">
        <Canvas
          draw={draw}
          summary={`The fit, and what neuron ${unit + 1} adds to it: ${added(0)} on the left, ${added(RESOLUTION / 2)} in the middle and ${added(-1)} on the right.`}
        />
      </div>
      <div class="scrubber">
        <span>Neuron {unit + 1}</span>
        <Slider
          label="Neuron"
          valueText={`${unit + 1} of ${parts.count}`}
          min={0}
          max={parts.count - 1}
          step={1}
          value={unit}
          onInput={(to) => {
            piece.value = to;
            view.select(undefined);
          }}
        />
      </div>
      <footer>
        <p>
          Each piece is one neuron of the last hidden layer, times its outgoing weight. With the bias they add up to the
          fit.
        </p>
        <button type="button" class="button outlined" aria-pressed={zoomed} onClick={() => (zoomedOut.value = !zoomed)}>
          Zoom out
        </button>
      </footer>
    </>
  );
}
