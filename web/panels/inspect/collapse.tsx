// Without activations, any number of layers is one matrix.
import { Fragment } from "preact";
import type { Matrix, Run } from "../../engine/trainer/protocol.ts";
import type { Activation } from "../../engine/types.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { formatCount, formatNumber } from "../../plots/format.ts";
import { Heatmap, peakOf } from "../../plots/heatmap.ts";
import { WIDEST_PICTURED } from "../../plots/network/network-layout.ts";
import { withLayers } from "../../state/editing/changes.ts";
import { useFrameRequest, usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { useInside } from "../inside.ts";
import { subscript } from "../names.ts";
import { MatrixRow } from "../step/matrix.tsx";

const LARGEST_SIDE = 72;
/** A difference under this share of the outputs is rounding. */
const ROUNDING = 1e-4;

function Factor({ matrix: { rows, columns, values }, caption }: { matrix: Matrix; caption: string }) {
  const cell = Math.min(18, LARGEST_SIDE / Math.max(rows, columns));
  function draw(surface: Surface): void {
    const heatmap = new Heatmap(columns, rows, surface.palette.surface);
    heatmap.tintSigned(0, values, peakOf(values, 0.1));
    surface.context.imageSmoothingEnabled = false;
    heatmap.draw(surface, { x: 0, y: 0, width: surface.width, height: surface.height });
  }
  return (
    <figure class="factor">
      <div style={{ width: `${Math.max(4, cell * columns)}px`, height: `${Math.max(4, cell * rows)}px` }}>
        <Canvas draw={draw} />
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

export function Collapse({ run }: { run: Run }) {
  const playground = usePlayground();
  useFrameRequest({ widestPictured: WIDEST_PICTURED });
  const seen = useInside(run, "collapse", []);
  const gate = useGate("activation");
  if (!seen) return null;

  const { weights, biases, difference, largestOutput } = seen.answer;
  const { stages } = run.description;
  const { hidden } = run.experiment.network;
  const [rows, columns] = [biases.length, weights.length / biases.length];
  const linear = hidden.every(({ activation }) => activation === "linear");
  const agrees = difference <= ROUNDING * largestOutput;
  const cause = linear
    ? "Layer norm and a tanh output are not linear."
    : "That difference is what the activations add.";
  const factors = [...stages.entries()].slice(1).reverse();
  const switchTo = (activation: Activation) =>
    playground.change((it) =>
      withLayers(
        it,
        it.network.hidden.map((layer) => ({ ...layer, activation })),
      ),
    );

  return (
    <>
      <div class="collapse">
        <div class="factors">
          {factors.map(([stage, { width, inputs }]) => {
            const matrix = playground.session.frame.value?.stages?.[stage]?.weights;
            return (
              <Fragment key={stage}>
                {matrix && (
                  <Factor
                    matrix={matrix}
                    caption={`W${subscript(stage)} ${formatCount(width)}×${formatCount(inputs)}`}
                  />
                )}
                {stage > 1 && <i>×</i>}
              </Fragment>
            );
          })}
        </div>
        <p>
          {linear ? "The layers multiply" : "Without their activations, the layers would multiply"} out to one
          {hidden.some(({ norm, residual }) => residual || norm !== "none") && ", norms and skip paths included"}:
        </p>
        <MatrixRow
          items={[
            { label: "W", rows, columns, at: (row, column) => weights[row * columns + column] ?? 0 },
            "x +",
            { label: "b", rows, columns: 1, at: (row: number) => biases[row] ?? 0 },
          ]}
        />
      </div>
      <footer>
        <p>
          <b>{agrees ? "It predicts the same as the network." : "It does not predict the same."}</b> The outputs differ
          by at most {formatNumber(difference, 2)}
          {agrees ? ", which is rounding." : `. ${cause}`}
        </p>
        {hidden.length > 0 && (
          <button type="button" class="button outlined" {...gate} onClick={() => switchTo(linear ? "relu" : "linear")}>
            {linear ? "Switch on ReLU" : "Make all linear"}
          </button>
        )}
      </footer>
    </>
  );
}
