// The same example through the same weights several times, in training or in evaluation mode.
import { Repeat } from "lucide-preact";
import type { Operation, Trace } from "../../engine/inside.ts";
import { Segmented } from "../../panels/controls/segmented.tsx";
import { formatPercent } from "../../plots/format.ts";
import { flag, whole } from "../format/rules.ts";
import { definePanel, type PanelProps, traceIn } from "./panel.ts";
import "./passes.css";
import { written } from "./written.ts";

type State = { row: number; training: boolean; passes: number };
/** `values` are what the first hidden layer hands on, after dropout has multiplied them by `mask`. */
type Pass = { values: number[]; mask: number[]; output: number; mates: number[] };
/** `gap` is how far apart the outputs lie. `scale` is what dropout multiplied the survivors by. */
type Measured = { seen: Pass[]; inputs: number[]; gap: number; dropped: number; scale: number };

const MOST_PASSES = 6;
const MOST_NEURONS = 8;
const MATES_LISTED = 3;

/** The followed example's share of an operation's numbers. */
function own({ focus }: Trace, operation: Operation | undefined, field: "values" | "slopes"): number[] {
  const { width = 0, [field]: numbers = [] } = operation ?? {};
  return [...numbers].slice(focus * width, (focus + 1) * width).slice(0, MOST_NEURONS);
}

function passOf(trace: Trace): Pass {
  const { operations, predictions, focus, first, rows } = trace;
  const layer = operations.filter(({ stage }) => stage === 1);
  return {
    values: own(trace, layer.at(-1), "values"),
    mask: own(
      trace,
      layer.find(({ kind }) => kind === "dropout"),
      "slopes",
    ),
    output: predictions[focus * (operations.at(-1)?.width ?? 1)] ?? 0,
    mates: [...rows].filter((_, index) => index !== first + focus),
  };
}

const listOf = (rows: number[]) =>
  `${rows
    .slice(0, MATES_LISTED)
    .map((row) => row + 1)
    .join(", ")}${rows.length > MATES_LISTED ? "…" : ""}`;

function View({ state: { training, passes }, measured: { seen, inputs }, set }: PanelProps<State, Measured>) {
  const neurons = seen[0]?.values.length ?? 0;
  return (
    <div class="passes">
      <div class="spaced">
        <Segmented
          label="Mode"
          value={training}
          choices={[
            { value: true, label: "Training mode" },
            { value: false, label: "Evaluation mode" },
          ]}
          onChange={(to) => set({ training: to })}
        />
        <button
          type="button"
          class="button solid"
          disabled={passes === MOST_PASSES}
          onClick={() => set({ passes: passes + 1 })}
        >
          <Repeat /> Send it again
        </button>
      </div>
      <p>
        <code>{training ? "model.train()" : "model.eval()"}</code> Same weights, same input: (
        {inputs.map((it) => written(it)).join(", ")}).
      </p>
      <table class="numbers">
        <thead>
          <tr>
            <th scope="col">pass</th>
            <th scope="colgroup" colSpan={neurons}>
              what the hidden neurons hand on
            </th>
            <th scope="col">output</th>
          </tr>
        </thead>
        <tbody>
          {seen.map(({ values, mask, output, mates }, pass) => (
            <tr key={pass}>
              <th scope="row">
                {pass + 1}
                {mates.length > 0 && <small>with {listOf(mates)}</small>}
              </th>
              {values.map((value, unit) => (
                <td key={unit} class={mask[unit] === 0 ? "dropped" : ""}>
                  {mask[unit] === 0 ? "off" : written(value)}
                </td>
              ))}
              <td>
                <b>{formatPercent(output, 1)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "The same example again",
  initial: { row: 0, training: true, passes: 1 },
  rules: { row: whole(), training: flag, passes: whole(1, MOST_PASSES) },
  async measure({ row, training, passes }, bench) {
    const ask = (redraw: number) => traceIn(bench, { row, batch: false, training, redraw });
    const replies = await Promise.all(Array.from({ length: passes }, (_, redraw) => ask(redraw)));
    const traces = replies.flatMap((reply) => reply?.trace ?? []);
    const [trace] = traces;
    if (!trace) return undefined;
    const seen = traces.map(passOf);
    const outputs = seen.map(({ output }) => output);
    const masks = seen.flatMap(({ mask }) => mask);
    return {
      seen,
      inputs: own(trace, trace.operations[0], "values"),
      gap: Math.max(...outputs) - Math.min(...outputs),
      dropped: masks.filter((it) => it === 0).length,
      scale: Math.max(1, ...masks),
    };
  },
  View,
});
