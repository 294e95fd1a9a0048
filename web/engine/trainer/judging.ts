// The trainer's commands for judging a run and taking it away.
import { transfer } from "comlink";
import type { Engine } from "../engine.ts";
import type { BaselineKind, Experiment, Split, Tensor } from "../types.ts";
import type { Run } from "./protocol.ts";

const MOST_WORST = 30;
/** While the weights keep changing, this many rows stand in for a split. */
const SAMPLE_ROWS = 2000;
const ALL_ROWS = 2 ** 30;

export function judgingCommands(engine: Engine, previewer: Engine, current: () => Run | undefined) {
  /** A question can outlive the run that it is about. Its first parameter names that run, and it then has no answer. */
  const about =
    <Parameters extends unknown[], Answer>(answer: (...parameters: Parameters) => Answer) =>
    (run: number, ...parameters: Parameters) =>
      run === current()?.id ? answer(...parameters) : undefined;
  const moment = () => ({ step: engine.progress().step, checksum: engine.checksum(), weights: engine.tensors() });

  return {
    judge: about((split: Split, whole: boolean) => ({
      split,
      step: engine.progress().step,
      ...engine.judge(split, whole ? ALL_ROWS : SAMPLE_ROWS, MOST_WORST),
    })),
    preparation: about(() => engine.preparation()),
    rowsOf: about((rows: number[] | "all") => {
      // A whole table can be large, so its copy moves to the page and is not copied again.
      const table = engine.rowsOf(rows);
      const arrays = [...table.columns.map(({ values }) => values), ...(table.images ? [table.images.pixels] : [])];
      return transfer(
        table,
        arrays.map(({ buffer }) => buffer),
      );
    }),
    predict: about((columns: Float64Array[]) => engine.predict(columns)),
    moment: about(moment),
    belongings: about(() => ({
      weights: engine.tensors(),
      start: engine.startingTensors(),
      train: engine.rowsOf("train"),
      validation: engine.rowsOf("validation"),
    })),
    /** Why these weights do not suit this experiment, if they do not. It needs the preview's table. */
    tryWeights(experiment: Experiment, weights: Tensor[]) {
      const opened = previewer.open(experiment, weights);
      return opened.ok ? [] : opened.problems;
    },
    /** It can take seconds, so ask a trainer that has nothing else to do. It needs the preview's table. */
    baseline({ seed, data }: Experiment, kind: BaselineKind) {
      const opened = previewer.open({ version: 1, seed, data, network: { hidden: [] } });
      return opened.ok ? previewer.baseline(kind) : undefined;
    },
  };
}

export type JudgingCommands = ReturnType<typeof judgingCommands>;
export type Judgement = NonNullable<ReturnType<JudgingCommands["judge"]>>;
