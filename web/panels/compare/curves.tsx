// Every run's loss on one chart.
import { useCallback, useState } from "preact/hooks";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { drawSweepChart, type Group } from "../../plots/loss/sweep-chart.ts";
import { classStyle } from "../../plots/marks.ts";
import type { Comparison } from "../../state/compare/comparison.ts";
import { bandOf, begun, diverged, type Split, secondsPerStep } from "../../state/compare/summary.ts";
import { Segmented } from "../controls/segmented.tsx";
import { cellClass, splitName } from "./names.ts";

type Props = { comparison: Comparison; lead: number | undefined };

function chartOf(comparison: Comparison, split: Split, byTime: boolean, emphasised: number | undefined) {
  const outcomes = comparison.outcomes.peek();
  const all = outcomes.flatMap(begun);
  const longest = Math.max(0, ...all.map(({ seconds }) => seconds));
  const [perSecond, unit] = longest < 0.1 ? [1e6, "microseconds"] : [1e3, "milliseconds"];
  const groups = outcomes.map((outcome, cell): Group => {
    const trials = begun(outcome);
    const runs = trials.map((trial) => ({
      steps: trial.history.steps,
      losses: trial.history[split],
      pace: byTime ? secondsPerStep(trial) * perSecond : 1,
      diverged: diverged(trial),
    }));
    const { steps, median, ...range } = bandOf(trials, split);
    const pace = runs.map((run) => run.pace).sort((a, b) => a - b)[runs.length >> 1] ?? 1;
    const faint = emphasised !== undefined && cell !== emphasised;
    return { ...classStyle(cellClass(comparison, cell)), runs, median: { steps, losses: median, pace }, range, faint };
  });
  const chances = all.map(({ description }) => description.chanceLoss);
  // Runs on different data, or with different losses, share no line of chance.
  const chance = Math.max(...chances) < 1.05 * Math.min(...chances) ? chances[0] : undefined;
  const end = byTime ? longest * perSecond : Math.max(0, ...all.map(({ description }) => description.totalSteps));
  return { groups, end, unit: byTime ? unit : "step", chance: chance ?? Number.NaN };
}

/** `lead` is the cell that stands out in a grid until another is pointed at: forty ranges at once would be mud. */
export function Curves({ comparison, lead }: Props) {
  const [byTime, setByTime] = useState(false);
  const [wanted, setSplit] = useState<Split>("validation");
  const heldOut = comparison.yardstick.value.split === "validation";
  const split = heldOut ? wanted : "train";
  const outcomes = comparison.outcomes.value;
  const emphasised = comparison.pointed.value ?? (comparison.axes.value.length > 1 ? lead : undefined);
  const draw = useCallback(
    (surface: Surface) => drawSweepChart(surface, chartOf(comparison, split, byTime, emphasised)),
    [comparison, outcomes, split, byTime, emphasised],
  );
  return (
    <section class="curves" aria-label="Loss of every run">
      <header>
        <h2>Loss</h2>
        <p class="legend">
          <span>
            <i class="line" /> median
          </span>
          <span>
            <i class="band" /> range
          </span>
          {outcomes.flatMap(begun).some(diverged) && <span>✕ diverged</span>}
        </p>
        {heldOut && (
          <Segmented<Split>
            label="Rows"
            value={split}
            choices={[
              { value: "validation", label: "Validation" },
              { value: "train", label: "Training" },
            ]}
            onChange={setSplit}
          />
        )}
        <Segmented
          label="Horizontal axis"
          value={byTime}
          choices={[
            { value: false, label: "By step" },
            { value: true, label: "By time", title: "By computing time" },
          ]}
          onChange={setByTime}
        />
      </header>
      <div class="chart">
        <Canvas
          draw={draw}
          summary={`The ${splitName(split)} loss of every run against ${byTime ? "computing time" : "step"}. Each card gives its median and range at the end.`}
        />
      </div>
    </section>
  );
}
