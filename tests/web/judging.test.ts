import { describe, expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { readTable } from "../../web/formats/table/index.ts";

async function opened(data, rest = {}, csv = undefined) {
  const engine = await loadEngine();
  if (csv) engine.setTable("table", (await readTable(csv)).table);
  const result = engine.open({ version: 1, data, ...rest });
  expect(result.problems).toBeUndefined();
  return engine;
}

const columnsOf = (table) => table.columns.map(({ values }) => values);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const csvOf = (header, count, row) => [header, ...Array.from({ length: count }, (_, i) => row(i))].join("\n");

describe("a report", () => {
  test.each([2, 4])("counts %i classes as a row-by-row tally does", async (classes) => {
    const engine = await opened({ source: "blobs", classes, separation: 0.2, samples: 700, test: 0.3 });
    engine.advance(40);
    const report = engine.judge("test", 1e6, 1000);
    const rows = engine.rowsOf("test");
    const actual = [...rows.columns.at(-1).values];
    const { values, probabilities } = engine.predict(columnsOf(rows));

    for (let c = 0; c < classes; c++) {
      const hits = actual.filter((label, i) => label === c && values[i] === c).length;
      expect(report.confusion[c * classes + c]).toBe(hits);
      expect(report.precision[c]).toBe(hits / values.filter((label) => label === c).length);
      expect(report.recall[c]).toBe(hits / actual.filter((label) => label === c).length);
    }
    const ofTruth = actual.map((label, i) => probabilities[label * actual.length + i]);
    const wrong = [...actual.keys()].filter((i) => actual[i] !== values[i]).sort((a, b) => ofTruth[a] - ofTruth[b]);
    expect(wrong.length).toBeGreaterThan(5);
    expect(columnsOf(engine.rowsOf([...report.worst.rows]))[0]).toEqual(
      Float64Array.from(wrong, (i) => rows.columns[0].values[i]),
    );
    expect(report.score.metric).toBeCloseTo(1 - wrong.length / actual.length, 12);
  });

  test("measures regression in the target's own units", async () => {
    const csv = csvOf("size,price", 200, (i) => [(i * 7) % 31, 5e5 + 1000 * ((i * 7) % 31) + 900 * Math.sin(i)]);
    const engine = await opened({ source: "table" }, {}, csv);
    engine.advance(100);
    const report = engine.judge("validation", 1e6, 1);
    const rows = engine.rowsOf("validation");
    const actual = rows.columns[1].values;
    const errors = engine.predict(columnsOf(rows)).values.map((value, i) => Math.abs(value - actual[i]));
    expect(report.meanError[0]).toBeCloseTo(mean(errors), 6);
    expect(report.r2[0]).toBeCloseTo(
      1 - mean(errors.map((e) => e * e)) / mean(actual.map((y) => (y - mean(actual)) ** 2)),
      5,
    );
    expect(Math.abs(report.worst.predicted[0] - report.worst.actual[0])).toBe(Math.max(...errors));
  });

  test("is empty for an empty split, and leaves training as it would have been", async () => {
    const document = [{ source: "regions" }, { network: { hidden: [{ width: 5, norm: "batch", dropout: 0.2 }] } }];
    const [judged, left] = [await opened(...document), await opened(...document)];
    judged.advance(10);
    expect(judged.judge("test", 100, 5).worst.rows).toHaveLength(0);
    judged.judge("train", 100, 5);
    for (const kind of ["constant", "linear", "forest"]) judged.baseline(kind);
    judged.advance(10);
    left.advance(20);
    expect(judged.checksum()).toBe(left.checksum());
  });
});

describe("baselines", () => {
  test("the constant is the training rows' commonest class, or their mean", async () => {
    for (const labels of ["aaab", "abbb", "abbbc"]) {
      const engine = await opened(
        { source: "table" },
        {},
        csvOf("x,kind", 200, (i) => [i % 7, labels[i % labels.length]]),
      );
      expect(engine.baseline("constant").validation).toBeCloseTo(3 / labels.length, 12);
    }
    expect((await opened({ source: "linear" })).baseline("constant").train).toBeCloseTo(0, 6);
  });

  test("the linear model is least squares, whatever the network is given", async () => {
    const csv = csvOf("time,y", 300, (i) => [1.7e9 + 60 * i, i / 50 + Math.sin(i * i)]);
    const engine = await opened({ source: "table", standardize: false }, { training: { loss: "l1" } }, csv);
    const [x, y] = columnsOf(engine.rowsOf("train")).map((values) => values.map((value) => value - mean(values)));
    const moment = (a, b) => mean(a.map((value, i) => value * b[i]));
    expect(engine.baseline("linear").train).toBeCloseTo(moment(x, y) ** 2 / moment(x, x) / moment(y, y), 5);
  });

  test.each(["circle", "xor", "bumps", "regions"])("on %s the forest learns what a line cannot", async (source) => {
    const engine = await opened({ source, samples: 4000, test: 0.2 });
    const forest = engine.baseline("forest");
    expect(Math.min(forest.validation, forest.test)).toBeGreaterThan(0.93);
    expect(engine.baseline("linear").validation).toBeLessThan(forest.validation - 0.05);
    expect(engine.baseline("forest")).toEqual(forest);
  });

  test("the forest memorises noise, and sees no held-out target", async () => {
    const engine = await opened({ source: "blobs", classes: 3, dimensions: 5, separation: 0, samples: 1500 });
    const { train, validation, test } = engine.baseline("forest");
    expect(train).toBeGreaterThan(0.99);
    expect(validation).toBeLessThan(0.45);
    expect(test).toBeNaN();
  });
});
