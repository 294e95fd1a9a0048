// The engine as the page gets it: through the WebAssembly.
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { catalogue } from "../../web/engine/types.ts";
import { loadBuiltin } from "../../web/formats/datasets/load.ts";

const engine = await loadEngine();

function open(document, weights?) {
  const opened = engine.open({ version: 1, ...document }, weights);
  if (!opened.ok) throw new Error(JSON.stringify(opened.problems));
  return opened;
}

function finish() {
  while (engine.advance(500).status === "training");
  return engine.scores(true);
}

describe("PyTorch's answers", () => {
  const { cases, tolerance } = JSON.parse(
    readFileSync(process.env.MLP_REFERENCE ?? "tests/reference/cases.json", "utf8"),
  );
  const expectClose = (ours, theirs) => {
    const expected = [theirs].flat(2);
    expect(ours.length).toBe(expected.length);
    const errors = expected.map((value, i) => Math.abs(ours[i] - value) / (1 + Math.abs(value)));
    expect(Math.max(...errors)).toBeLessThan(tolerance);
  };

  test.each(cases)("$name", ({ experiment, columns, rows, weights, expected }) => {
    const column = (name, c) => ({
      name,
      type: "numeric",
      values: Float64Array.from(rows, (row) => row[c]),
      labels: [],
    });
    engine.setTable("table", { columns: columns.map(column) });
    const tensors = Object.entries(weights).map(([name, values]) => ({
      name,
      shape: Array.isArray(values[0]) ? [values.length, values[0].length] : [values.length],
      values: Float32Array.from(values.flat()),
    }));
    expect(open(experiment, tensors).description.parameters).toBe(expected.parameters);
    expectClose([finish().train.loss], expected.finalLoss);
    for (const { name, values } of engine.tensors()) expectClose(values, expected.finalWeights[name]);
  });
});

describe("each dataset's defaults learn it", () => {
  // The classes of `spectra` overlap, `cars` is noisy, and the corners of the checkerboard hold few points.
  const least = { spectra: 0.65, cars: 0.8, checkerboard: 0.9, bumps: 0.9, iris: 0.9 };
  const datasets = catalogue.datasets.filter(({ group }) => group !== "own");
  test.each(datasets)("$id", { timeout: 120_000 }, async ({ id, group }) => {
    if (group === "real") engine.setTable(id, await loadBuiltin(id, (file) => readFile(`build/public/data/${file}`)));
    for (const seed of ["mnist", "diamonds"].includes(id) ? [1] : [1, 2, 3]) {
      open({ seed, data: { source: id } });
      expect(finish().validation.metric, `seed ${seed}`).toBeGreaterThanOrEqual(least[id] ?? 0.95);
    }
  });
});

describe("the document", () => {
  test("counts the course's networks", () => {
    const count = (data, ...widths) =>
      open({ data, network: { hidden: widths.map((width) => ({ width })) } }).description.parameters;
    expect(count({ source: "blobs", classes: 3 }, 64, 64)).toBe(5699);
    expect(count({ source: "linear", dimensions: 10 }, 64, 32)).toBe(2817);
    expect(count({ source: "linear", dimensions: 768, outputs: 768, samples: 2 }, 3072)).toBe(4_722_432);
  });

  test.each(catalogue.datasets)("the defaults of $id are canonical and follow the contract", ({ id, defaults }) => {
    expect(engine.check(defaults)).toEqual({ experiment: defaults, problems: [] });
    if (id !== "mnist") expect(defaults.data).toMatchObject({ validation: 0.2, test: 0 });
    expect(defaults.training).toMatchObject({
      patience: 0,
      schedule: "constant",
      clipNorm: 0,
      l1: 0,
      l2: 0,
      weightDecay: 0,
    });
    for (const layer of defaults.network.hidden) expect(layer).toMatchObject({ norm: "none", dropout: 0 });
  });

  const hidden = (...layers) => ({ network: { hidden: layers } });
  test.each([
    [{ version: 2 }, "version", "must be 1"],
    [{ colour: 1 }, "colour", "not a setting"],
    [{ data: { source: "spirals" } }, "data.source", "spiral, moons"],
    [{ data: { source: "xor", classes: 3 } }, "data.classes", "does not apply"],
    [{ data: { source: "spiral", classes: 11 } }, "data.classes", "from 2 to 10"],
    [{ data: { inputs: ["x3"] } }, "data.inputs[0]", "x1*x2"],
    [{ data: { points: [[1, 2]] } }, "data.points[0]", "3 numbers"],
    [{ data: { points: [[1, 2, 10]] } }, "data.points[0]", "0 to 9"],
    [{ data: { validation: 0.6, test: 0.6 } }, "data.test", "at most"],
    [{ data: { source: "blobs", samples: 1e6, dimensions: 8192 } }, "data.samples", "at most"],
    [hidden({}, { width: 2.5 }), "network.hidden[1].width", "whole number from 1 to 8,192"],
    [hidden({ width: 8192 }, { width: 8192 }), "network.hidden", "67,149,825 parameters"],
    [{ ...hidden({ norm: "batch" }), training: { batchSize: 1 } }, "training.batchSize", "at least 2"],
    [{ training: { batchSize: 0 } }, "training.batchSize", '"full"'],
    [{ training: { learningRate: "0.1" } }, "training.learningRate", "a number"],
    [{ data: { source: "plane" }, training: { loss: "bce" } }, "training.loss", "regression"],
    [{ data: { validation: 0 }, training: { patience: 3 } }, "training.patience", "validation rows"],
    [{ edits: [{ step: 1 }] }, "edits[0]", "learningRate"],
    [{ edits: [{ step: 1, parameter: "0.weight", index: 8, value: 1 }] }, "edits[0]", "no value 8"],
  ])("refuses %j, and the run goes on", (document, path, words) => {
    open({});
    const { step } = engine.advance(1);
    expect(engine.open({ version: 1, ...document })).toEqual({
      ok: false,
      problems: [{ path, message: expect.stringContaining(words) }],
    });
    expect(engine.advance(1).step).toBe(step + 1);
  });

  test("repairs any damage into a document that is valid", async () => {
    const paths = catalogue.datasets.flatMap(({ defaults }) =>
      Object.entries(defaults).flatMap(([key, value]) => [
        [defaults, key],
        ...Object.keys(value).map((inner) => [defaults, key, inner]),
      ]),
    );
    const damage = fc.property(fc.constantFrom(...paths), fc.jsonValue(), ([defaults, key, inner], value) => {
      const damaged = { ...defaults, [key]: inner ? { ...defaults[key], [inner]: value } : value };
      const { experiment } = engine.check(damaged);
      expect(engine.check(experiment)).toEqual({ experiment, problems: [] });
    });
    await fc.assert(damage, { seed: 1, numRuns: 1500 });
  });
});

test("pictures, probes, predictions and the confusion matrix agree", () => {
  const { description } = open({ data: { source: "spiral", classes: 3, inputs: ["x1", "sin(x2)", "x1*x2"] } });
  engine.advance(200);
  const last = description.stages.length - 1;
  const [inputs, outputs] = engine.pictures(
    [0, last].map((stage) => ({ stage, first: 0, count: 3 })),
    description.bounds,
    12,
  );
  const cell = (picture) => [0, 1, 2].map((unit) => picture[unit * 144 + 2 * 12 + 7]);
  expect(cell(inputs)).toEqual([1.5, 1.5 * 3.5, Math.fround(Math.sin(3.5))]);
  expect(cell(outputs)).toEqual([...engine.probePoint([1.5, 3.5])[last]]);

  const { rows, heldOut, targets } = engine.examples();
  const counts = new Int32Array(9);
  engine.predictions().forEach((predicted, i) => {
    const probabilities = engine.probeRow(rows[i])[last];
    expect(probabilities.indexOf(Math.max(...probabilities))).toBe(predicted);
    counts[targets[i] * 3 + predicted] += heldOut[i];
  });
  expect(engine.confusion("validation")).toEqual(counts);
  expect(engine.scores(true).validation.metric).toBe((counts[0] + counts[4] + counts[8]) / 100);
});

test("R² and the chance line follow their definitions", () => {
  const { description } = open({ data: { source: "curve", validation: 0 } });
  engine.advance(100);
  const [{ targets }, predicted] = [engine.examples(), engine.predictions()];
  const average = (values) => values.reduce((total, value) => total + value) / values.length;
  const variance = average(targets.map((value) => (value - average(targets)) ** 2));
  const error = average(targets.map((value, i) => (value - predicted[i]) ** 2));
  expect(engine.scores(true).train.metric).toBeCloseTo(1 - error / variance, 5);
  expect(description.chanceLoss).toBeCloseTo(variance, 5);
  expect(open({ data: { source: "blobs", classes: 4, samples: 400 } }).description.chanceLoss).toBeCloseTo(
    Math.log(4),
    5,
  );
});
