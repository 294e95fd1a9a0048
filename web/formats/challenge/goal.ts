// What a challenge asks for, and whether a run has done it. A goal travels in links, so its keys are frozen.

import type { Description, Scores } from "../../engine/types.ts";
import { accessOf, CONTROL_GROUPS, type ControlId, type Controls } from "../embed/controls.ts";
import { isRecord } from "../json.ts";

export const metrics = ["accuracy", "r2", "loss"] as const;
export type Metric = (typeof metrics)[number];

export type Goal = {
  metric: Metric;
  /** The least accuracy (a share) or R², or the greatest loss. */
  threshold: number;
  /** Validation, if not given. */
  split?: "validation" | "train";
  /** The budget: at most this many parameters, and this many updates. */
  parameters?: number;
  steps?: number;
};

/** Undefined for anything that is not wholly a goal, since part of one would be another challenge. */
export function readGoal(value: unknown): Goal | undefined {
  if (!isRecord(value)) return undefined;
  const { metric, threshold, split, parameters, steps, ...unknown } = value;
  const isLimit = (limit: unknown) => limit === undefined || (Number.isSafeInteger(limit) && Number(limit) >= 0);
  const valid =
    metrics.includes(metric as Metric) &&
    Number.isFinite(threshold) &&
    (metric === "loss" || Number(threshold) <= 1) &&
    (metric === "r2" || Number(threshold) >= 0) &&
    (split === undefined || split === "validation" || split === "train") &&
    [parameters, steps].every(isLimit) &&
    Object.keys(unknown).length === 0;
  return valid ? (value as Goal) : undefined;
}

/** A run at one step. */
export type Attempt = { description: Pick<Description, "task" | "parameters">; scores: Scores; step: number };

export type Standing = {
  /** NaN where the run has no such score, as with accuracy in a regression or a split with no rows. */
  score: number;
  reached: boolean;
  /** The budgets that it has broken. */
  over: ("parameters" | "steps")[];
  /** Reached, and within the budget. */
  met: boolean;
};

export function standingOf(goal: Goal, { description, scores, step }: Attempt): Standing {
  const { rows, loss, metric } = scores[goal.split ?? "validation"];
  const applies = goal.metric === "loss" || (goal.metric === "r2") === (description.task === "regression");
  const score = rows === 0 || !applies ? Number.NaN : goal.metric === "loss" ? loss : metric;
  const reached = goal.metric === "loss" ? score <= goal.threshold : score >= goal.threshold;
  const spent = { parameters: description.parameters, steps: step };
  const over = (["parameters", "steps"] as const).filter((key) => spent[key] > (goal[key] ?? Infinity));
  return { score, reached, over, met: reached && over.length === 0 };
}

/** Scores compare only if all are taken on the same rows, so these are the controls of data that a goal leaves free. */
const FREE_DATA: ControlId[] = ["inputs", "standardize", "standardizeTarget"];
/** Losses compare only on one scale. */
const SCALE_OF_LOSS: ControlId[] = ["loss", "output", "standardizeTarget"];

/** The controls that would change what a goal measures, and not how well it is met. */
export function fixedBy({ metric }: Goal): ControlId[] {
  const data = (Object.keys(CONTROL_GROUPS.Data) as ControlId[]).filter((id) => !FREE_DATA.includes(id));
  return metric === "loss" ? [...data, ...SCALE_OF_LOSS] : data;
}

/** A challenge locks those whatever else it allows, in the student's page and in marking alike. */
export function controlsUnder(goal: Goal, controls: Controls = {}): Controls {
  const open = fixedBy(goal).filter((id) => accessOf(controls, id) === "editable");
  return { ...controls, ...Object.fromEntries(open.map((id) => [id, "locked"])) };
}
