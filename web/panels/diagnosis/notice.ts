// One sentence on what is wrong with a run, or on whether a fix helped.
import { adviceFor } from "../../engine/advice.ts";
import { formatCount, formatNumber } from "../../plots/format.ts";
import { asItRan } from "../../state/diagnosis/treatment.ts";
import { helped, judgedAt, judgedSplit, type Standing } from "../../state/diagnosis/verdict.ts";
import type { Playground } from "../../state/playground.ts";
import type { Action, Notice } from "../../state/view.ts";

function advise({ session, treatment, editor, view }: Playground): Notice | undefined {
  const [run, frame, diagnosis] = [session.run.value, session.frame.value, treatment.diagnosis.value];
  if (!run || !frame || !diagnosis) return undefined;
  const experiment = asItRan(run.experiment, frame.progress.step);
  const { sentence, fix } = adviceFor(diagnosis, { ...run, experiment, divergedAt: frame.progress.divergedAt });
  const actions: Action[] = [];
  // A fix is judged by training, so trying one leads to Train.
  const mayTrain = view.mode.value === "train" || view.allows("mode");
  if (mayTrain && editor.lockedIn(fix.apply(experiment)).length === 0) {
    actions.push({ label: fix.label, run: () => void treatment.try(fix) });
  }
  if (diagnosis.id === "overfitting" && view.allows("rewind")) {
    actions.unshift({ label: "Rewind", run: () => session.go({ step: diagnosis.since, play: false }) });
  }
  return { tone: "problem", text: sentence, actions };
}

function compare(before: Standing, after: Standing): string {
  if (after.progress.status === "diverged") return "";
  const split = judgedSplit(after);
  const name = split === "train" ? "training" : split;
  const [was, is] = [before.scores[split], after.scores[split]];
  if (before.progress.status === "diverged") {
    const guess = formatNumber(after.description.chanceLoss);
    return `It no longer explodes, and ends with a ${name} loss of ${formatNumber(is.loss)}, where guessing scores ${guess}.`;
  }
  // A rescaled target changes the loss's units, but not R².
  const [figure, key] =
    before.description.chanceLoss === after.description.chanceLoss
      ? ["loss", "loss" as const]
      : ["R²", "metric" as const];
  return `At step ${formatCount(after.progress.step)} the ${name} ${figure} is ${formatNumber(is[key])}, against ${formatNumber(was[key])} before.`;
}

export function diagnosisNotice(playground: Playground): Notice | undefined {
  const { session, treatment, editor } = playground;
  const [attempt, frame] = [treatment.attempt.value, session.frame.value];
  if (!attempt || !frame) return advise(playground);

  const { before, rerun } = attempt;
  const after = { description: rerun.description, progress: frame.progress, scores: frame.scores };
  if (frame.progress.status === "training" && frame.progress.step < judgedAt(before)) {
    return frame.running ? { tone: "prompt", text: "Running again from the same start…" } : advise(playground);
  }
  const remaining = advise(playground);
  const details = [compare(before, after), remaining?.text ?? ""].filter(Boolean);
  const actions = remaining?.actions ?? [];
  if (helped(before, after)) return { tone: "prompt", text: "That helped.", details, actions };
  const undo = { label: "Undo it", run: () => editor.undo() };
  return { tone: "problem", text: "That did not help.", details, actions: [...actions.slice(-1), undo] };
}
