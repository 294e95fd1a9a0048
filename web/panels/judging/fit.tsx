// Where the answers land: a confusion matrix with precision and recall, or predicted against actual.
import { useState } from "preact/hooks";
import type { Judgement } from "../../engine/trainer/judging.ts";
import type { Preparation } from "../../engine/types.ts";
import { Canvas } from "../../plots/canvas.tsx";
import { formatNumber, formatR2 } from "../../plots/format.ts";
import { Headings } from "../../plots/headings.tsx";
import { ConfusionMatrix, MOST_IN_MATRIX } from "../../plots/output/confusion.tsx";
import { drawAgreement } from "../../plots/output/scatter.ts";
import { TargetChoice } from "../output/target-choice.tsx";
import { formatShare, SPLIT_NAMES } from "./words.ts";

type Props = { judgement: Judgement; preparation: Preparation; row: number | undefined; noun: string };
type OneTarget = Props & { target: number };

function Classes({ judgement: { confusion, precision, recall, split }, preparation, target, noun }: OneTarget) {
  const { name, labels = [] } = preparation.targets[target] ?? {};
  const [names, size] = [labels.map(String), labels.length];
  const shares = (values: Float64Array) => Array.from(values.subarray(target * size, (target + 1) * size), formatShare);
  const margins = { precision: shares(precision), recall: shares(recall) };
  const caption = `${SPLIT_NAMES[split]} ${noun}s by ${name}`;
  if (size <= MOST_IN_MATRIX) {
    const counts = confusion.subarray(target * size * size, (target + 1) * size * size);
    return <ConfusionMatrix {...{ counts, names, caption, margins }} />;
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div class="judge-scroll" tabIndex={0}>
      <table class="numbers">
        <caption>{caption}</caption>
        <thead>
          <tr>
            <td />
            <Headings names={["precision", "recall"]} />
          </tr>
        </thead>
        <tbody>
          {names.map((label, index) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{margins.precision[index]}</td>
              <td>{margins.recall[index]}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Agreement({ judgement: { plotted, worst, r2, meanError, split }, preparation, target, row, noun }: OneTarget) {
  const count = plotted.rows.length;
  const examples = { count, targets: plotted.actual, heldOut: new Uint8Array(count).fill(split === "train" ? 0 : 1) };
  const place = worst.rows.indexOf(row ?? -1);
  const at = target * worst.rows.length + place;
  const ringed = place < 0 ? undefined : { actual: worst.actual[at] ?? 0, predicted: worst.predicted[at] ?? 0 };
  const fit = formatR2(r2[target] ?? Number.NaN);
  const error = formatNumber(meanError[target] ?? Number.NaN);
  const name = preparation.targets[target]?.name;
  return (
    <>
      <p>
        {name}: R² <b>{fit}</b>, off by <b>{error}</b> on average
      </p>
      <div class="agreement">
        <Canvas
          draw={(surface) => drawAgreement(surface, examples, plotted.predicted, target, { ringed, showAll: true })}
          summary={`Predicted against actual ${name}, for ${SPLIT_NAMES[split].toLowerCase()} ${noun}s.`}
        />
      </div>
    </>
  );
}

export function Fit(props: Props) {
  const { task, targets } = props.preparation;
  const [target, setTarget] = useState(0);
  return (
    <>
      <TargetChoice names={targets.map(({ name }) => name)} value={target} onChange={setTarget} />
      {task === "regression" ? <Agreement {...props} target={target} /> : <Classes {...props} target={target} />}
    </>
  );
}
