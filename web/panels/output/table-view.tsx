// The output as counts and rows: the main view for tables, and the text alternative for every picture.
import { useState } from "preact/hooks";
import type { Frame, Run } from "../../engine/trainer/protocol.ts";
import type { Histograms } from "../../engine/types.ts";
import { drawAxes, drawPaper, PLOT_RADIUS, plotWithHeading, within } from "../../plots/axes.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { formatNumber } from "../../plots/format.ts";
import { Headings } from "../../plots/headings.tsx";
import { peakOf } from "../../plots/heatmap.ts";
import { CommonestMistakes, ConfusionMatrix, MOST_IN_MATRIX } from "../../plots/output/confusion.tsx";
import { drawHistogram } from "../../plots/output/curves.ts";
import { drawAgreement } from "../../plots/output/scatter.ts";
import { useFrameRequest, usePlayground } from "../context.ts";
import { Swatch } from "../controls/swatch.tsx";
import { useRowNames } from "../judging/worst-rows.tsx";
import { summariseOutput } from "./summary.ts";
import { TargetChoice } from "./target-choice.tsx";
import "./table-view.css";
import { classNames, exampleNoun, unitName } from "../names.ts";

const ROWS_LISTED = 12;

function Confusion({ run: { description }, counts }: { run: Run; counts: Int32Array }) {
  const names = classNames(description, description.targets[0] === "class" ? 4 : 0);
  const split = description.validationRows > 0 ? "Validation" : "Training";
  if (description.task === "classification") {
    const mark = (index: number) => <Swatch index={index} />;
    const caption = `${split} ${exampleNoun(description)}s by ${description.targets[0]}`;
    const Table = names.length > MOST_IN_MATRIX ? CommonestMistakes : ConfusionMatrix;
    return <Table counts={counts} names={names} caption={caption} mark={mark} />;
  }
  return (
    <>
      {names.map((name, label) => (
        <ConfusionMatrix
          key={name}
          counts={counts.subarray(4 * label, 4 * label + 4)}
          names={["no", "yes"]}
          caption={`${split} ${exampleNoun(description)}s: ${name}`}
        />
      ))}
    </>
  );
}

type Predicted = { run: Run; predictions: Float64Array };

function Rows({ run, predictions, target }: Predicted & { target: number }) {
  const { description, examples } = run;
  const all = [...examples.heldOut.keys()];
  const heldOut = all.filter((index) => examples.heldOut[index]);
  const listed = (heldOut.length > 0 ? heldOut : all).slice(0, ROWS_LISTED);
  const rowOf = (index: number) => examples.rows[index] ?? 0;
  const nameOf = useRowNames(run, listed.map(rowOf));
  const first = target * examples.count;
  return (
    <table class="numbers">
      <caption>
        Some {heldOut.length > 0 ? "validation" : "training"} {exampleNoun(description)}s: {description.targets[target]}
      </caption>
      <thead>
        <tr>
          <td />
          <Headings names={["actual", "predicted"]} />
        </tr>
      </thead>
      <tbody>
        {listed.map((index) => (
          <tr key={index}>
            <th scope="row">{nameOf(rowOf(index)).number}</th>
            <td>{formatNumber(examples.targets[first + index] ?? 0)}</td>
            <td>{formatNumber(predictions[first + index] ?? 0)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Regression({ run, predictions, asText, summary }: Predicted & { asText: boolean; summary: string }) {
  const { targets } = run.description;
  const [chosen, choose] = useState(0);
  const target = chosen < targets.length ? chosen : 0;
  return (
    <>
      {asText ? (
        <Rows run={run} predictions={predictions} target={target} />
      ) : (
        <Canvas draw={(surface) => drawAgreement(surface, run.examples, predictions, target)} summary={summary} />
      )}
      <TargetChoice names={targets} value={target} onChange={choose} />
    </>
  );
}

function drawSpread(surface: Surface, histograms: Histograms): void {
  // The tallest bar fills 85% of the height.
  const top = peakOf(histograms.shares, 1e-6) / 0.85;
  const plot = plotWithHeading(surface, { left: histograms.low, right: histograms.high, bottom: 0, top });
  drawPaper(surface, plot);
  within(surface, plot.area, PLOT_RADIUS, () => drawHistogram(surface, plot.area, histograms, 0));
  drawAxes(surface, plot, { x: "value", y: "share of training rows" });
}

function content(run: Run, frame: Frame, asText: boolean) {
  const { enlarged, confusion, predictions } = frame;
  const spread = enlarged?.histograms;
  if (spread) {
    const summary = `${unitName(run.description, enlarged)}: a histogram from ${formatNumber(spread.low)} to ${formatNumber(spread.high)}, with mean ${formatNumber(spread.means[0] ?? 0)}.`;
    return <Canvas draw={(surface) => drawSpread(surface, spread)} summary={summary} />;
  }
  if (confusion) return <Confusion run={run} counts={confusion} />;
  if (!predictions || run.description.task !== "regression") return null;
  return <Regression run={run} predictions={predictions} asText={asText} summary={summariseOutput(run, frame)} />;
}

export function TableView({ run, asText }: { run: Run; asText: boolean }) {
  useFrameRequest({ confusion: true });
  const frame = usePlayground().session.frame.value;
  return <div class="output-room tables">{frame && content(run, frame, asText)}</div>;
}
