// The result of a run, as `mlp-playground train --json` prints it and the element's "finish" event carries it.
import type { Engine } from "./engine.ts";
import type { Description, Diagnosis, Experiment, Score, Scores, Task } from "./types.ts";

export type SplitResult = { loss: number; accuracy: number } | { loss: number; r2: number };

export type Result = {
  status: "finished" | "diverged";
  experiment: Experiment;
  link: string;
  data: Pick<Description, "rows" | "task" | "classes" | "columns">;
  parameters: number;
  steps: number;
  train: SplitResult;
  /** Null when nothing is held out. */
  validation: SplitResult | null;
  diagnoses: Diagnosis["id"][];
  checksum: string;
};

/** Each split's loss, with its metric under the name that the task gives it. */
export function splitResults(task: Task, { train, validation }: Scores): Pick<Result, "train" | "validation"> {
  const named = ({ loss, metric }: Score) =>
    task === "regression" ? { loss, r2: metric } : { loss, accuracy: metric };
  return { train: named(train), validation: validation.rows > 0 ? named(validation) : null };
}

/** `opened` is what engine.open() returned. The result holds no timing, so it is the same on every run. */
export function assembleResult(
  engine: Engine,
  opened: { experiment: Experiment; description: Description },
  link: string,
): Result {
  const { rows, task, classes, columns, parameters } = opened.description;
  const { status, step } = engine.progress();
  return {
    status: status === "diverged" ? "diverged" : "finished",
    experiment: opened.experiment,
    link,
    data: { rows, task, classes, columns: columns.map(({ name, type, missing }) => ({ name, type, missing })) },
    parameters,
    steps: step,
    ...splitResults(task, engine.scores(true)),
    diagnoses: engine.diagnose().map(({ id }) => id),
    checksum: engine.checksum(),
  };
}
