// Experiments drawn at random from the catalogue, extremes included, for fast-check.
import * as fc from "fast-check";
import { catalogue } from "../../web/engine/types.ts";

/** Sizes are kept small so that the tests are quick. sizes.test.ts has the large ones. */
const MOST = { samples: 70, dimensions: 9, outputs: 5, width: 37, epochs: 6, batchSize: 40, patience: 3 };

function allowedValue(key, { kind, min, max, choices = [] }) {
  const words = choices.map(({ id }) => fc.constant(id));
  if (kind === "flag") return fc.boolean();
  if (kind === "choice") return fc.oneof(...words);
  if (kind === "integer") return fc.oneof(fc.integer({ min, max: Math.min(max, MOST[key] ?? max) }), ...words);
  return fc.constantFrom(min, max, ...[0.01, 0.1, 0.5].map((share) => min + share * Math.min(1, max - min)));
}

function sectionOf(options, requiredKeys, others = {}) {
  const fields = Object.fromEntries(Object.entries(options).map(([key, option]) => [key, allowedValue(key, option)]));
  return fc.record({ ...fields, ...others }, { requiredKeys: requiredKeys.filter((key) => key in options) });
}

const coordinate = fc.constantFrom(0, 1, -2.5, 5e-324, 1e6, -1e6);
/** Of the columns in `tables`. */
const columns = fc.shuffledSubarray(["a", "b", "c", "d"], { minLength: 1, maxLength: 2 });

function dataOf({ id, group, defaults, ranges }) {
  const own = Object.entries(catalogue.options.data).filter(([key]) => key in defaults.data && key !== "source");
  const options = Object.fromEntries(own.map(([key, option]) => [key, { ...option, ...ranges[key] }]));
  const point = fc.tuple(...Array(id === "curve" ? 1 : 2).fill(coordinate), fc.nat(3));
  const features = fc.subarray(
    catalogue.features.map((feature) => feature.id),
    { minLength: 1 },
  );
  const others = {
    ...("points" in defaults.data && { points: fc.array(point, { maxLength: 6 }) }),
    ...("inputs" in defaults.data && { inputs: features }),
    ...(["classes", "regression"].includes(group) && { textSeed: fc.string({ unit: "grapheme", maxLength: 3 }) }),
    ...(id === "table" && { target: columns }),
  };
  return sectionOf(options, ["samples"], others).map((data) => ({ ...data, source: id }));
}

const step = fc.oneof(fc.nat(12), fc.constant(Number.MAX_SAFE_INTEGER));
const value = fc.constantFrom(0, 1, -3, 1e-44, 1e19, 1e30, -1e30);
export const edits = fc.oneof(
  fc.record({ step, learningRate: fc.constantFrom(0, 0.1, 1e6) }),
  fc.record({
    step,
    parameter: fc.constantFrom("0.weight", "0.weight", "0.bias", "1.running_var"),
    index: fc.nat(1),
    value,
  }),
);

/** Of the sources with these ids. */
export const experimentsOf = (...ids) =>
  fc.record({
    version: fc.constant(1),
    seed: fc.maxSafeNat(),
    data: fc.oneof(...catalogue.datasets.filter(({ id }) => ids.includes(id)).map(dataOf)),
    network: sectionOf(catalogue.options.network, []).chain((network) =>
      fc.array(sectionOf(catalogue.options.layer, []), { maxLength: 3 }).map((hidden) => ({ ...network, hidden })),
    ),
    training: sectionOf(catalogue.options.training, ["epochs"]),
    edits: fc.oneof(fc.constant([]), fc.array(edits, { maxLength: 3 })),
  });

export const GENERATED = catalogue.datasets
  .filter(({ id, group }) => group !== "real" && id !== "table")
  .map(({ id }) => id);

function columnOf(name, rows) {
  const cells = (...values) =>
    fc.array(fc.constantFrom(...values), { minLength: rows, maxLength: rows }).map((it) => Float64Array.from(it));
  const column = (type, values, labels = []) => values.map((it) => ({ name, type, values: it, labels }));
  return fc.oneof(
    column("numeric", cells(0, 1)),
    column("numeric", cells(0.5, -2, 7, Number.NaN)),
    column("numeric", cells(1e-320, 3e38, 1.7e308, -1.7e308, 0)),
    column("date", cells(19_000, Number.NaN)),
    column("categorical", cells(0, 1, 2, Number.NaN), ["10", "9", "é"]),
  );
}

/** As the table reader could give them, with columns a to d. */
export const tables = fc
  .integer({ min: 1, max: 30 })
  .chain((rows) => fc.record({ columns: fc.tuple(...[..."abcd"].map((name) => columnOf(name, rows))) }));
