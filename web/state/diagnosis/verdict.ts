// Whether a fix helped, judged by the sick run and its rerun at the same step.
import type { Description, Progress, Scores } from "../../engine/types.ts";

export type Standing = { description: Description; progress: Progress; scores: Scores };

/** A loss must fall by more than this share to count. */
const MARGIN = 0.05;

/** The held-out rows have the last word, where there are any. */
export const judgedSplit = ({ scores }: Standing) => (scores.validation.rows > 0 ? "validation" : "train");

/** As a share of the loss of guessing, which stays comparable when a fix rescales the target. */
const relativeLoss = (it: Standing, split: keyof Scores = judgedSplit(it)) =>
  it.progress.status === "diverged" ? Number.POSITIVE_INFINITY : it.scores[split].loss / it.description.chanceLoss;

/** A run that diverged has no step worth matching, so its rerun goes to the end. */
export function judgedAt({ progress, description }: Standing): number {
  return progress.status === "diverged" ? description.totalSteps : progress.step;
}

/** Doing less badly is no help unless the network has now learnt something. */
export function helped(before: Standing, after: Standing): boolean {
  return relativeLoss(after) < (1 - MARGIN) * relativeLoss(before) && relativeLoss(after, "train") < 1 - MARGIN;
}
