// For each layer, how its activations, weights and gradients are spread.
import type { LayerStatistics, Spread } from "../../engine/inside.ts";
import type { Run } from "../../engine/trainer/protocol.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { formatNumber } from "../../plots/format.ts";
import { peakOf } from "../../plots/heatmap.ts";
import { css } from "../../plots/palette.ts";
import { usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { useInside } from "../inside.ts";
import { stageName } from "../names.ts";

const KINDS = ["activations", "weights", "gradients"] as const;
/** The gradient bars cover at least this many powers of ten, so that a healthy network's look alike. */
const LEAST_DECADES = 4;

/** Such as "3 dead" or "2 saturated"; empty for a healthy layer. */
function ailmentOf({ dead, saturated }: LayerStatistics): string {
  return dead.length > 0 ? `${dead.length} dead` : saturated.length > 0 ? `${saturated.length} saturated` : "";
}

/** On an axis from −reach to reach that all the layers share. */
function drawSpread(
  { context, palette, width, height }: Surface,
  { shares, peak }: Spread,
  reach: number,
  purple: boolean,
): void {
  const bin = (width * peak) / reach / shares.length;
  const tallest = peakOf(shares, 1e-9);
  context.fillStyle = css(palette.line);
  context.fillRect(0, height - 1, width, 1);
  for (const [index, share] of shares.entries()) {
    if (share === 0) continue;
    const offset = index - (shares.length - 1) / 2;
    const [across, up] = [Math.max(1.5, bin), Math.max(1, (height - 1) * Math.sqrt(share / tallest))];
    context.fillStyle = css(
      purple ? palette.gradient : offset === 0 ? palette.muted : offset < 0 ? palette.negative : palette.positive,
    );
    context.fillRect(width / 2 + offset * bin - across / 2, height - 1 - up, across, up);
  }
}

export function Spreads({ run }: { run: Run }) {
  const { session } = usePlayground();
  const seen = useInside(run, "layerStatistics", []);
  const gate = useGate("restart", seen?.step === 0);
  if (!seen) return null;
  const layers = seen.answer;
  const reachOf = (kind: (typeof KINDS)[number]) =>
    peakOf(
      layers.map((layer) => layer[kind].peak),
      Number.MIN_VALUE,
    );
  const powers = layers.map(({ gradients }) => Math.log10(gradients.size)).filter(Number.isFinite);
  const top = Math.max(...powers);
  const decades = Math.max(LEAST_DECADES, top - Math.min(...powers) + 0.5);

  return (
    <>
      <table class="spreads" style={{ "--layers": layers.length }}>
        <thead>
          <tr>
            <td />
            {KINDS.map((kind) => (
              <th key={kind} scope="col">
                {kind} <small>±{formatNumber(reachOf(kind) < 1e-300 ? 0 : reachOf(kind), 2)}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {layers.map((layer, index) => (
            <tr key={stageName(seen.run.description, index + 1)}>
              <th scope="row">
                {stageName(seen.run.description, index + 1).replace(" layer", "")}
                <small class="ailment">{ailmentOf(layer)}</small>
              </th>
              {KINDS.map((kind) => (
                <td key={kind}>
                  <div class="spread">
                    <Canvas
                      draw={(surface) => drawSpread(surface, layer[kind], reachOf(kind), kind === "gradients")}
                      summary={`A histogram out to ±${formatNumber(layer[kind].peak, 2)}.`}
                    />
                  </div>
                  <div class="measure">
                    {kind === "gradients" && (
                      <i
                        style={{
                          width: `${100 * Math.max(0, 1 + (Math.log10(layer.gradients.size) - top) / decades || 0)}%`,
                        }}
                      />
                    )}
                    <span>{formatNumber(kind === "gradients" ? layer[kind].size : layer[kind].deviation)}</span>
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <footer>
        <p>Figures are standard deviations, and for gradients their typical size, with a logarithmic bar.</p>
        <button type="button" class="button outlined" {...gate} onClick={() => session.go({ step: 0, play: false })}>
          Before training
        </button>
      </footer>
    </>
  );
}
