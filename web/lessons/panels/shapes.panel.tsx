// A batch through 3→5→2, one example to a row as in PyTorch. The second layer may be declared with the wrong shape.
import { MatrixRow } from "../../panels/step/matrix.tsx";
import { oneOf, whole } from "../format/rules.ts";
import { Formula } from "../player/prose.tsx";
import { definePanel, type PanelProps, sketch } from "./panel.ts";
import "./shapes.css";
import { Slider } from "./slider.tsx";
import { exampleAt, valuesOf, written } from "./written.ts";

const [INPUTS, HIDDEN, OUTPUTS] = [3, 5, 2];
const MOST_ROWS = 4;

/** `expects` is how many inputs the second layer is declared with. */
type State = { rows: number; expects: number; live: "rows" | "expects" };
type Measured = { x: number[][]; a: number[][]; p: number[][]; weights: number[][]; fits: boolean };

function View({
  state: { rows, expects, live },
  measured: { x, a, p, weights, fits },
  set,
}: PanelProps<State, Measured>) {
  const grid = (
    name: string,
    height: number,
    columns: number,
    at: (row: number, column: number) => number | undefined,
  ) => ({
    label: <Formula of={name} />,
    rows: height,
    columns,
    at: (row: number, column: number) => at(row, column) ?? Number.NaN,
    write: (value: number) => (Number.isNaN(value) ? "·" : written(value, name === "P" ? 2 : 1)),
  });
  const batch = (name: string, values: number[][], columns: number) =>
    grid(name, rows, columns, (row, column) => values[row]?.[column]);
  const first = grid("W_1^T", INPUTS, HIDDEN, (row, column) => weights[0]?.[column * INPUTS + row]);
  const second = grid("W_2^T", expects, OUTPUTS, (row, column) =>
    fits ? weights[1]?.[column * HIDDEN + row] : undefined,
  );
  return (
    <div class="shapes">
      {live === "rows" ? (
        <Slider label="Examples" value={rows} min={1} max={MOST_ROWS} step={1} onInput={(to) => set({ rows: to })} />
      ) : (
        <Slider
          label="Layer 2’s inputs"
          value={expects}
          min={2}
          max={6}
          step={1}
          onInput={(to) => set({ expects: to })}
        />
      )}
      <p>
        <code>
          Linear({INPUTS}, {HIDDEN})
        </code>{" "}
        <Formula of="A = ReLU(X W_1^T + b_1)" />
      </p>
      <MatrixRow items={[batch("X", x, INPUTS), "×", first, "→", batch("A", a, HIDDEN)]} />
      <p>
        <code>
          Linear({expects}, {OUTPUTS})
        </code>{" "}
        <Formula of="P = softmax(A W_2^T + b_2)" />
      </p>
      <MatrixRow items={[batch("A", a, HIDDEN), "×", second, ...(fits ? ["→", batch("P", p, OUTPUTS)] : [])]} />
      <p role="status" class="wrong">
        {!fits && `Shapes ${rows}×${HIDDEN} and ${expects}×${OUTPUTS} cannot be multiplied.`}
      </p>
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Shapes",
  initial: { rows: 1, expects: HIDDEN, live: "rows" },
  rules: { rows: whole(1, MOST_ROWS), expects: whole(2, 6), live: oneOf(["rows", "expects"]) },
  async measure({ expects }, bench) {
    const traces = await sketch(
      bench,
      {
        data: { source: "blobs", dimensions: INPUTS, samples: 16, separation: 0.5, validation: 0 },
        network: { hidden: [{ width: HIDDEN, activation: "relu" }] },
        training: { loss: "cross-entropy" },
      },
      ...Array.from({ length: MOST_ROWS }, (_, row): ["trace", ReturnType<typeof exampleAt>] => [
        "trace",
        exampleAt(row),
      ]),
    );
    if (!traces) return undefined;
    const matrices = traces[0]?.parameters.filter(({ name }) => name.endsWith("weight")) ?? [];
    return {
      x: traces.flatMap((it) => valuesOf(it, "input")),
      a: traces.flatMap((it) => valuesOf(it, "activation")),
      p: traces.map(({ predictions }) => [...predictions]),
      weights: matrices.map(({ values }) => [...values]),
      fits: expects === HIDDEN,
    };
  },
  View,
});
