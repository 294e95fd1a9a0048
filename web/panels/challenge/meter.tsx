import { Check } from "lucide-preact";
import type { Run } from "../../engine/trainer/protocol.ts";
import { type Goal, type Standing, standingOf } from "../../formats/challenge/goal.ts";
import { describeStanding, formatScore, nameScore } from "../../formats/challenge/goal-words.ts";
import { formatCount } from "../../plots/format.ts";
import { usePlayground } from "../context.ts";
import "./meter.css";

type Props = { goal: Goal; run: Run };

/** How the run on show stands. In motion a large split is scored on a sample, so only a run at rest is `settled`. */
export function useStanding({ goal, run }: Props): (Standing & { step: number; settled: boolean }) | undefined {
  const frame = usePlayground().session.frame.value;
  if (!frame) return undefined;
  const { step } = frame.progress;
  const standing = standingOf(goal, { description: run.description, scores: frame.scores, step });
  return { ...standing, step, settled: !frame.running };
}

/** The share of the way from guessing to the goal. A loss is taken on a logarithmic scale. */
function shareOfTheWay({ metric, threshold }: Goal, { description }: Run, score: number): number {
  const { chanceLoss, classes } = description;
  const guess = metric === "r2" ? 0 : 1 / Math.max(2, classes.length);
  const start = guess < threshold ? guess : threshold - 1;
  const share =
    metric === "loss"
      ? Math.log(score / chanceLoss) / Math.log(Math.min(0.5, threshold / chanceLoss))
      : (score - start) / (threshold - start);
  return Math.max(0, Math.min(1, share || 0));
}

type GaugeProps = { figure: string; words: string; share: number; tone: string };

function Gauge({ figure, words, share, tone }: GaugeProps) {
  return (
    <p class={`gauge ${tone}`} style={{ "--share": Math.min(1, share) }}>
      <strong>
        {tone === "met" && <Check />}
        {figure}
      </strong>{" "}
      <span>{words}</span>
    </p>
  );
}

/** The score and its distance from the goal, and each budget with how much of it is spent. */
export function GoalMeter({ goal, run }: Props) {
  const standing = useStanding({ goal, run });
  if (!standing) return null;
  const { score, reached, met, over, step, settled } = standing;
  const spent = { parameters: run.description.parameters, steps: step };
  const distance = reached && !met ? "Over budget" : describeStanding(goal, { ...standing, over: [] });
  return (
    <section class="goal-meter" aria-label={`Your ${nameScore(goal)} and budget`}>
      <Gauge
        figure={formatScore(goal, score)}
        words={distance}
        share={reached ? 1 : shareOfTheWay(goal, run, score)}
        tone={met ? "met" : "aim"}
      />
      {(["parameters", "steps"] as const).map((key) => {
        const limit = goal[key];
        return (
          limit !== undefined && (
            <Gauge
              key={key}
              figure={formatCount(spent[key])}
              words={`of ${formatCount(limit)} ${key}`}
              share={spent[key] / (limit || 1)}
              tone={over.includes(key) ? "over" : "budget"}
            />
          )
        );
      })}
      <span class="unseen" role="status">
        {settled && step > 0 && `${describeStanding(goal, standing)}.`}
      </span>
    </section>
  );
}
