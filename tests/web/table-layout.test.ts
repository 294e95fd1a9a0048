import * as fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { limits, readCells, readTable, rowCells } from "../../web/formats/table/index.ts";
import { workbook } from "./workbook.ts";

const header = ["größe", "price", "kind"];
const data = [
  ["1.5", "1200.25", "red fox"],
  ["-2.25", "30", "hare"],
  ["3", "45.5", "hare"],
  ["4.75", "8", "red fox"],
];
const join = (rows, separator = ",", end = "\n") => rows.map((row) => row.join(separator) + end).join("");
const mapCells = (change, rows = [header, ...data]) => rows.map((row) => row.map(change));
const csv = join([header, ...data]);
const lines = csv.trimEnd().split("\n");
const insert = (at, ...extra) => lines.toSpliced(at, 0, ...extra).join("\n");
const clean = {
  columns: [
    { name: "größe", type: "numeric", values: Float64Array.of(1.5, -2.25, 3, 4.75), labels: [] },
    { name: "price", type: "numeric", values: Float64Array.of(1200.25, 30, 45.5, 8), labels: [] },
    { name: "kind", type: "categorical", values: Float64Array.of(1, 0, 0, 1), labels: ["hare", "red fox"] },
  ],
};
const names = async (input) => (await readCells(input)).columns.map(({ name }) => name);
const messages = ({ notices }) => notices.map(({ message }) => message).join("\n");

describe("a re-saved file gives the clean one's table", () => {
  const quoted = mapCells((cell) => `"${cell}"`);
  const wordsQuoted = mapCells((cell) => (cell.includes(" ") ? `"${cell}"` : cell));
  const decimalCommas = (rows) => mapCells((cell) => cell.replace(".", ","), rows);
  test.each(
    Object.entries({
      "pasted text": csv,
      "UTF-8 with a mark": Buffer.from(`\ufeff${csv}`),
      "UTF-16": Buffer.from(`\ufeff${csv}`, "utf16le"),
      "UTF-16, big end first": Buffer.from(`\ufeff${csv}`, "utf16le").swap16(),
      "Windows-1252": Buffer.from(csv, "latin1"),
      "accents apart": csv.normalize("NFD"),
      "Windows line ends": join(quoted, ",", "\r\n"),
      "old Mac line ends": csv.replaceAll("\n", "\r"),
      "mixed line ends": csv.replace("\n", "\r\n"),
      tabs: csv.replaceAll(",", "\t"),
      "a doubled tab": csv.replaceAll(",", "\t").replace("\t30", "\t\t30"),
      bars: csv.replaceAll(",", "|"),
      "aligned spaces": join(
        mapCells((cell) => cell.padStart(12), wordsQuoted),
        " ",
      ),
      "a space after each comma": join(quoted, ", "),
      "semicolons and decimal commas": join(decimalCommas(), ";"),
      "quoted decimal commas": join(decimalCommas(quoted)),
      "spaces and decimal commas": join(decimalCommas(wordsQuoted), " "),
      "trailing separators": `${join([header, ...data], ",", ",,\n")},,,,\n`,
      "trailing separators on data only": join([header]) + join(data, ",", ",\n"),
      "a separator line": `sep=;\n${csv.replaceAll(",", ";")}`,
      "a title": insert(0, "Animals, as counted", ""),
      "a padded title": insert(0, "Animals,,", ",,"),
      "export details": insert(0, "Exported,2024-01-31", "Rows,4", "By,a program", ""),
      "group names": insert(0, "Measured,Measured,Other"),
      units: insert(1, "cm,EUR,"),
      "units and dashes": insert(1, "-,$,"),
      "a commented header": `# ${csv}`,
      "a repeated header": insert(3, lines[0]),
      "empty rows": insert(2, "", "  ", ",,"),
      "a total and a source": insert(5, "Total,1283.75,", "", "Source: a survey,,"),
      "a Markdown table": insert(1, "---,---,---").replace(/^|,|$/gm, "|"),
      "many empty rows above": "\n".repeat(300) + csv.replaceAll(",", ";"),
      "a code fence": `\`\`\`csv\n${csv}\`\`\`\n`,
    }),
  )("%s", async (_, input) => {
    expect((await readTable(input)).table).toEqual(clean);
  });
});

describe("the header", () => {
  test.each([
    [join(data), ["column1", "column2", "column3"]],
    [`A title\n${join(data)}`, ["column1", "column2", "column3"]],
    ["1,5;2,5\n3,5;4,25\n1,25;7,5\n", ["column1", "column2"]],
    ["1,5 2,5\n3,5 4,25\n1,25 7,5\n", ["column1", "column2"]],
    ["a,x\nb,y\na,y\nb,x\n", ["column1", "column2"]],
    ["shape,colour\na,x\nb,y\na,y\n", ["shape", "colour"]],
    ["country,2019,2020\nChad,1.5,2\nPeru,3,4\nFiji,5,1\n", ["country", "2019", "2020"]],
    ["0,1,2\n1.5,2,7\n3,4,1\n", ["0", "1", "2"]],
    ['1.5  2\t"a b"\n3.5  4\t"c d"\n', ["column1", "column2", "column3"]],
    [`class,a\n${"p,a\nq,b\n".repeat(8)}`, ["class", "a"]],
    ["x,y\n1,2\n", ["x", "y"]],
    ["# x y\n1 2\n3 5\n", ["x", "y"]],
    ['x,x,," a\nb "\n1,2,3,4\n', ["x", "x (2)", "column3", "a b"]],
    ['"x"\t"y"\n"1"\t5\t6\n"2"\t7\t9\n', ["column1", "x", "y"]],
  ])("of %j", async (text, expected) => {
    expect(await names(text)).toEqual(expected);
  });
});

describe("rows", () => {
  test("that do not fit are counted and named", async () => {
    const read = await readTable(insert(2, "", "1,2", "1,2,hare,4"));
    expect(read.table).toEqual(clean);
    expect(read.notices).toEqual([{ rows: [4, 5], message: "Left out for not having 3 cells (2 rows): rows 4, 5." }]);
    expect(read.cells.rowNumbers).toEqual([2, 6, 7, 8]);
  });

  test("that routinely lack their last separators are kept", async () => {
    const read = await readTable("a,b,c\n1,2,3\n4,5\n6,7\n8,9\n1,1,5\n");
    expect([...read.table.columns[2].values]).toEqual([3, Number.NaN, Number.NaN, Number.NaN, 5]);
    expect(messages(read)).toMatch(/rows 3, 4, 5/);
  });

  test("with a stray word or no values at the top are data", async () => {
    expect((await readCells("x,kind\noops,a\n,b\n1,a\n2,b\n3,a\n4,b\n")).rowNumbers).toEqual([2, 3, 4, 5, 6, 7]);
  });

  test('labelled "Average" like others are no summary', async () => {
    expect((await readCells("grade,x\nAverage,1\nGood,2\nAverage,3\n")).rowNumbers).toHaveLength(3);
  });

  test("keep any text in their cells", async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab ,;\t|"\né') }).map((text) => `k${text}`.trim());
    const rows = fc.array(fc.tuple(fc.nat().map(String), cell, cell), { minLength: 1 });
    const property = fc.property(rows, fc.constantFrom(",", ";", "\t"), async (rows, delimiter) => {
      const cells = await readCells(Papa.unparse([["n", "s", "t"], ...rows], { delimiter }));
      expect(cells.rowNumbers.map((_, row) => rowCells(cells, row))).toEqual(rows);
    });
    await fc.assert(property, { seed: 5, numRuns: 300 });
  });

  test("cross batches whole, with progress", async () => {
    const rows = Array.from({ length: 60_000 }, (_, i) => [i / 8, `"two\nlines ${i % 3}"`]);
    const shares = [];
    const { table } = await readTable(join([["x", "y"], ...rows], ",", "\r\n"), { onProgress: (x) => shares.push(x) });
    expect(table.columns[0].values).toEqual(Float64Array.from(rows, ([x]) => x));
    expect(table.columns[1].values).toEqual(Float64Array.from(rows, (_, i) => i % 3));
    expect(shares.length).toBeGreaterThan(4);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });
});

test.each([
  ["nothing", "", /empty/],
  ["a header alone", "a,b\n", /no rows of data/],
  ["an open quote", insert(2, '1,2,"hare'), /Row 3 has a quote/],
  ["unquoted decimal commas", "x,y\n1,5,2,5\n3,5,4,5\n", /Row 2 has 4 cells, but the header in row 1 has 2/],
  ["many misfits", "x,y\n1,2\n3,4,5\n1,2\n3,4,6\n1,2\n3,4,7\n1,2\n1,2\n", /Row 3 has 3 cells where the table has 2/],
  ["JSON", '[{"a": 1}]', /JSON/],
  ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), /\.xls/],
  ["a picture", Uint8Array.from({ length: 999 }, (_, i) => i * 37), /neither text nor/],
  ["another zip", zipSync({ "a.txt": strToU8("a") }), /another kind of zip/],
  ["too many bytes", new Uint8Array(limits.bytes + 1), /limit is 400 MB/],
  ["too many columns", `${"1,".repeat(limits.columns)}1\n`.repeat(3), /5,000 columns/],
  ["an endless row", `a,b\n1,"x\n${"1,2\n".repeat(limits.rowCharacters)}`, /Row 2 runs past the limit/],
  ["too many rows", "1,2\n".repeat(limits.rows + 1), /2,000,000 rows/],
])("refuses %s", async (_, input, message) => {
  await expect(readTable(input)).rejects.toThrow(message);
});

describe("a workbook", () => {
  const times = [
    ["day", "time"],
    [{ serial: 25_570 }, { serial: 0.25 }],
    [{ serial: 25_571.5 }, { serial: 0.75 }],
  ];
  const bytes = workbook({ Cover: [["Notes"], ["None"]], Animals: [["A title"], [], header, ...data], Times: times });

  test("opens past a cover sheet", async () => {
    const { table, cells } = await readTable(bytes);
    expect(table).toEqual(clean);
    expect(cells.workbook).toEqual({ sheet: "Animals", sheets: ["Cover", "Animals", "Times"] });
    expect(cells.rowNumbers).toEqual([4, 5, 6, 7]);
  });

  test.each(["times", "3"])("opens sheet %s, with its dates and times", async (sheet) => {
    const { table } = await readTable(bytes, { sheet });
    expect(table.columns.map(({ type, values }) => [type, ...values])).toEqual([
      ["date", 1, 2.5],
      ["date", 0.25, 0.75],
    ]);
  });

  test("lists its sheets when one is not there", async () => {
    await expect(readTable(bytes, { sheet: "May" })).rejects.toThrow(/no sheet "May".*"Cover", "Animals", "Times"/);
  });
});
