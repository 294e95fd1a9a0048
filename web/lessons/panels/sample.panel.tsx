// One example of a classification, pinned: what the network said of it before training, and what it says now.
import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { Trace } from "../../engine/inside.ts";
import { IconButton } from "../../panels/controls/icon-button.tsx";
import { classNames } from "../../panels/names.ts";
import { formatCount } from "../../plots/format.ts";
import { whole } from "../format/rules.ts";
import { definePanel, type PanelProps, sketch, traceIn } from "./panel.ts";
import "./sample.css";
import { ShareBar } from "./share-bar.tsx";
import { exampleAt, written } from "./written.ts";

type State = { row: number };
/** `before` and `now` are probabilities by class. */
type Measured = {
  inputs: number[];
  names: string[];
  actual: number;
  before: number[];
  now: number[];
  step: number;
  rows: number;
};

const INPUTS_LISTED = 6;

/** A single output stands for the second of two classes. */
const byClass = ([first = 0, ...rest]: Trace["predictions"]) =>
  rest.length > 0 ? [first, ...rest] : [1 - first, first];

function View({ state: { row }, measured, set }: PanelProps<State, Measured>) {
  const { inputs, names, actual, before, now, step, rows } = measured;
  const turn = (by: number) => set({ row: (row + by + rows) % rows });
  const moments = { "Before training": before, [`Now, at step ${formatCount(step)}`]: now };
  return (
    <div class="sample">
      <header>
        <b>Sample {row + 1}</b>
        <IconButton icon={ChevronLeft} label="Previous sample" onClick={() => turn(-1)} />
        <IconButton icon={ChevronRight} label="Next sample" onClick={() => turn(1)} />
        <span>
          ({inputs.map((it) => written(it)).join(", ")}) is <b>{names[actual]}</b>
        </span>
      </header>
      {Object.entries(moments).map(([title, probabilities]) => (
        <figure key={title}>
          <figcaption>{title}</figcaption>
          {probabilities.map((p, index) => (
            <div key={names[index]}>
              {index === actual ? <b>{names[index]} ✓</b> : names[index]}
              <ShareBar index={index} share={p} />
            </div>
          ))}
        </figure>
      ))}
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "One sample",
  initial: { row: 0 },
  rules: { row: whole() },
  async measure({ row }, bench) {
    const { experiment, description } = bench.run;
    const request = { ...exampleAt(row), training: false };
    const [[untrained] = [], reply] = await Promise.all([
      sketch(bench, experiment, ["trace", request]),
      traceIn(bench, request),
    ]);
    if (!untrained || !reply) return undefined;
    return {
      inputs: [...(untrained.operations[0]?.values.subarray(0, INPUTS_LISTED) ?? [])],
      names: classNames(description),
      actual: byClass(untrained.targets).indexOf(1),
      before: byClass(untrained.predictions),
      now: byClass(reply.trace.predictions),
      step: reply.step,
      rows: description.rows,
    };
  },
  View,
});
