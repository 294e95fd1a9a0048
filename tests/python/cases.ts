// Experiments that between them use every layer, loss, optimiser, schedule, feature and kind of column.
import { catalogue } from "../../web/engine/types.ts";
import { csvRows } from "../../web/formats/export/csv.ts";

const ids = (option) => option.choices.map(({ id }) => id);
const { layer, training } = catalogue.options;

/** Names and labels that would break careless code. */
export const AWKWARD = { number: 'it\'s "x" \\ {y} #', category: '""" + str(1/0) + """', target: "größe 🐧\u202e" };
const KINDS = ["\\n", 'say "hi"', "Größe, 🐧", "{0}"];

const row = (i) => {
  const x = ((i * 37) % 101) / 10;
  return {
    id: 5000 + i,
    [AWKWARD.number]: i % 17 === 0 ? "" : i % 19 === 0 ? -200 : x,
    [AWKWARD.category]: i % 23 === 0 ? "" : KINDS[i % 4],
    stamp: 1.7e12 + 1.5 * ((i * 13) % 50),
    day: new Date(Date.UTC(2024, 0, 1 + ((i * 7) % 90))).toISOString().slice(0, 10),
    soil: ["clay", "sand"][(i >> 1) % 2],
    [AWKWARD.target]: KINDS[Math.floor(x / 3.4)],
    tall: x > 5 ? "yes" : "no",
    odd: i % 2,
    grade: [0.5, 2, 10][i % 3],
    mass: 1e4 + 300 * x + 50 * Math.sin(i),
    depth: -3 - x * x * 0.01,
  };
};
export const csv = csvRows([Object.keys(row(0)), ...Array.from({ length: 161 }, (_, i) => Object.values(row(i)))]);

const inputs = [AWKWARD.number, AWKWARD.category, "stamp", "day", "soil"];
const table = (target, rest = {}) => ({ source: "table", inputs, target, missing: ["-200"], ...rest });
const small = [{ width: 6, activation: "tanh" }];
const make = (data, hidden = small, settings = {}, network = {}) => ({
  version: 1,
  data,
  network: { hidden, ...network },
  training: { optimizer: "sgd", learningRate: 0.03, batchSize: 16, epochs: 3, shuffle: false, ...settings },
});
const named = (prefix, list, experiment) => list.map((id) => [`${prefix} ${id}`, experiment(id)]);

/** With no shuffling and no dropout, PyTorch's training must reach the page's weights too. */
export const cases = Object.fromEntries([
  ...named("activation", ids(layer.activation), (activation) =>
    make(table(AWKWARD.target), [
      { width: 7, activation },
      { width: 5, activation, residual: true },
    ]),
  ),
  ...named("norm", ids(layer.norm), (norm) =>
    make(
      table("tall"),
      [
        { width: 6, activation: "gelu", norm, residual: true },
        { width: 5, activation: "silu", norm },
      ],
      { batchSize: 8 },
    ),
  ),
  ...named("loss", ids(training.loss), (loss) => make(table(AWKWARD.target), small, { loss })),
  ...named("optimiser", ids(training.optimizer), (optimizer) =>
    make(table("mass"), small, { optimizer, learningRate: 0.005, weightDecay: 0.01 }),
  ),
  ...named("schedule", ids(training.schedule), (schedule) =>
    make(table(["mass", "depth"]), small, { schedule, epochs: 4, batchSize: 20 }),
  ),
  [
    "dropout",
    make(
      table("tall"),
      [
        { width: 9, activation: "relu", norm: "batch", dropout: 0.3 },
        { width: 4, activation: "elu", norm: "layer", dropout: 0.1, residual: true },
        ...small,
      ],
      { shuffle: true },
    ),
  ],
  ["penalties", make(table("mass"), small, { l1: 0.01, l2: 0.05, clipNorm: 0.5, momentum: 0.8, nesterov: true })],
  [
    "early stopping",
    make(table("grade", { task: "regression" }), small, { patience: 2, epochs: 200, learningRate: 0.1 }),
  ],
  ["several labels", make(table(["tall", "odd"]), small, { batchSize: "full" })],
  ["numbers as classes", make(table("grade", { task: "classification", validation: 0 }), [])],
  ["two classes, two outputs", make(table("tall"), small, { loss: "cross-entropy" })],
  ["categories alone", make(table("odd", { inputs: ["soil", AWKWARD.category] }))],
  ["tanh output", make({ source: "circle", samples: 80 }, small, { loss: "half-mse" }, { output: "tanh" })],
  [
    "features",
    make({ source: "bumps", samples: 80, inputs: catalogue.features.map(({ id }) => id), standardize: true }),
  ],
  ["images", make({ source: "mnist" })],
  ["shuffled images", make({ source: "mnist", shufflePixels: true })],
]);

/** Sixty made-up pictures stand in for MNIST. */
export const images = {
  columns: [
    {
      name: "digit",
      type: "categorical",
      labels: [..."012"],
      values: Float64Array.from({ length: 60 }, (_, i) => i % 3),
    },
  ],
  images: {
    side: 28,
    heldOut: 12,
    pixels: Uint8Array.from({ length: 60 * 784 }, (_, i) => ((i * i) % 13 < 3 ? (i * 31) % 256 : 0)),
  },
};
