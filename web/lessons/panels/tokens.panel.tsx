// Three tokens through one untrained feed-forward block, together, as one batch.

import { flag, list, number, oneOf } from "../format/rules.ts";
import { Formula } from "../player/prose.tsx";
import { numericColumn, withAnyTarget } from "./columns.ts";
import { type Bench, definePanel, type PanelProps, sketch } from "./panel.ts";
import { Slider } from "./slider.tsx";
import { Strip } from "./strip.tsx";
import { exampleAt, valuesOf } from "./written.ts";

const WORDS = ["the", "cat", "sat"];
const THE = [0.5, -1, 1.5, 0];
const CAT = [-1, 2, 0.5, 1];
const SAT = [1, 0.5, -2, -0.5];
const [WIDTH, INNER, REACH] = [4, 16, 3];

const STAGES = {
  x: { name: "In, from attention", formula: "x" },
  normed: { name: "Layer norm", formula: "n" },
  gated: { name: "Expand and gate", formula: "a = GELU(W_1 n + b_1)" },
  correction: { name: "Project", formula: "c = W_2 a + b_2" },
  output: { name: "Out", formula: "x + c" },
};
type Stage = keyof typeof STAGES;
const stages = Object.keys(STAGES) as Stage[];
const eachStage = <Value,>(read: (stage: Stage) => Value) =>
  Object.fromEntries(stages.map((stage) => [stage, read(stage)])) as Record<Stage, Value>;

/** `lift` is added to each number of `cat`, and `silenced` sets W₂ to zero. `live` is the control on show. */
type State = { cat: number[]; lift: number; silenced: boolean; live: "cat" | "lift" | "silenced" };
/** `moved` is how far each token's vector is from where it began; `gap` is the most that any output is from its input. */
type Measured = { vectors: Record<Stage, number[][]>; moved: Record<Stage, number[]>; gap: number };
type Props = PanelProps<State, Measured>;

const distance = (from: number[] = [], to: number[] = []) =>
  Math.max(...from.map((it, index) => Math.abs(it - (to[index] ?? 0))));

async function throughBlock(bench: Bench, cat: number[], silenced: boolean) {
  const tokens = [THE, cat, SAT];
  const inputs = cat.map((_, index) =>
    numericColumn(
      `x${index}`,
      tokens.map((token) => token[index] ?? 0),
    ),
  );
  const [trace] =
    (await sketch(
      bench,
      {
        // Only the block is read, and not the output layer that the engine adds after it.
        ...withAnyTarget(inputs, { validation: 0, standardize: false }),
        network: { hidden: [{ width: INNER, activation: "gelu", norm: "layer", residual: true }] },
        training: { batchSize: "full" },
        weights: silenced ? { "0.body.3.weight": Array(WIDTH * INNER).fill(0) } : {},
      },
      ["trace", { ...exampleAt(0), batch: true }],
    )) ?? [];
  if (!trace) return undefined;
  const batches = {
    x: valuesOf(trace, "input")[0],
    normed: valuesOf(trace, "layer-norm")[0],
    gated: valuesOf(trace, "activation")[0],
    correction: valuesOf(trace, "linear")[1],
    output: valuesOf(trace, "add")[0],
  };
  return eachStage((stage) => {
    const width = stage === "gated" ? INNER : WIDTH;
    return tokens.map((_, token) => batches[stage]?.slice(token * width, (token + 1) * width) ?? []);
  });
}

function Controls({ state: { cat, lift, silenced, live }, set }: Props) {
  if (live === "lift")
    return (
      <Slider
        label="Add to all of “cat”"
        value={lift}
        min={0}
        max={REACH}
        step={0.1}
        onInput={(to) => set({ lift: to })}
      />
    );
  if (live === "silenced") {
    return (
      <label>
        <input
          type="checkbox"
          class="switch"
          checked={silenced}
          onChange={({ currentTarget }) => set({ silenced: currentTarget.checked })}
        />
        <span>
          Set <Formula of="W_2" /> to zero
        </span>
      </label>
    );
  }
  return cat.map((value, index) => (
    <Slider
      key={index}
      label={`Number ${index + 1} of “cat”`}
      value={value}
      min={-REACH}
      max={REACH}
      step={0.1}
      onInput={(to) => set({ cat: cat.with(index, to) })}
    >
      cat {index + 1}
    </Slider>
  ));
}

function View(props: Props) {
  const { vectors, moved } = props.measured;
  return (
    <div class="tokens">
      <div class="token-controls">
        <Controls {...props} />
      </div>
      <div class="token-row">
        <span />
        {WORDS.map((word) => (
          <b key={word}>“{word}”</b>
        ))}
      </div>
      {stages.map((stage) => (
        <div key={stage} class="token-row">
          <small>
            <b>{STAGES[stage].name}</b> <Formula of={STAGES[stage].formula} />
          </small>
          {WORDS.map((word, token) => {
            const changed = (moved[stage][token] ?? 0) > 1e-3;
            return (
              <figure key={word} class={changed ? "changed" : ""} aria-label={changed ? `${word}, changed` : word}>
                <Strip values={vectors[stage][token] ?? []} />
              </figure>
            );
          })}
        </div>
      ))}
      <small>An outline marks what has changed. The weights are random, and the same for every token.</small>
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Three tokens through one block",
  initial: { cat: CAT, lift: 0, silenced: false, live: "cat" },
  rules: {
    cat: list(number(-REACH, REACH), WIDTH, WIDTH),
    lift: number(0, REACH),
    silenced: flag,
    live: oneOf(["cat", "lift", "silenced"]),
  },
  async measure({ cat, lift, silenced }, bench) {
    const before = await throughBlock(bench, CAT, false);
    const vectors = await throughBlock(
      bench,
      cat.map((it) => it + lift),
      silenced,
    );
    if (!before || !vectors) return undefined;
    const moved = eachStage((stage) => vectors[stage].map((it, token) => distance(it, before[stage][token])));
    return { vectors, moved, gap: distance(vectors.x.flat(), vectors.output.flat()) };
  },
  View,
});
