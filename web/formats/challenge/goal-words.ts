// A goal and a score in words, for the page and the command alike.

import { count } from "../table/notices.ts";
import type { Goal, Metric, Standing } from "./goal.ts";

export const METRIC_LABELS: Record<Metric, string> = { accuracy: "Accuracy", r2: "R²", loss: "Loss" };

type Rounding = "floor" | "ceil" | "round";

function figure(metric: Metric, value: number, rounding: Rounding): string {
  if (Number.isNaN(value)) return "–";
  // Three significant digits of a loss, and three decimals of a share.
  const scale = metric === "loss" && value > 0 ? 10 ** (2 - Math.floor(Math.log10(value))) : 1000;
  const rounded = Math[rounding](Number((value * scale).toPrecision(12))) / scale;
  if (metric === "accuracy") return `${(100 * rounded).toFixed(1)}%`;
  const short = metric === "loss" || Math.abs(value) >= 1000;
  return Number.isFinite(value) ? (short ? rounded.toPrecision(3) : rounded.toFixed(3)).replace(/^-/, "−") : "∞";
}

/** Rounded away from the goal, so that a near miss never reads as a success. */
export function formatScore({ metric }: Goal, score: number): string {
  return figure(metric, score, metric === "loss" ? "ceil" : "floor");
}

/** As the teacher typed it: a percentage for accuracy. */
export function thresholdText({ metric, threshold }: Goal): string {
  return String(metric === "accuracy" ? Number((100 * threshold).toPrecision(12)) : threshold);
}

/** "validation accuracy" */
export function nameScore({ metric, split }: Goal): string {
  return `${split === "train" ? "training" : "validation"} ${metric === "r2" ? "R²" : metric}`;
}

/** "Reach 95% validation accuracy with at most 20 parameters and 500 steps." */
export function describeGoal(goal: Goal): string {
  const [name, threshold] = [nameScore(goal), thresholdText(goal)];
  const aim = {
    accuracy: `Reach ${threshold}% ${name}`,
    r2: `Reach a ${name} of ${threshold}`,
    loss: `Bring the ${name} down to ${threshold}`,
  }[goal.metric];
  const budgets = [
    goal.parameters !== undefined && count(goal.parameters, "parameter"),
    goal.steps !== undefined && count(goal.steps, "step"),
  ].filter(Boolean);
  return `${aim}${budgets.length > 0 ? ` with at most ${budgets.join(" and ")}` : ""}.`;
}

/** "Goal met", "3.0 points to go", "Too many steps". */
export function describeStanding(goal: Goal, { score, reached, over }: Standing): string {
  if (over.length > 0) return `Too many ${over.join(" and ")}`;
  if (reached) return "Goal met";
  if (!Number.isFinite(score)) return "No score";
  return `${figure(goal.metric, Math.abs(goal.threshold - score), "ceil").replace("%", " points")} to go`;
}
