// The exports in real PyTorch, NumPy and ONNX Runtime, against the engine. `npm run test:exports` supplies PYTHON.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { judgingCommands } from "../../web/engine/trainer/judging.ts";
import { catalogue } from "../../web/engine/types.ts";
import { onnxFile } from "../../web/formats/export/onnx.ts";
import { plainColumns, pythonZip } from "../../web/formats/export/python.ts";
import { modelOf } from "../../web/formats/export/recipe.ts";
import { readTable } from "../../web/formats/table/index.ts";
import { AWKWARD, cases, csv, images } from "./cases.ts";

const TOLERANCE = 1e-4;
const folder = mkdtempSync(join(tmpdir(), "mlp-exports-"));
const expectations = new Map();

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

const split = (values, count) =>
  Array.from({ length: values.length / count }, (_, k) => [...values.slice(k * count, (k + 1) * count)]);

/** Every row, as a program would give it: with a value named as missing, and a label that was never seen. */
function questions(engine, recipe) {
  const all = engine.rowsOf("all");
  const table = plainColumns(recipe, all);
  if (all.images) {
    const rows = all.columns[0].values.length;
    const perRow = Array.from({ length: rows }, (_, row) => engine.probeRow(row).at(-1));
    const probabilities = [0, 1, 2].map((k) => perRow.map((shares) => shares[k]));
    const values = perRow.map((shares) => shares.indexOf(Math.max(...shares)));
    return { table: { pixels: split(all.images.pixels, 784) }, typed: {}, values: [values], probabilities };
  }
  const { values, probabilities } = engine.predict(all.columns.map((column) => column.values));
  const count = all.columns[0].values.length;
  if (table[AWKWARD.number]) table[AWKWARD.number][19] = -200;
  if (table[AWKWARD.category]) table[AWKWARD.category][23] = "never seen";
  // Python also takes dates as text, and labels as people type them.
  const typed = {
    day: table.day?.map((days) => new Date(days * 86_400_000).toISOString().slice(0, 10)),
    soil: table.soil?.map((label, row) => ` ${label.toUpperCase().replace("A", "Ａ")}${row % 2 ? "." : ""}`),
    [AWKWARD.category]: table[AWKWARD.category]?.map((label) => label?.normalize("NFD") ?? null),
  };
  return { table, typed, values: split(values, count), probabilities: split(probabilities, count) };
}

beforeAll(async () => {
  const engine = await loadEngine();
  engine.setTable("table", (await readTable(csv, { missing: ["-200"] })).table);
  engine.setTable("mnist", images);
  const commands = judgingCommands(engine, engine, () => ({ id: 1 }));
  for (const [name, experiment] of Object.entries(cases)) {
    const opened = engine.open(experiment);
    expect(opened.problems, name).toBeUndefined();
    expect(engine.advance(Infinity)).toMatchObject({ status: "finished", stoppedEarly: name === "early stopping" });
    const model = modelOf(opened, engine.preparation(), catalogue.activations);
    const { table, typed, ...expected } = questions(engine, model.recipe);
    expectations.set(name, { ...expected, recipe: model.recipe, scores: engine.scores(true) });
    write(join(folder, name, "case.json"), JSON.stringify({ table, typed }));
    write(join(folder, name, "model.onnx"), onnxFile(model, engine.tensors()));
    for (const style of ["sequential", "module", "numpy"]) {
      const files = unzipSync(pythonZip(model, style, commands.belongings(1)));
      for (const [file, bytes] of Object.entries(files)) write(join(folder, name, style, file), bytes);
    }
  }
  execFileSync(process.env.PYTHON, [join(import.meta.dirname, "run_exports.py"), folder], { stdio: "pipe" });
});
afterAll(() => rmSync(folder, { recursive: true }));

/** Values are compared in units of the target's spread, where that is above 1. */
function expectSame({ answers, probabilities = [] }, { recipe, ...expected }) {
  const gap = (ours, theirs) => Math.max(...ours.map((value, row) => Math.abs(value - theirs[row])));
  recipe.targets.forEach(({ labels, spread }, k) => {
    if (labels.length > 0) expect(answers[k]).toEqual(expected.values[k].map((index) => labels[index]));
    else expect(gap(expected.values[k], answers[k]) / Math.max(1, spread)).toBeLessThan(TOLERANCE);
  });
  expect(probabilities).toHaveLength(expected.probabilities.length);
  expected.probabilities.forEach((shares, k) => {
    expect(gap(shares, probabilities[k])).toBeLessThan(TOLERANCE);
  });
}

describe.each(Object.keys(cases))("%s", (name) => {
  const results = () => JSON.parse(readFileSync(join(folder, name, "answers.json"), "utf8"));

  test.each(["onnx", "sequential", "module", "numpy"])("%s predicts as the page does", (kind) => {
    expectSame(results()[kind], expectations.get(name));
  });

  test("the script prints the page's training score", () => {
    const figures = results()
      .numpy.printed.match(/(?<=^train, .* )\S+$/gm)
      .map(Number);
    expect(figures.reduce((sum, figure) => sum + figure) / figures.length).toBeCloseTo(
      expectations.get(name).scores.train.metric,
      3,
    );
  });

  if (name === "dropout") return;
  test.each(["sequential", "module"])("the %s training loop arrives where the page did", (style) => {
    expectSame(results()[`${style}, trained`], expectations.get(name));
  });
});
