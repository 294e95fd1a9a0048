// Two pinned runs side by side, on one timeline.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Trial } from "../../engine/trainer/trials.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { formatCount } from "../../plots/format.ts";
import { drawSweepChart } from "../../plots/loss/sweep-chart.ts";
import { classStyle } from "../../plots/marks.ts";
import type { Comparison, Place } from "../../state/compare/comparison.ts";
import { startOf } from "../../state/compare/plan.ts";
import { Replay } from "../../state/compare/replay.ts";
import { diverged, type Outcome } from "../../state/compare/summary.ts";
import { usePlayground } from "../context.ts";
import { Scrubber, StepInput } from "../controls/scrubber.tsx";
import { Swatch } from "../controls/swatch.tsx";
import { cellClass, metricText, scoreText, settingName, splitName, valueName, yardstickName } from "./names.ts";
import { Picture } from "./picture.tsx";

type Pinned = Place & { outcome: Outcome; trial: Trial };

type SideProps = { comparison: Comparison; run: Pinned; other: Pinned; step: number; mark: number };

function differences({ comparison, run, other }: SideProps): string {
  const axes = [...run.outcome.values.entries()].filter(([axis, value]) => value !== other.outcome.values[axis]);
  // There is room to name one setting. Of two, the grid's headings give the names.
  const values = axes.map(([axis, value]) => (axes.length > 1 ? valueName : settingName)(comparison, axis, value));
  return [...values, ...(run.start === other.start ? [] : [`start\u00a0${run.start + 1}`])].join(", ");
}

function Side(props: SideProps) {
  const { comparison, run, step, mark } = props;
  const { outcome, start, trial } = run;
  const replay = useMemo(() => new Replay(comparison.hire, startOf(outcome, start)), [comparison, outcome.key, start]);
  useEffect(() => () => replay.close(), [replay]);
  useEffect(() => replay.go(step), [replay, step]);

  const glimpse = replay.glimpse.value;
  const now = glimpse && { ...trial, ...glimpse };
  const yardstick = { ...comparison.yardstick.value, measure: "loss" as const };
  const figures = now && (diverged(now) ? "diverged" : `${scoreText(now, yardstick)} · ${metricText(now, yardstick)}`);
  return (
    <figure class="side">
      <figcaption>
        <Swatch index={mark} /> <b>{differences(props)}</b>
      </figcaption>
      <Picture data={trial} glimpse={glimpse} />
      <p title={yardstickName(yardstick)}>
        {replay.failure.value ?? (now && `step ${formatCount(now.progress.step)}: ${figures}`)}
      </p>
    </figure>
  );
}

export function Pair({ comparison, runs }: { comparison: Comparison; runs: [Pinned, Pinned] }) {
  const { view } = usePlayground();
  const last = Math.max(...runs.map(({ trial }) => trial.description.totalSteps));
  const [wanted, setStep] = useState(last);
  const step = Math.min(wanted, last);
  const { split } = comparison.yardstick.value;
  const [left, right] = runs;
  const first = cellClass(comparison, left.cell);
  // Two cells of one column would share a colour.
  const own = cellClass(comparison, right.cell);
  const marks = [first, own === first ? (first + 1) % 10 : own] as const;

  function draw(surface: Surface): void {
    const groups = runs.map(({ trial }, side) => {
      const median = { steps: trial.history.steps, losses: trial.history[split], pace: 1, diverged: diverged(trial) };
      return { ...classStyle(marks[side] ?? first), runs: [median], median };
    });
    drawSweepChart(surface, {
      groups,
      end: last,
      unit: "step",
      chance: left.trial.description.chanceLoss,
      playhead: step,
    });
  }

  return (
    <section class="pair" aria-label="Pinned runs">
      <Side comparison={comparison} run={left} other={right} step={step} mark={marks[0]} />
      <Side comparison={comparison} run={right} other={left} step={step} mark={marks[1]} />
      <div class="curves">
        <header>
          <h2>Loss</h2>
          <p class="legend">{splitName(split)}</p>
          <p>
            <span>
              step <StepInput step={step} onChange={(to) => setStep(Math.max(0, Math.round(to)))} />
            </span>
          </p>
          <button type="button" class="button outlined" onClick={() => (view.pinned.value = undefined)}>
            Unpin
          </button>
        </header>
        <Scrubber step={step} last={last} onSeek={setStep}>
          <Canvas draw={draw} summary={`The ${splitName(split)} loss of the two pinned runs against step.`} />
        </Scrubber>
      </div>
    </section>
  );
}
