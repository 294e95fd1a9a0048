// What the engine says of a table's columns and rows, and the changes that the data view makes.
import { expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { readTable } from "../../web/formats/table/index.ts";
import { withMissing, withType, withUse } from "../../web/state/editing/columns.ts";
import { typingOf } from "../../web/state/files/tables.ts";

const noise = (row, salt) => Math.abs(Math.sin(row * 12.9898 + salt * 78.233) * 43758.5453) % 1;

/** `columns` makes each cell from its row's number. */
const csvOf = (columns, rows = 300) =>
  [
    Object.keys(columns),
    ...Array.from({ length: rows }, (_, row) => Object.values(columns).map((cell) => cell(row))),
  ].join("\n");

async function open(csv, data = {}) {
  const engine = await loadEngine();
  engine.setTable("table", (await readTable(csv, typingOf(data))).table);
  const opened = engine.open({ version: 1, data: { source: "table", ...data } });
  expect(opened.problems).toBeUndefined();
  return { engine, ...opened };
}

async function giveaways(columns, target) {
  const { engine, description } = await open(csvOf(columns), { target });
  const profiles = engine.profileColumns();
  return description.columns.filter((_, index) => profiles[index].givesAway.length > 0).map(({ name }) => name);
}

test("a column that gives a number away is pointed out, and one that only helps is not", async () => {
  const price = (row) => Math.exp(6 * noise(row, 1));
  const columns = {
    price,
    tax: (row) => price(row) * 0.05,
    falling: (row) => 1 / price(row),
    helpful: (row) => noise(row, 1) + 0.3 * noise(row, 2),
    unrelated: (row) => noise(row, 3),
    kind: (row) => "abc"[row % 3],
  };
  expect(await giveaways(columns, ["price"])).toEqual(["tax", "falling"]);
});

test("so is one that gives a class away: by a threshold, another name, or being missing", async () => {
  const passed = (row) => noise(row, 1) > 0.4;
  const columns = {
    passed: (row) => (passed(row) ? "yes" : "no"),
    score: (row) => noise(row, 1),
    grade: (row) => "FFCBA"[Math.floor(5 * noise(row, 1))],
    resit: (row) => (passed(row) ? "" : noise(row, 4)),
    helpful: (row) => noise(row, 1) + 0.3 * noise(row, 2),
    unrelated: (row) => Math.floor(4 * noise(row, 3)),
  };
  expect(await giveaways(columns, ["passed"])).toEqual(["score", "grade", "resit"]);
});

test("no column gives away classes that never repeat", async () => {
  expect(await giveaways({ name: (row) => `n${row}`, size: (row) => noise(row, 1) }, ["name"])).toEqual([]);
});

test("a file sorted by its target does not make a coarse column look telling", async () => {
  const columns = { species: (row) => "abc"[Math.floor(row / 100)], island: (row) => "xy"[row % 2] };
  expect(await giveaways(columns, ["species"])).toEqual([]);
});

test("histograms count every value, with a bin for each label or small whole number", async () => {
  const columns = {
    die: (row) => 1 + (row % 6),
    kind: (row) => "aab"[row % 3],
    size: (row) => (row % 10 ? row / 7 : ""),
  };
  const [die, kind, size] = (await open(csvOf(columns))).engine.profileColumns();
  expect([die.low, die.high, ...die.counts]).toEqual([1, 6, 50, 50, 50, 50, 50, 50]);
  expect([kind.labels, [...kind.counts]]).toEqual([
    ["a", "b"],
    [200, 100],
  ]);
  expect(size.counts.reduce((sum, count) => sum + count)).toBe(270);
});

test("a prepared row is imputed, scaled and one-hot, and timestamps keep their last digit", async () => {
  const csv =
    "stamp,size,kind,y\n1700000000001,1,b,10\n1700000000003,,a,30\n1700000000001,3,a,10\n1700000000003,2,,30\n0,0,a,";
  const { engine } = await open(csv, { target: ["y"], task: "regression", validation: 0 });
  const row = (index) => engine.preparedRow(index).values.map((values) => [...values]);
  expect(row(0)).toEqual([[-1], [expect.closeTo(-Math.SQRT2)], [0, 1], [-1]]);
  expect(row(1)).toEqual([[1], [0], [1, 0], [1]]);
  expect(row(3)[2]).toEqual([0, 0]);
  expect([0, 4].map((index) => engine.preparedRow(index).part)).toEqual(["train", ""]);
});

test("each choice in the data view gives an experiment that opens as chosen", async () => {
  const csv = csvOf({
    id: (row) => row + 1,
    size: (row) => (row % 50 ? noise(row, 1) : -200),
    wet: (row) => row % 2,
    cold: (row) => (row % 3 ? "no" : "yes"),
    mass: (row) => noise(row, 2),
  });
  let { experiment, description } = await open(csv);
  const change = async (next) => {
    ({ experiment, description } = await open(csv, JSON.parse(JSON.stringify(next.data))));
    return [description.task, description.targets, description.inputs];
  };
  const use = (name, to) => change(withUse(experiment, description.columns, name, to));

  expect(await use("wet", "target")).toEqual(["classification", ["wet"], ["size", "cold = no", "cold = yes", "mass"]]);
  expect(await use("cold", "another target")).toEqual(["multilabel", ["wet", "cold"], ["size", "mass"]]);
  expect(await use("id", "input")).toEqual(["multilabel", ["wet", "cold"], ["id", "size", "mass"]]);
  expect(await use("mass", "target")).toEqual([
    "regression",
    ["mass"],
    ["id", "size", "wet", "cold = no", "cold = yes"],
  ]);
  expect(await use("cold", "aside")).toEqual(["regression", ["mass"], ["id", "size", "wet"]]);
  expect(await use("size", "another target")).toEqual(["regression", ["size", "mass"], ["id", "wet"]]);
  expect((await change(withType(experiment, "wet", "categorical")))[2]).toEqual(["id", "wet = 0", "wet = 1"]);
  await change(withMissing(experiment, "−200; n/k"));
  expect(description.columns[1].missing).toBe(6);
});

test("a table's typing is the same before and after the engine has written its experiment", async () => {
  const data = { target: ["b"], file: { name: "t.xlsx", digest: "0", sheet: "One" } };
  const { experiment } = await open(csvOf({ a: (row) => noise(row, 1), b: (row) => noise(row, 2) }), data);
  expect(experiment.data.file).toEqual(data.file);
  expect(JSON.stringify(typingOf(experiment.data))).toBe(JSON.stringify(typingOf(data)));
});

test("a mostly empty column is guessed to be the target only if no other will do", async () => {
  const state = (row) => ["new", "worn"][row % 6] ?? "";
  const flats = await open(csvOf({ area: (row) => noise(row, 1), rent: (row) => noise(row, 2), state }));
  expect(flats.description.targets).toEqual(["rent"]);
  const sparse = await open(csvOf({ area: (row) => (row % 3 ? "" : noise(row, 1)), state }));
  expect(sparse.description.targets).toEqual(["state"]);
});

test("a column with one label is never guessed to be the target", async () => {
  const { description } = await open(
    csvOf({ a: (row) => noise(row, 1), b: (row) => noise(row, 2), flag: (row) => (row % 9 ? "" : "x") }),
  );
  expect(description.targets).toEqual(["b"]);
});
