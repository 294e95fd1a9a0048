// What an entry may not do. The teacher's link is the only authority: an entry's own goal and locks are never read.
import type { Description, Experiment, Layer } from "../../engine/types.ts";
import { accessOf, CONTROLS, type Controls, controlFor, forbiddenChanges } from "../embed/controls.ts";
import { fixedBy, type Goal } from "./goal.ts";

export type Challenge = {
  experiment: Experiment;
  description: Description;
  goal: Goal;
  controls: Controls;
  /** What a student gets on adding a layer to a network that has none. */
  firstLayer: Layer | undefined;
};

/** No control sets these, so no lock covers them, but they draw the rows and the split. */
const SEEDS = ["seed", "data.textSeed"];

const labelsOf = (paths: string[]) => [
  ...new Set(
    paths.map((path) => {
      const id = controlFor(path);
      return SEEDS.includes(path) ? "Seed" : id === "*" ? path : CONTROLS[id].label;
    }),
  ),
];

/** The labels of changes that make the entry's score one of something else. */
export function changedTask({ experiment, goal }: Challenge, entry: Experiment): string[] {
  const fixed = fixedBy(goal);
  // Two files with the same cells are the same table, whatever they are called.
  const named = (it: Experiment) => ({
    ...it,
    data: { ...it.data, file: it.data.file && { name: "", digest: it.data.file.digest } },
  });
  const changed = forbiddenChanges({ "*": "locked" }, named(experiment), named(entry));
  if (changed.includes("data.source")) return labelsOf(["data.source"]);
  return labelsOf(changed.filter((path) => SEEDS.includes(path) || fixed.some((id) => id === controlFor(path))));
}

/** The labels of locked settings that differ, in an entry whose task is the teacher's. */
export function changedLocks({ experiment, controls, firstLayer }: Challenge, entry: Experiment): string[] {
  const grown = firstLayer && experiment.network.hidden.length === 0 && accessOf(controls, "layers") === "editable";
  const given = grown ? { ...experiment, network: { ...experiment.network, hidden: [firstLayer] } } : experiment;
  return labelsOf(forbiddenChanges(controls, given, entry).filter((path) => path !== "data.file"));
}

/** About a minute of one core. The limit counts work and not time, so that every computer gives the same marks. */
const MOST_WORK = 2e11;
/** A long challenge allows this many times its own work. */
const TIMES_THE_TEACHERS = 10;

/** Whether replaying to `step` would take too long. It is judged before any network is allocated. */
export function isTooLong({ experiment, description }: Challenge, entry: Experiment, step = Infinity): boolean {
  const allowed = Math.max(MOST_WORK, TIMES_THE_TEACHERS * workOf(experiment, description, Infinity));
  return workOf(entry, description, step) > allowed;
}

/** Roughly weights × rows passed through them, with a neuron's activation and a step's update in the same unit. */
function workOf({ network, training }: Experiment, data: Description, step: number): number {
  const [PER_NEURON, PER_LAYER, ROWS_PER_UPDATE] = [20, 100, 16];
  let [inputs, size] = [data.stages[0]?.width ?? 1, 0];
  for (const { width, residual } of [...network.hidden, { width: data.stages.at(-1)?.width ?? 1, residual: false }]) {
    size += (residual ? 2 : 1) * inputs * width + PER_NEURON * width + PER_LAYER;
    if (!residual) inputs = width;
  }
  const batch = training.batchSize === "full" ? data.trainRows : Math.min(Number(training.batchSize), data.trainRows);
  const perEpoch = Math.ceil(data.trainRows / batch);
  const steps = Math.min(step, training.epochs * perEpoch);
  const watched = training.patience > 0 ? (steps / perEpoch) * data.validationRows : 0;
  return size * (steps * (batch + ROWS_PER_UPDATE) + watched + data.rows);
}
