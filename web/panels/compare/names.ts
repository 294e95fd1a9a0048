// What the parts of a comparison are called.
import type { Trial } from "../../engine/trainer/trials.ts";
import { formatNumber, formatPercent, formatR2 } from "../../plots/format.ts";
import type { Comparison } from "../../state/compare/comparison.ts";
import type { Value } from "../../state/compare/plan.ts";
import { diverged, type Yardstick } from "../../state/compare/summary.ts";
import { valueLabel } from "../names.ts";

export function optionAt({ axes, settings }: Comparison, axis: number) {
  return settings.value.find(({ id }) => id === axes.value[axis]?.setting)?.option;
}

export const valueName = (comparison: Comparison, axis: number, value: Value) =>
  valueLabel(optionAt(comparison, axis), value);

/** Such as "Learning rate 0.03" or "Activation “Sine”". */
export function settingName(comparison: Comparison, axis: number, value: Value): string {
  const name = valueName(comparison, axis, value);
  return `${optionAt(comparison, axis)?.label} ${typeof value === "string" ? `“${name}”` : name}`;
}

export function cellName(comparison: Comparison, values: Value[]): string {
  return values.map((value, axis) => settingName(comparison, axis, value)).join(", ");
}

/** Petroff's colours, in an order that keeps the first few far apart. */
const COLOUR_ORDER = [1, 0, 2, 4, 8, 7, 6, 9, 5, 3];

/** The class whose colour and shape a cell borrows. The cells of a column share one. */
export function cellClass({ axes }: Comparison, cell: number): number {
  return COLOUR_ORDER[cell % (axes.value[0]?.values.length ?? 1)] ?? 0;
}

export function metricText({ description, scores }: Trial, { split }: Yardstick): string {
  const { metric } = scores[split];
  return description.task === "regression" ? `R² ${formatR2(metric)}` : formatPercent(metric);
}

/** The figure that runs are ranked by. */
export function scoreText(trial: Trial, yardstick: Yardstick): string {
  if (diverged(trial)) return "diverged";
  return yardstick.measure === "loss" ? formatNumber(trial.scores[yardstick.split].loss) : metricText(trial, yardstick);
}

export const splitName = (split: Yardstick["split"]) => (split === "train" ? "training" : split);
export const yardstickName = ({ split, measure }: Yardstick) =>
  `${splitName(split)} ${measure === "loss" ? "loss" : "score"}`;
