// How scores and answers are written.
import type { BaselineKind, Description, PreparedTarget, Split } from "../../engine/types.ts";
import { formatNumber, formatPercent, formatR2 } from "../../plots/format.ts";

export const SPLIT_NAMES: Record<Split, string> = { train: "Training", validation: "Validation", test: "Test" };

export function baselineName(kind: BaselineKind, { task }: Description): string {
  const constant = task === "regression" ? "Mean" : "Majority";
  return { constant, linear: "Linear model", forest: "Random forest" }[kind];
}

export const formatShare = (share: number) => formatPercent(share, 1);

export function formatScore(metric: number, { task }: Description): string {
  return task === "regression" ? formatR2(metric) : formatShare(metric);
}

/** A class by its name, or a number with enough digits to show its place in the target's spread. */
export function formatAnswer(value: number, { labels, spread }: PreparedTarget): string {
  if (labels.length > 0) return String(labels[value] ?? "–");
  return formatNumber(value, Math.min(12, 3 + Math.max(0, Math.ceil(Math.log10(Math.abs(value) / spread || 1)))));
}
