// The part of the embed builder that turns an embed into a challenge.
import type { Run } from "../../engine/trainer/protocol.ts";
import { type Goal, type Metric, readGoal } from "../../formats/challenge/goal.ts";
import { METRIC_LABELS, thresholdText } from "../../formats/challenge/goal-words.ts";
import { accessOf, CONTROLS, type ControlId, type Controls, controlIds } from "../../formats/embed/controls.ts";
import type { Presentation } from "../../formats/embed/presentation.ts";
import { parseNumber } from "../../plots/format.ts";
import { usePlayground } from "../context.ts";
import { TextInput } from "../controls/inputs.tsx";
import { Segmented } from "../controls/segmented.tsx";

const USUAL_THRESHOLDS: Record<Metric, number> = { accuracy: 0.95, r2: 0.9, loss: 0.1 };
const USUAL_MEANS: ControlId[] = [
  "play",
  "restart",
  "speed",
  "rewind",
  "layers",
  "width",
  "activation",
  "learningRate",
];
const SPLITS = [
  { value: "validation", label: "Validation" },
  { value: "train", label: "Training" },
] as const;

const metricOf = ({ description }: Run): Metric => (description.task === "regression" ? "r2" : "accuracy");

/** A presentation as a challenge that suits this run. Where no setting could be changed, the usual ones become editable. */
export function asChallenge(presentation: Presentation, run: Run): Presentation {
  const { goal: given, controls = {} } = presentation;
  const metric = given?.metric === "loss" ? "loss" : metricOf(run);
  const threshold = given?.metric === metric ? given.threshold : USUAL_THRESHOLDS[metric];
  const goal: Goal = { ...given, metric, threshold, ...(run.description.validationRows === 0 && { split: "train" }) };
  const hasMeans =
    given || controlIds.some((id) => CONTROLS[id].paths.length > 0 && accessOf(controls, id) === "editable");
  const means: Controls = hasMeans ? {} : Object.fromEntries(USUAL_MEANS.map((id) => [id, "editable"]));
  return { ...presentation, goal, controls: { ...controls, ...means } };
}

function GoalFields({ goal, run, onChange }: { goal: Goal; run: Run; onChange(goal: Goal): void }) {
  /** A field refuses what would not be a goal. An empty budget is none. */
  const field = (key: "threshold" | "parameters" | "steps", label: string, text: string, unit = 1) => {
    function commit(typed: string): boolean {
      const number = parseNumber(typed.replace("%", "")) ?? Number.NaN;
      const next = readGoal({ ...goal, [key]: typed.trim() ? Number((number / unit).toPrecision(12)) : undefined });
      if (next) onChange(next);
      return next !== undefined;
    }
    return (
      <div class="builder-row">
        <span>{label}</span>
        <TextInput class="number" aria-label={label} placeholder="any" text={text} onCommit={commit} />
      </div>
    );
  };
  const bound = { accuracy: "Accuracy at least (%)", r2: "R² at least", loss: "Loss at most" }[goal.metric];
  return (
    <>
      <div class="builder-row">
        <Segmented<Metric>
          label="Metric"
          value={goal.metric}
          choices={[metricOf(run), "loss" as const].map((value) => ({ value, label: METRIC_LABELS[value] }))}
          onChange={(metric) => onChange({ ...goal, metric, threshold: USUAL_THRESHOLDS[metric] })}
        />
        <Segmented
          label="Scored on"
          value={goal.split ?? "validation"}
          choices={SPLITS.slice(run.description.validationRows > 0 ? 0 : 1)}
          onChange={(split) => onChange({ ...goal, split })}
        />
      </div>
      {field("threshold", bound, thresholdText(goal), goal.metric === "accuracy" ? 100 : 1)}
      {field("parameters", "Parameters at most", `${goal.parameters ?? ""}`)}
      {field("steps", "Steps at most", `${goal.steps ?? ""}`)}
      <p>The data stays locked, so that everyone is scored on the same rows. Keep the link: you mark with it.</p>
    </>
  );
}

export function GoalChoices({
  presentation,
  onChange,
}: {
  presentation: Presentation;
  onChange(to: Presentation): void;
}) {
  const run = usePlayground().session.run.value;
  const { goal } = presentation;
  if (!run) return null;
  return (
    <section class="builder-goal" aria-label="Goal">
      <label class="builder-row">
        Make it a challenge
        <input
          type="checkbox"
          class="switch"
          checked={goal !== undefined}
          onChange={() => onChange(goal ? { goal: undefined } : asChallenge(presentation, run))}
        />
      </label>
      {goal && <GoalFields goal={goal} run={run} onChange={(goal) => onChange({ goal })} />}
    </section>
  );
}
