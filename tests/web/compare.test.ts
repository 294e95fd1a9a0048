// Comparisons against the real engine, with the pool's workers on this thread.
import { setImmediate } from "node:timers/promises";
import Papa from "papaparse";
import { expect, test, vi } from "vitest";
import { createTrainer } from "../../web/engine/trainer/trainer.ts";
import { catalogue } from "../../web/engine/types.ts";
import { encodeLink } from "../../web/formats/link/link.ts";
import { Comparison } from "../../web/state/compare/comparison.ts";
import { comparisonCsv } from "../../web/state/compare/csv.ts";
import { cellsOf, settingsOf, startOf, validAxes } from "../../web/state/compare/plan.ts";
import { Replay } from "../../web/state/compare/replay.ts";
import { bandOf, begun, rankingOf, winnerOf } from "../../web/state/compare/summary.ts";
import { Playground } from "../../web/state/playground.ts";
import { layers, opened, outcome } from "./runs.ts";

const WAIT = { timeout: 30_000, interval: 5 };
const rates = (...values) => ({ setting: "training.learningRate", values });

async function compare(experiment, axes) {
  const workers = { open: 0, jobs: 0 };
  function connect() {
    const trainer = createTrainer();
    let closed = false;
    workers.open++;
    return {
      async call(name, ...parameters) {
        await setImmediate();
        if (closed) throw new Error("closed");
        if (name === "workOnTrials") workers.jobs += parameters[0].length;
        return structuredClone((await trainer)[name](...structuredClone(parameters)));
      },
      close() {
        workers.open -= Number(!closed);
        closed = true;
      },
    };
  }
  const playground = new Playground({ connect, nextPaint: setImmediate, cores: 3 });
  const view = { mode: "compare", axes };
  await playground.links.open(encodeLink({ experiment: { version: 1, ...experiment }, view }), false);
  const comparison = new Comparison(playground);
  const stop = comparison.follow();
  const ended = (runs) => vi.waitUntil(() => comparison.ended.value === runs && !comparison.running.value, WAIT);
  return { playground, comparison, workers, ended, stop };
}

test("every run of a grid has the bits of the ordinary experiment, and opens as it", async () => {
  const network = { hidden: layers(1, 5, "tanh", { norm: "batch", dropout: 0.2 }) };
  const axes = [
    { setting: "training.epochs", values: [2, 5] },
    { setting: "layers.width", values: [3, 6] },
  ];
  const { playground, comparison, workers, ended, stop } = await compare({ network }, axes);
  await ended(20);
  expect(workers.open).toBe(1);
  const outcomes = comparison.outcomes.value;
  expect(outcomes.map(({ values }) => values.join())).toEqual(["2,3", "5,3", "2,6", "5,6"]);
  for (const { values, trials } of outcomes) {
    const hidden = [{ ...network.hidden[0], width: values[1] }];
    for (const [initSeed, trial] of trials.entries()) {
      const alone = await outcome({ initSeed, network: { hidden }, training: { epochs: values[0] } });
      expect([trial.checksum, trial.scores, trial.history]).toEqual([alone.checksum, alone.scores, alone.history]);
    }
  }

  stop();
  await comparison.open({ cell: 3, start: 2 });
  expect((await playground.session.call("snapshot")).checksum).toBe(outcomes[3].trials[2].checksum);
  // Coming back from one of its runs finds the same comparison, with nothing left to do.
  comparison.follow();
  await setImmediate();
  expect(comparison.outcomes.value).toEqual(outcomes);
  expect(workers.jobs).toBe(20);
});

test("diverged and refused runs keep their places, in the cells and in the CSV", async () => {
  const network = { hidden: layers(1, 4, "linear", { norm: "batch" }) };
  const experiment = { data: { source: "plane" }, network, training: { optimizer: "sgd", epochs: 2 } };
  const axes = [rates(0.01, 100), { setting: "training.batchSize", values: [1, 16] }];
  const { comparison, ended } = await compare(experiment, axes);
  await ended(20);
  const outcomes = comparison.outcomes.value;
  expect(outcomes[0].problems[0].message).toContain("batch norm");
  expect(winnerOf(outcomes, comparison.yardstick.value).outcome.values).toEqual([0.01, 16]);

  const csv = Papa.parse(comparisonCsv(axes, outcomes), { header: true, skipEmptyLines: true });
  expect(csv.errors).toEqual([]);
  expect(csv.data.map(({ status }) => status)).toEqual(
    ["refused", "refused", "finished", "diverged"].flatMap((status) => Array(5).fill(status)),
  );
  const { scores, checksum } = outcomes[2].trials[4];
  expect(csv.data[14]).toMatchObject({
    "training.learningRate": "0.01",
    initSeed: "4",
    "validation.r2": String(scores.validation.metric),
    checksum: `0x${checksum}`,
  });
});

test("cancelling closes every worker at once, and resuming or adding a value runs only what is missing", async () => {
  const { comparison, workers, ended } = await compare({ training: { epochs: 3000 } }, [rates(0.01, 0.03)]);
  await vi.waitUntil(() => comparison.ended.value > 0 || workers.jobs > 3, WAIT);
  comparison.cancel();
  expect([workers.open, comparison.running.value]).toEqual([1, false]);
  const kept = comparison.ended.value;
  workers.jobs = 0;
  comparison.resume();
  await ended(10);
  expect(workers.jobs).toBe(10 - kept);
  comparison.setAxes([rates(0.01, 0.02, 0.03)]);
  await ended(15);
  expect(workers.jobs).toBe(15 - kept);
});

test("the median and range are those of the five starts, and overlap is told from a clear lead", async () => {
  const { comparison, ended } = await compare({}, [rates(1e-5, 0.03, 0.0301)]);
  await ended(15);
  const [outcomes, yardstick] = [comparison.outcomes.value, comparison.yardstick.value];
  const losses = outcomes[1].trials.map(({ scores }) => scores.validation.loss).sort((a, b) => a - b);
  const { best, median, worst } = rankingOf(outcomes[1], yardstick);
  expect([best, median, worst].map(({ scores }) => scores.validation.loss)).toEqual([losses[0], losses[2], losses[4]]);
  const band = bandOf(begun(outcomes[1]), "validation");
  expect([band.low, band.median, band.high].map((it) => it.at(-1))).toEqual(
    [0, 2, 4].map((i) => Math.fround(losses[i])),
  );
  expect(winnerOf(outcomes, yardstick).rivals).toHaveLength(1);
  expect(winnerOf(outcomes.slice(0, 2), yardstick).rivals).toEqual([]);
});

test("runs with different kinds of loss are ranked by accuracy", async () => {
  const { comparison, ended } = await compare({}, [{ setting: "training.loss", values: ["mse", "bce"] }]);
  await ended(10);
  expect(comparison.yardstick.value).toEqual({ split: "validation", measure: "metric" });
});

test("a pinned run can be put at any step", async () => {
  const { comparison, ended } = await compare({}, [rates(0.03)]);
  await ended(5);
  const experiment = startOf(comparison.outcomes.value[0], 3);
  const replay = new Replay(comparison.hire, experiment);
  for (const step of [400, 37, 0]) {
    replay.go(step);
    await vi.waitUntil(() => replay.glimpse.value?.progress.step === step, WAIT);
    expect(replay.glimpse.value.scores).toEqual((await outcome(experiment, step)).scores);
  }
});

test("every setting of every dataset suggests up to five valid values, its own among them", async () => {
  const { engine } = await opened({});
  for (const { defaults } of catalogue.datasets) {
    for (const { id, value } of settingsOf(defaults)) {
      const axes = validAxes(defaults, [{ setting: id }]);
      expect(axes[0].values, id).toContain(value);
      expect(axes[0].values.length, id).toBeGreaterThan(1);
      expect(axes[0].values.length, id).toBeLessThanOrEqual(5);
      const cells = cellsOf(defaults, axes);
      expect(new Set(cells.map(({ key }) => key)).size, id).toBe(cells.length);
      for (const cell of cells) expect(engine.check(cell.experiment).problems, id).toEqual([]);
    }
  }
});

test("axes from a link are cut down to what is valid, and to 200 runs", () => {
  const { defaults } = catalogue.datasets[0];
  const many = Array.from({ length: 50 }, (_, index) => index + 1);
  const grid = validAxes(defaults, [rates(...many), { setting: "layers.width", values: many }, rates(1)]);
  expect(5 * cellsOf(defaults, grid).length).toBe(200);
  expect(validAxes(defaults, [rates(-1, "=1+1", null, {}, 0.5, 0.5), rates(2)])).toEqual([rates(0.5)]);
  for (const junk of [null, 7, "x", [null], [{ setting: "__proto__" }], [{ setting: "data.source" }]]) {
    expect(validAxes(defaults, junk)).toEqual([]);
  }
});
