// What needs no Python. tests/python runs the exported code and models.
import * as fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { catalogue } from "../../web/engine/types.ts";
import { csvRows, float32Text, historyCsv } from "../../web/formats/export/csv.ts";
import { flatten, modulesOf } from "../../web/formats/export/layers.ts";
import { predictionsCsv, readNewRows } from "../../web/formats/export/new-rows.ts";
import { isSaved, readSaved, writeSaved } from "../../web/formats/saved/saved.ts";
import { readCells, readTable } from "../../web/formats/table/index.ts";

const engine = await loadEngine();
const seeded = { seed: 1, numRuns: 60 };

test("modules are numbered as the engine names its tensors", async () => {
  const choice = (option) => fc.constantFrom(...option.choices.map(({ id }) => id));
  const { activation, norm } = catalogue.options.layer;
  const layer = fc.record({
    width: fc.integer({ min: 1, max: 5 }),
    activation: choice(activation),
    norm: choice(norm),
    dropout: fc.constantFrom(0, 0.5),
    residual: fc.boolean(),
  });
  const property = fc.property(fc.array(layer, { maxLength: 4 }), (hidden) => {
    const { experiment } = engine.open({ version: 1, data: { samples: 20 }, network: { hidden } });
    const expected = flatten(modulesOf(experiment.network, 2, 1, catalogue.activations)).flatMap(
      ({ kind, name, inputs, outputs, width }) =>
        kind === "linear" || kind === "norm" ? [[`${name}.weight`, kind === "norm" ? [width] : [outputs, inputs]]] : [],
    );
    expect(engine.tensors().flatMap(({ name, shape }) => (name.endsWith(".weight") ? [[name, shape]] : []))).toEqual(
      expected,
    );
  });
  await fc.assert(property, seeded);
});

describe("CSV", () => {
  test("keeps text from running as a formula, and leaves numbers alone", () => {
    const formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "=1\n2", "-1\n+2"];
    const plain = ["-5", "-1,5", "+3.2e-4", "-12%", 'a "b", c', "x=1"];
    const [cells] = Papa.parse(csvRows([[...formulas, ...plain, -7]]), { delimiter: ",", newline: "\r\n" }).data;
    expect(cells).toEqual([...formulas.map((text) => `'${text}`), ...plain, "-7"]);
  });

  test("writes a float32 so that it reads back", async () => {
    await fc.assert(
      fc.property(fc.float({ noNaN: true }), (value) => Math.fround(Number(float32Text(value))) === value),
      seeded,
    );
    expect(float32Text(Math.fround(0.1))).toBe("0.1");
  });

  test("lists the history, with blanks where nothing is held out", () => {
    const history = {
      steps: Float64Array.of(0, 5),
      train: Float32Array.of(0.7, 0.25),
      validation: Float32Array.of(NaN, NaN),
    };
    expect(historyCsv(history, 10)).toBe("step,epoch,training loss,validation loss\r\n0,0,0.7,\r\n5,0.5,0.25,\r\n");
  });
});

describe("predictions for a new file", () => {
  const rows = Array.from({ length: 60 }, (_, i) => [
    i % 13,
    ["clay", "sand"][i % 2],
    `2024-01-${10 + (i % 9)}`,
    i % 13 > 6 ? "=tree" : "shrub",
  ]);
  async function predict(text) {
    engine.setTable("table", (await readTable(["height,soil,sown,kind", ...rows].join("\n"))).table);
    engine.open({ version: 1, data: { source: "table", target: "kind" } });
    engine.advance(Infinity);
    const [cells, preparation] = [await readCells(text), engine.preparation()];
    const { columns, notices } = readNewRows(cells, preparation, [], ["-200"]);
    const predictions = engine.predict(columns);
    const csv = Papa.parse(await predictionsCsv(cells, preparation, predictions).text(), { skipEmptyLines: true }).data;
    return { shrub: [...predictions.probabilities.slice(cells.rowNumbers.length)], notices, csv };
  }

  test.each([
    ["as it was", "height,soil,sown,kind\n0,clay,2024-01-10,shrub\n1,sand,2024-01-11,shrub"],
    ["reordered and respelt", "note;Sown;SOIL;height\nfirst;10 Jan 2024; Clay;0,0\nsecond;11 Jan 2024;SAND;1,0"],
    ["with no header or target", "0,clay,2024-01-10\n1,sand,2024-01-11"],
  ])("gives the table's own rows their own answers: %s", async (_, text) => {
    const { shrub, notices } = await predict(text);
    expect(shrub).toEqual([0, 1].map((row) => engine.probeRow(row).at(-1)[0]));
    expect(notices).toEqual([]);
  });

  test.each(["9,,2024-01-12,shrub", "9,,2024-01-12", "9,,2024-01-12,", ",,9,,2024-01-12"])(
    "with no header, an empty column keeps its place: %s",
    async (text) => {
      const [bare, named] = [await predict(text), await predict("height,soil,sown\n9,,2024-01-12")];
      expect(bare.shrub).toEqual(named.shrub);
    },
  );

  test("with no header, an empty first column is not taken for a margin", async () => {
    await expect(predict(",2,2024-01-12,3")).rejects.toThrow(/fit in two ways/);
  });

  test("names gaps and unseen labels, and writes the answers beside the file's own cells", async () => {
    const { notices, csv } = await predict("height,soil,sown\n12,loam,\n-200,sand,\n0,sand,");
    expect(notices).toEqual([
      expect.stringMatching(/"height" has no value in row 3/),
      expect.stringMatching(/"soil" has labels .* "loam", in row 2/),
      expect.stringMatching(/"sown" has no value in rows 2, 3, 4/),
    ]);
    expect(csv[0]).toEqual([
      "height",
      "soil",
      "sown",
      "predicted kind",
      "probability of =tree",
      "probability of shrub",
    ]);
    expect(csv[1].slice(0, 4)).toEqual(["12", "loam", "", "'=tree"]);
    expect(Number(csv[3][5])).toBeGreaterThan(0.9);
  });

  test("takes a single row, and refuses a file that lacks an input", async () => {
    expect((await predict("height,soil,sown\n3,clay,2024-01-12")).csv).toHaveLength(2);
    await expect(predict("height,kind\n1,a\n2,b")).rejects.toThrow('It lacks the columns "soil", "sown".');
  });
});

describe("a saved experiment", () => {
  const saved = {
    experiment: { version: 1 },
    step: 7,
    checksum: "00ff",
    view: { speed: "fast" },
    weights: Uint8Array.of(1, 2),
    start: Uint8Array.of(3),
    table: { name: "é" },
  };
  const manifest = {
    format: "mlp-playground",
    version: 1,
    experiment: { version: 1 },
    step: 7,
    checksum: "00ff",
    view: { speed: "fast" },
  };
  const zipOf = (fields) =>
    zipSync({ "experiment.json": strToU8(JSON.stringify(fields)), "weights.safetensors": saved.weights });

  test("reads back whole, and has the documented layout", () => {
    const bytes = writeSaved(saved);
    expect(readSaved(bytes)).toEqual(saved);
    expect(Object.keys(unzipSync(bytes))).toEqual([
      "experiment.json",
      "weights.safetensors",
      "start.safetensors",
      "table.json",
    ]);
    expect(readSaved(zipOf(manifest))).toEqual({ ...saved, start: undefined, table: undefined });
    expect([bytes, zipSync({ "xl/workbook.xml": saved.weights }), strToU8("a,b")].map(isSaved)).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("is refused when it is cut off, incomplete or from a later version", () => {
    expect(() => readSaved(writeSaved(saved).subarray(0, 200))).toThrow("damaged");
    expect(() => readSaved(zipOf({ ...manifest, step: -1 }))).toThrow("damaged");
    expect(() => readSaved(zipOf({ ...manifest, version: 2 }))).toThrow("later version");
  });
});
