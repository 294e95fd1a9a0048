// One example through the run's first hidden layer and out again, with the ReLUs that it leaves shut.

import { whole } from "../format/rules.ts";
import { Formula } from "../player/prose.tsx";
import { definePanel, type PanelProps, traceIn } from "./panel.ts";
import { Slider } from "./slider.tsx";
import { Strip } from "./strip.tsx";
import { exampleAt, valuesOf } from "./written.ts";

const EXAMPLES = 20;
const MOST_SHOWN = 32;

type State = { example: number };
/** `flipped` counts the gates that stand otherwise than for the first example. */
type Measured = { x: number[]; z: number[]; a: number[]; y: number[]; open: number; flipped: number };

function View({ state: { example }, measured: { x, z, a, y, open }, set }: PanelProps<State, Measured>) {
  const stages = [
    { name: "In", formula: "x", values: x },
    { name: "Expand", formula: "z = W_1 x + b_1", values: z },
    { name: `Gate: ${open} of ${a.length} open`, formula: "a = ReLU(z)", values: a },
    { name: "Project", formula: "y = W_2 a + b_2", values: y },
  ];
  return (
    <div class="gating">
      <Slider label="Example" value={example} min={1} max={EXAMPLES} step={1} onInput={(to) => set({ example: to })} />
      {stages.map(({ name, formula, values }) => (
        <figure key={formula}>
          <figcaption>
            <b>{name}</b> <Formula of={formula} />
          </figcaption>
          <Strip values={values.slice(0, MOST_SHOWN)} gates={values === a} />
        </figure>
      ))}
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Expand, gate, project",
  initial: { example: 1 },
  rules: { example: whole(1, EXAMPLES) },
  async measure({ example }, bench) {
    const traceOf = async (row: number) => (await traceIn(bench, { ...exampleAt(row), training: false }))?.trace;
    const [first, trace] = await Promise.all([traceOf(0), traceOf(example - 1)]);
    if (!first || !trace) return undefined;
    const [[x = []], sums, [a = []]] = [
      valuesOf(trace, "input"),
      valuesOf(trace, "linear"),
      valuesOf(trace, "activation"),
    ];
    const [before = []] = valuesOf(first, "activation");
    const flipped = a.filter((it, unit) => it > 0 !== (before[unit] ?? 0) > 0).length;
    return { x, z: sums[0] ?? [], a, y: sums.at(-1) ?? [], open: a.filter((it) => it > 0).length, flipped };
  },
  View,
});
