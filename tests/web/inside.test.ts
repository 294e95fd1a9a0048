// Step and Inspect: the engine's answers against PyTorch's, and every equation shown against the engine's.
import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { catalogue } from "../../web/engine/types.ts";
import { constant, plus, textOf } from "../../web/panels/step/arithmetic/expression.ts";
import { linesOf } from "../../web/panels/step/arithmetic/lines.ts";
import { mark } from "../../web/panels/step/arithmetic/quiz.ts";
import { Traced } from "../../web/panels/step/arithmetic/traced.ts";

const reference = JSON.parse(readFileSync(new URL("../reference/cases.json", import.meta.url), "utf8"));
const BATCH = { row: -1, batch: true, training: true, redraw: 0 };
const ONE = { ...BATCH, batch: false };

async function open(experiment, steps = 0, { table, weights } = {}) {
  const engine = await loadEngine();
  onTestFinished(() => engine.dispose());
  if (table) engine.setTable("table", table);
  const opened = engine.open({ version: 1, ...experiment }, weights);
  expect(opened.problems).toBeUndefined();
  engine.advance(steps);
  return { engine, inside: engine.inside, run: { ...opened, id: 1, examples: engine.examples() } };
}

function openCase({ experiment, columns, rows, weights }) {
  const column = (name, index) => ({
    name,
    type: "numeric",
    labels: [],
    values: Float64Array.from(rows, (row) => row[index]),
  });
  const tensors = Object.entries(weights).map(([name, values]) => ({
    name,
    shape: Array.isArray(values[0]) ? [values.length, values[0].length] : [values.length],
    values: Float32Array.from(values.flat()),
  }));
  return open(experiment, 0, { table: { columns: columns.map(column) }, weights: tensors });
}

function expectClose(actual, expected, tolerance = reference.tolerance) {
  expect(actual.length).toBe(expected.length);
  const errors = Array.from(expected, (value, i) => Math.abs(actual[i] - value) / (1 + Math.abs(value)));
  expect(Math.max(...errors)).toBeLessThan(tolerance);
}

const layer = (activation, extra = {}) => ({ width: 5, activation, ...extra });
const EVERYTHING = {
  data: { source: "spiral", classes: 3 },
  network: {
    hidden: [
      layer("relu", { norm: "batch", dropout: 0.3, width: 9 }),
      layer("gelu", { norm: "layer", residual: true, dropout: 0.2 }),
      layer("tanh", { norm: "batch", residual: true }),
    ],
  },
  training: { optimizer: "adam", batchSize: 40, epochs: 8 },
};

describe("a trace gives PyTorch's answers", () => {
  test.each(reference.cases)("$name", async (example) => {
    const { engine, inside } = await openCase(example);
    const { expected } = example;
    const trace = inside.trace(BATCH);
    expectClose(trace.operations.at(-1).values, expected.firstOutputs.flat());
    expectClose([trace.loss], [expected.batchLosses[0]]);
    for (const [name, gradients] of Object.entries(expected.firstGradients)) {
      const wanted = gradients.flat();
      expectClose(
        wanted.map((_, i) => inside.followParameter(BATCH, name, i, 0.01).penalized),
        wanted,
      );
      if (!example.experiment.training.l1)
        expectClose(trace.parameters.find((it) => it.name === name).gradients, wanted);
    }

    engine.advance(Number.POSITIVE_INFINITY);
    const predict = (_, row) => [...inside.trace({ ...ONE, row, training: false }).operations.at(-1).values];
    expectClose(example.rows.flatMap(predict), expected.finalOutputs.flat());
  });
});

describe("with dropout, batch norm and Adam", () => {
  test("the traced update is the run's next step, to the bit", async () => {
    const { engine, inside } = await open(EVERYTHING, 23);
    const { parameters, actual } = inside.trace(BATCH);
    engine.advance(1);
    expect(actual).toBe(true);
    expect(parameters.map(({ name, updated }) => [name, updated])).toEqual(
      engine.tensors().map(({ name, values }) => [name, values]),
    );
  });

  test("looking never changes a run", async () => {
    const [unseen, { engine, inside }] = [await open(EVERYTHING, 30), await open(EVERYTHING)];
    for (let step = 0; step < 30; step++) {
      for (const request of [BATCH, { ...ONE, row: step, redraw: 2 }, { ...ONE, training: false }])
        inside.trace(request);
      inside.followParameter(BATCH, "1.weight", 2, 0.1);
      inside.layerStatistics();
      inside.morph();
      inside.collapse();
      engine.advance(1);
    }
    expect(engine.checksum()).toBe(unseen.engine.checksum());
    expect(engine.history()).toEqual(unseen.engine.history());
  });

  test("the same example twice differs only in training", async () => {
    const { inside } = await open(EVERYTHING, 10);
    const output = (training, redraw) => {
      const { predictions, focus } = inside.trace({ ...ONE, row: 7, training, redraw });
      return predictions.slice(3 * focus, 3 * focus + 3);
    };
    expect(output(true, 0)).not.toEqual(output(true, 1));
    expect(output(false, 0)).toEqual(output(false, 1));
  });

  test("a nudge confirms each tensor's gradient", async () => {
    const hidden = EVERYTHING.network.hidden.map((it) => ({ ...it, activation: "tanh" }));
    const { inside } = await open({ ...EVERYTHING, network: { hidden } }, 3);
    for (const { name, gradients } of inside.trace(BATCH).parameters.filter((it) => it.gradients.length > 0)) {
      expectClose([inside.followParameter(BATCH, name, 1, 0.003).measuredSlope], [gradients[1]], 3e-4);
    }
  });

  test("a row that does not exist stands for the batch's first", async () => {
    const { inside } = await open(EVERYTHING);
    expect(inside.trace({ ...BATCH, row: 1e9 })).toEqual(inside.trace(BATCH));
  });
});

describe("every equation shown is true", () => {
  const FUNCTIONS = {
    exp: Math.exp,
    ln: Math.log,
    "−ln": (x) => -Math.log(x),
    "−": (x) => -x,
    "√": Math.sqrt,
    abs: Math.abs,
    sign: Math.sign,
  };
  const OPERATORS = {
    "+": (a, b) => a + b,
    "−": (a, b) => a - b,
    "×": (a, b) => a * b,
    "÷": (a, b) => a / b,
    "^": (a, b) => a ** b,
  };

  function evaluate(inside, expression) {
    if ("value" in expression) return expression.value;
    if (!("call" in expression))
      return expression.parts.map((it) => evaluate(inside, it)).reduce(OPERATORS[expression.operator]);
    const argument = evaluate(inside, expression.of);
    return FUNCTIONS[expression.call]?.(argument) ?? inside.activationCurve(expression.call, [argument]).values[0];
  }

  function check({ inside, run }) {
    let checked = 0;
    for (const request of [{ ...ONE, row: 3 }, BATCH, { ...ONE, training: false }]) {
      const traced = new Traced(run, inside.trace(request));
      for (const phase of request.training ? ["forward", "loss", "backward", "update"] : ["forward"]) {
        for (const [stage, { width, inputs }] of [...traced.stages.entries()].slice(1)) {
          for (const focus of [
            { stage, unit: width - 1, term: inputs - 1 },
            { stage, unit: 0, term: "bias" },
            ...(traced.normOf({ stage, unit: 0, term: 0 }) ? ["weight", "bias"] : []).map((norm) => ({
              stage,
              unit: width - 1,
              term: inputs - 1,
              norm,
            })),
          ]) {
            const { tensor, index } = traced.locate(focus);
            const story = phase === "update" ? inside.followParameter(request, tensor.name, index, 0.01) : undefined;
            for (const { title, expression, value } of linesOf(traced, { phase, stage }, focus, story)) {
              const error = Math.abs(evaluate(inside, expression) - value);
              expect(error, `${phase} ${stage}, ${title}: ${textOf(expression)} = ${value}`).toBeLessThan(
                1e-6 + 1e-4 * Math.abs(value),
              );
              checked++;
            }
          }
        }
      }
    }
    expect(checked).toBeGreaterThan(10);
  }

  test.each(reference.cases)("$name", async (example) => {
    const opened = await openCase(example);
    opened.engine.advance(5);
    check(opened);
  });

  test.each([
    ["every kind of layer", EVERYTHING],
    [
      "a tanh output and both penalties",
      { data: { source: "xor" }, network: { output: "tanh" }, training: { loss: "half-mse", l1: 0.01, l2: 0.1 } },
    ],
    ["a confident network", { data: { source: "gauss" }, network: { init: "normal", initScale: 10 } }],
    ["confident mistakes", { data: { source: "blobs", classes: 4 }, network: { init: "normal", initScale: 3 } }],
    ...catalogue.options.layer.activation.choices.map(({ id }) => [
      id,
      { network: { hidden: [layer(id), layer(id)] } },
    ]),
  ])("%s", async (_, experiment) => check(await open(experiment, 4)));
});

describe("Inspect", () => {
  const hidden = (count, activation, width = 8) => Array.from({ length: count }, () => ({ width, activation }));
  const edit = (parameter, index, value) => ({ step: 0, parameter, index, value });

  test("finds the units that are dead or saturated, and no others", async () => {
    const edits = [edit("0.bias", 2, -1000), edit("2.bias", 5, 1000)];
    const { inside } = await open({
      network: { hidden: [...hidden(1, "relu"), ...hidden(1, "tanh")], initScale: 0.3 },
      edits,
    });
    expect(inside.layerStatistics().map(({ dead, saturated }) => [[...dead], [...saturated]])).toEqual([
      [[2], []],
      [[], [5]],
      [[], []],
    ]);
  });

  test("measures the initialisers' spreads at a fan-in of 20", async () => {
    const spread = async (init) => {
      const { inside } = await open({ data: { source: "blobs" }, network: { hidden: hidden(1, "relu", 512), init } });
      return inside.layerStatistics()[0].weights.deviation;
    };
    expect(await spread("he-normal")).toBeCloseTo(0.316, 2);
    expect(await spread("pytorch")).toBeCloseTo(0.129, 2);
  });

  test("sees gradients vanish through sigmoids, and not through ReLUs", async () => {
    const fading = async (activation) => {
      const layers = (await open({ network: { hidden: hidden(6, activation, 16) } })).inside.layerStatistics();
      return layers[5].errors.size / layers[0].errors.size;
    };
    expect(await fading("sigmoid")).toBeGreaterThan(300);
    expect(await fading("relu")).toBeLessThan(5);
  });

  test("draws PyTorch's activations and slopes", async () => {
    const { inside } = await open({});
    const { x, ...curves } = reference.activations;
    for (const [id, { value, slope }] of Object.entries(curves)) {
      expectClose(inside.activationCurve(id, x).values, value);
      expectClose(inside.activationCurve(id, x).slopes, slope);
    }
  });

  test.each([2, 6])("the morph's line through %i units classifies as the network does", async (width) => {
    const { engine, inside, run } = await open(
      { network: { hidden: [...hidden(1, "tanh"), ...hidden(1, "tanh", width)] } },
      200,
    );
    const { rows, stages, boundary } = inside.morph();
    const [[a, b, c], points, predictions] = [boundary, stages.at(-1), engine.predictions()];
    const sides = Array.from(rows, (_, i) => Number(a * points[2 * i] + b * points[2 * i + 1] + c > 0));
    expect(new Set(sides).size).toBe(2);
    expect(sides).toEqual(Array.from(rows, (row) => predictions[run.examples.rows.indexOf(row)]));
  });

  test("five linear layers collapse into one matrix, and five with ReLU do not", async () => {
    const collapsed = async (activation) =>
      (
        await open({ data: { source: "blobs", dimensions: 70 }, network: { hidden: hidden(5, activation) } }, 3)
      ).inside.collapse();
    const [linear, rectified] = [await collapsed("linear"), await collapsed("relu")];
    expect(linear.difference).toBeLessThan(1e-5 * linear.largestOutput);
    expect(rectified.difference).toBeGreaterThan(0.1 * rectified.largestOutput);
  });

  test("a curve's pieces add up to its fit, but for the bias", async () => {
    const { inside, run } = await open({ data: { source: "curve" }, network: { hidden: hidden(1, "relu") } }, 50);
    const { fit, parts } = inside.pieces(2, run.description.bounds, 10);
    const rest = fit.map((value, i) => parts.reduce((left, part, k) => (k % 10 === i ? left - part : left), value));
    expectClose(
      rest,
      rest.map(() => rest[0]),
    );
  });
});

test.each([
  [0.25, ["0.25", "0,25", "1/4", " 1 / 4 ", ".25", "2.5e-1", "0,5/2"], "right"],
  [-1.234, ["−1.23", "-1,234", "-1.234"], "right"],
  [1234, ["1,234", "1 234"], "right"],
  [0.25, ["-0.25"], "sign"],
  [0.0412, ["0.04"], "close"],
  [0.25, ["0.5", "0"], "wrong"],
  [0.25, ["", "a", "1/0", "1/2/2", "1/"], "unreadable"],
])("the quiz marks answers to %d: %j", (value, answers, verdict) => {
  for (const answer of answers)
    expect(mark(answer, { value, expression: plus(constant(value)) }), answer).toBe(verdict);
});
