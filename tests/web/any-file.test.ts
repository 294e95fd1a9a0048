// Files of every kind, drawn at random and damaged at random. Each is read as it was written, or refused in words.
import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { readSafetensors, writeSafetensors } from "../../web/formats/saved/safetensors.ts";
import { readSaved, writeSaved } from "../../web/formats/saved/saved.ts";
import { readCells, readTable, rowCells } from "../../web/formats/table/index.ts";
import { fileOf, packCells, unpackCells } from "../../web/formats/table/packed.ts";
import { readLesson } from "../../web/lessons/format/format.ts";
import { experimentsOf, GENERATED } from "./drawn-experiments.ts";
import { expectSoundTable, unlessRefused } from "./refusals.ts";
import { workbook } from "./workbook.ts";

const engine = await loadEngine();
const seeded = { seed: 1, numRuns: 300 };

/** One bit flipped, or the end cut off. */
const damage = fc.record({ place: fc.noBias(fc.nat()), bit: fc.option(fc.nat(7)) });

function damaged(bytes, { place, bit }) {
  const at = place % bytes.length;
  return bit === null ? bytes.slice(0, at) : bytes.map((byte, index) => (index === at ? byte ^ (1 << bit) : byte));
}

const text = fc.string({ unit: fc.constantFrom(..."ab ,;\t|\"'\né€") }).map((it) => `k${it}`.trim());
const rows = fc.array(fc.tuple(fc.integer().map(String), text, text), { minLength: 1 });
const dialects = fc.record({
  separator: fc.constantFrom(",", ";", "\t", "|"),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  quotesAll: fc.boolean(),
  endsLastLine: fc.boolean(),
  encode: fc.constantFrom(
    (it) => Buffer.from(it),
    (it) => Buffer.from(`\ufeff${it}`),
    (it) => Buffer.from(`\ufeff${it}`, "utf16le"),
    (it) => Buffer.from(`\ufeff${it}`, "utf16le").swap16(),
    (it) => Buffer.from(it.replaceAll("€", "\x80"), "latin1"),
  ),
});

function written(rows, { separator, lineEnd, quotesAll, endsLastLine, encode }) {
  const needsQuotes = (cell) => quotesAll || cell.includes(separator) || /["\n]/.test(cell);
  const quoted = (cell) => (needsQuotes(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = [["n", "s", "t"], ...rows].map((row) => row.map(quoted).join(separator));
  return encode(lines.join(lineEnd) + (endsLastLine ? lineEnd : ""));
}

test("a table's cells and digest are the same in any dialect, and once packed", async () => {
  const property = fc.property(rows, dialects, async (rows, dialect) => {
    const cells = await readCells(written(rows, dialect));
    expect(cells.rowNumbers.map((_, row) => rowCells(cells, row))).toEqual(rows);
    const unpacked = unpackCells(JSON.parse(JSON.stringify(packCells("t", cells)))).cells;
    expect(fileOf("t", unpacked)).toEqual(fileOf("t", cells));
  });
  await fc.assert(property, { ...seeded, numRuns: 600 });
});

test("any bytes are refused, or are a table that the engine trains on or refuses", async () => {
  const sheet = workbook({
    data: [
      ["x", "y"],
      [1, "a"],
      [2.5, "b"],
      [{ serial: 45_000 }, "a"],
    ],
  });
  const files = fc.oneof(
    fc.tuple(rows, dialects).map((it) => written(...it)),
    fc.constant(sheet),
  );
  const anyBytes = fc.oneof(
    fc.uint8Array(),
    fc.tuple(files, damage).map((it) => damaged(...it)),
  );
  const property = fc.property(anyBytes, async (bytes) => {
    const { table } = (await unlessRefused(() => readTable(bytes))) ?? {};
    if (!table) return;
    expectSoundTable(table);
    engine.setTable("table", table);
    const opened = engine.open({ version: 1, data: { source: "table" } });
    expect(opened.ok ? engine.advance(2).step : opened.problems[0].path).toSatisfy(
      (it) => it === 2 || /^data/.test(it),
    );
  });
  await fc.assert(property, { ...seeded, numRuns: 600 });
});

test("any network's weights load again, and damaged ones load or are refused", async () => {
  const property = fc.property(experimentsOf(...GENERATED), damage, async (drawn, damage) => {
    const experiment = { ...drawn, edits: [] };
    fc.pre(engine.open(experiment).ok);
    engine.advance(Number.POSITIVE_INFINITY);
    const [checksum, bytes] = [engine.checksum(), writeSafetensors(engine.tensors())];
    engine.open({ version: 1 });
    expect(engine.open(experiment, readSafetensors(bytes)).ok).toBe(true);
    expect(engine.checksum()).toBe(checksum);
    // The format has no checksum, so a changed number is another weight.
    const tensors = await unlessRefused(() => readSafetensors(damaged(bytes, damage)));
    if (damage.bit === null) expect(tensors).toBeUndefined();
    if (tensors) expect(engine.open(experiment, tensors).problems?.[0].path).toBeOneOf([undefined, "weights"]);
  });
  await fc.assert(property, seeded);
});

test("a damaged saved experiment is never read as another", async () => {
  const weights = writeSafetensors([{ name: "0.bias", shape: [2], values: Float32Array.of(0.5, -3) }]);
  const table = { name: "t.csv", columns: [{ name: "x", cells: ["1", "2.5"] }] };
  const experiment = engine.check({ version: 1 }).experiment;
  const saved = { experiment, step: 17, checksum: "00ff", view: { speed: "fast" }, weights, start: weights, table };
  const bytes = writeSaved(saved);
  const property = fc.property(damage, async (damage) => {
    expect((await unlessRefused(() => readSaved(damaged(bytes, damage)))) ?? saved).toEqual(saved);
  });
  await fc.assert(property, { ...seeded, numRuns: 2000 });
});

test("a lesson with any one value replaced is read, or refused at that step", async () => {
  const folder = "web/lessons/course";
  const files = readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .sort();
  const lessons = files.map((name) => JSON.parse(readFileSync(`${folder}/${name}`, "utf8")));
  const replaced = (it, [turn, ...turns], value) => {
    const keys = typeof it === "object" && it ? Object.keys(it) : [];
    if (turn === undefined || keys.length === 0) return value;
    const key = keys[turn % keys.length];
    return Object.assign(structuredClone(it), { [key]: replaced(it[key], turns, value) });
  };
  const turns = fc.array(fc.noBias(fc.nat()), { minLength: 2, maxLength: 6 });
  const property = fc.property(fc.constantFrom(...lessons), turns, fc.jsonValue(), async (whole, turns, value) => {
    const { lesson, problems } = await readLesson({ ...whole, steps: replaced(whole.steps, turns, value) });
    expect(lesson === undefined).toBe(problems.length > 0);
    for (const { path } of problems) expect(path).toContain(`steps[${turns[0] % whole.steps.length}]`);
  });
  await fc.assert(property, seeded);
});

// Unchecked, such addresses make the workbook library lay out cells until the process ends.
test.each([
  '<row r="1"><c r="A>>>>>>>1"><v>1</v></c></row>',
  '<row r="Infinity"></row>',
  '<row><c r="A999999999"/></row>',
  '<row r="1"><c r="A1" r="ZZZZZZZ1"><v>1</v></c></row>',
  '<row r="1000000"><c r="EZZ1"><v>1</v></c></row>',
])("a sheet with %s is refused", async (row) => {
  const bytes = workbook({ data: [] }, (xml) => xml.replace("<sheetData>", `$&${row}`));
  await expect(readTable(bytes)).rejects.toThrow(/damaged workbook|nearly empty/);
});
