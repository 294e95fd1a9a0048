import * as fc from "fast-check";
import { expect, test } from "vitest";
import { layers, opened, outcome } from "./runs.ts";

const STATEFUL = {
  data: { source: "moons", samples: 100 },
  network: {
    hidden: [
      { width: 7, activation: "gelu", norm: "batch", dropout: 0.3 },
      { width: 5, activation: "tanh", norm: "layer", dropout: 0.1, residual: true },
    ],
  },
  training: { optimizer: "adam", batchSize: 9, epochs: 100, schedule: "cosine" },
  edits: [
    { step: 64, learningRate: 0.003 },
    { step: 100, parameter: "0.weight", index: 3, value: 0.5 },
  ],
};
const EXPLOSIVE = { data: { source: "circle" }, training: { optimizer: "sgd", learningRate: 0.3, l2: 10 } };

function seek(engine, step) {
  return engine.advance(step - engine.rewind(step).step);
}

test("with dropout, batch norm and Adam, a step reached by any rewinds has the bits of one reached by training", async () => {
  const { engine: trained, description } = await opened(STATEFUL);
  const checksums = [trained.checksum()];
  while (trained.progress().status === "training") {
    trained.advance(1);
    checksums.push(trained.checksum());
  }
  expect(new Set(checksums).size).toBe(description.totalSteps + 1);

  const { engine } = await opened(STATEFUL);
  await fc.assert(
    fc.property(fc.integer({ min: 0, max: description.totalSteps }), (step) => {
      expect(seek(engine, step).step).toBe(step);
      expect(engine.checksum()).toBe(checksums[step]);
      engine.diagnose();
    }),
    { seed: 1, numRuns: 200 },
  );
  seek(engine, description.totalSteps);
  expect(engine.history()).toEqual(trained.history());
});

test("checkpoints thin out in a long run, and stay right and near", async () => {
  const long = { data: { source: "xor" }, training: { batchSize: 4, epochs: 1000 } };
  const { engine } = await opened(long);
  engine.advance(Number.POSITIVE_INFINITY);
  for (const step of [99_999, 31, 16_384, 54_321]) {
    expect(step - engine.rewind(step).step).toBeLessThan(100_000 / 256);
    seek(engine, step);
    expect(engine.checksum()).toBe((await outcome(long, step)).checksum);
  }
});

test("a branch from any step, visited in any order, is the run that its document describes", async () => {
  const base = { version: 1, ...STATEFUL, training: { ...STATEFUL.training, epochs: 30 }, edits: [] };
  const { engine } = await opened(base);
  const { engine: fresh } = await opened(base);
  // Multiples of 32 are checkpoints, where a mistake would hide.
  const step = fc.oneof(fc.nat(270), fc.constantFrom(0, 32, 64, 96, 270));
  await fc.assert(
    fc.property(step, step, step, fc.boolean(), (from, at, to, byWeight) => {
      seek(engine, from);
      const edit = byWeight ? { parameter: "0.bias", index: 1, value: to / 100 } : { learningRate: to / 1e4 };
      const branch = { ...base, edits: [{ step: at, ...edit }] };
      engine.open(branch);
      seek(engine, to);
      fresh.open({ ...base, seed: 2 });
      fresh.open(branch);
      fresh.advance(to);
      expect(engine.checksum()).toBe(fresh.checksum());
      for (const each of [engine, fresh]) seek(each, 270);
      expect(engine.history()).toEqual(fresh.history());
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  EXPLOSIVE,
  ...[0.12, 0.15, 0.2].map((learningRate) => ({
    data: { source: "plane" },
    network: { hidden: layers(0) },
    training: { optimizer: "sgd", learningRate },
  })),
])("no seek gets past a divergence, and each finds it as it was", async (experiment) => {
  const { engine } = await opened(experiment);
  const end = engine.advance(Number.POSITIVE_INFINITY);
  const checksum = engine.checksum();
  expect(end.status).toBe("diverged");
  for (let beyond = 0; beyond < 40; beyond++) {
    expect(seek(engine, 3).status).toBe("training");
    expect(seek(engine, end.step + beyond)).toEqual(end);
    expect(engine.checksum()).toBe(checksum);
  }
});

test("an absurd held-out value changes no weight", async () => {
  const { engine } = await opened({});
  const run = (spoiltRow?) => {
    const x = Float64Array.from({ length: 50 }, (_, row) => Math.sin(row));
    const y = x.map((value, row) => (row === spoiltRow ? 1e25 : 2 * value));
    const columns = Object.entries({ x, y }).map(([name, values]) => ({ name, type: "numeric", values, labels: [] }));
    engine.setTable("table", { columns });
    expect(engine.open({ version: 1, data: { source: "table", target: "y" } }).ok).toBe(true);
    return { ...engine.advance(Number.POSITIVE_INFINITY), checksum: engine.checksum() };
  };
  const clean = run();
  const { rows, heldOut } = engine.examples();
  expect(run(rows[heldOut.indexOf(1)])).toEqual(clean);
  expect(engine.scores(true).validation.loss).toBe(Number.POSITIVE_INFINITY);
});
