import { useRef } from "preact/hooks";
import type { Frame, Run } from "../../engine/trainer/protocol.ts";
import type { History } from "../../engine/types.ts";
import { Canvas } from "../../plots/canvas.tsx";
import { formatCount, formatNumber } from "../../plots/format.ts";
import { Headings } from "../../plots/headings.tsx";
import { bestPoint, drawLossChart, type LossChart } from "../../plots/loss/loss-chart.ts";
import { usePlayground } from "../context.ts";
import { Scrubber, StepInput } from "../controls/scrubber.tsx";

const ROWS_LISTED = 8;

/** The chart for screen readers. */
function LossTable({ history: { steps, train, validation } }: { history: History }) {
  const every = Math.ceil(steps.length / ROWS_LISTED);
  const listed = [...steps.keys()].filter((index) => index % every === 0 || index === steps.length - 1);
  return (
    <div class="unseen">
      <table>
        <caption>Loss by step</caption>
        <tbody>
          <tr>
            <Headings names={["step", "training", "validation"]} />
          </tr>
          {listed.map((index) => (
            <tr key={index}>
              <td>{steps[index]}</td>
              <td>{formatNumber(train[index] ?? Number.NaN)}</td>
              <td>{formatNumber(validation[index] ?? Number.NaN)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Once seen, trouble stays marked for the rest of the run, so that it can be found again after a rewind. */
function useFirstTrouble(frame: Frame | undefined): number | undefined {
  const seen = useRef<{ run?: number; step?: number }>({});
  if (seen.current.run !== frame?.run) seen.current = { run: frame?.run };
  const furthest = frame && frame.progress.step >= (frame.history.steps.at(-1) ?? 0);
  if (furthest) seen.current.step = frame.diagnoses[0]?.since;
  return seen.current.step;
}

function describeMarks({ history, best, trouble, edits }: LossChart): string {
  return [
    best !== undefined && ` Validation was best at step ${history.steps[best]}.`,
    trouble !== undefined && ` Trouble began at step ${trouble}.`,
    edits.length > 0 && ` The last change by hand is at step ${edits.at(-1)}.`,
  ]
    .filter(Boolean)
    .join("");
}

export function Timeline({ run: { description, experiment } }: { run: Run }) {
  const { session, editor, treatment } = usePlayground();
  const frame = session.frame.value;
  const trouble = useFirstTrouble(frame);
  if (!frame) return null;
  const { history, progress, scores } = frame;
  const { totalSteps, stepsPerEpoch, chanceLoss } = description;
  const chart = {
    history,
    ghost: editor.ghost.value,
    step: progress.step,
    scores,
    end: Math.max(totalSteps, editor.ghost.value?.steps.at(-1) ?? 0),
    chance: chanceLoss,
    edits: experiment.edits.map(({ step }) => step),
    diverged: progress.status === "diverged",
    best: bestPoint(history),
    trouble,
    overfitting: treatment.diagnosis.value?.id === "overfitting",
  };
  const marks = [history.steps[chart.best ?? -1], trouble, ...chart.edits].filter((step) => step !== undefined);
  const seek = (step: number, passing = false) => {
    // The address waits for the end of a drag.
    if (passing) editor.beginDrag();
    else editor.endDrag();
    session.seek({ step: Math.max(0, Math.min(totalSteps, Math.round(step))), passing });
  };
  const epoch = stepsPerEpoch > 0 ? Math.floor(progress.step / stepsPerEpoch) : 0;

  return (
    <section class="timeline" aria-label="Loss">
      <header>
        <h2>Loss</h2>
        <p class="legend">
          {scores.train.rows > 0 && (
            <span>
              <i class="line" /> training <b>{formatNumber(scores.train.loss)}</b>
            </span>
          )}
          {scores.validation.rows > 0 && (
            <span>
              <i class="line dashed" /> validation <b>{formatNumber(scores.validation.loss)}</b>
            </span>
          )}
          {chart.ghost && (
            <span class="ghost-key">
              <i class="line faint" /> previous run
            </span>
          )}
        </p>
        <p class="position">
          <span>
            step <StepInput step={progress.step} onChange={seek} /> of {formatCount(totalSteps)}
          </span>
          <span>
            {progress.stoppedEarly ? "stopped early at epoch" : "epoch"} <b>{formatCount(epoch)}</b>
          </span>
        </p>
      </header>
      <Scrubber
        step={progress.step}
        last={totalSteps}
        end={chart.end}
        marks={marks}
        busy={frame.seeking !== undefined}
        onSeek={seek}
      >
        <Canvas
          draw={(surface) => drawLossChart(surface, chart)}
          summary={`Loss against step: ${formatNumber(scores.train.loss)} in training at step ${progress.step}. Chance, the loss of guessing, is ${formatNumber(chanceLoss)}.${describeMarks(chart)}`}
        />
      </Scrubber>
      {!frame.running && <LossTable history={history} />}
    </section>
  );
}
