import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BLOCK_ROWS, BlockWriter, ColumnText, toBlocks } from "../../web/formats/table/column-text.ts";
import { readCells } from "../../web/formats/table/index.ts";
import { checkLength } from "../../web/formats/table/limits.ts";

const SEEDED = { seed: 4, numRuns: 60 };
const columnsOf = (cell) => fc.array(cell, { minLength: 1, maxLength: 2 * BLOCK_ROWS + 1, size: "max" });
const textOf = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 20, size: "max" });

test("blocks are written as trim() and join() would, and give back any cell in any order", async () => {
  const cell = textOf([..." \t\r\x01\u00a0\ufeffa1é€😀", "x".repeat(90)]);
  const property = fc.property(columnsOf(cell), fc.array(fc.nat()), (cells, picks) => {
    const writer = new BlockWriter();
    for (const [row, text] of cells.entries()) {
      writer.add(text);
      if ((row + 1) % BLOCK_ROWS === 0 || row + 1 === cells.length) writer.closeBlock();
    }
    const trimmed = cells.map((text) => text.trim());
    expect(writer.blocks).toEqual(toBlocks(trimmed));
    const texts = new ColumnText(writer.blocks, cells.length);
    const distinct = [...new Set(trimmed)];
    expect([...texts.toValues((text) => distinct.indexOf(text))]).toEqual(
      trimmed.map((text) => distinct.indexOf(text)),
    );
    const rows = picks.map((pick) => pick % cells.length);
    expect(rows.map((row) => texts.at(row))).toEqual(rows.map((row) => trimmed[row]));
  });
  await fc.assert(property, SEEDED);
});

test("numbers that are read in place are those of Number()", async () => {
  const digits = "0123456789".repeat(3);
  const columns = fc.oneof(...[".-", ".-é"].map((others) => columnsOf(textOf([...digits, ...others]))));
  const property = fc.property(columns, (cells) => {
    const values = new ColumnText(toBlocks(cells), cells.length).toNumbers(".", Number);
    expect([...values]).toEqual(cells.map((cell) => (cell === "" ? Number.NaN : Number(cell))));
  });
  await fc.assert(property, SEEDED);
});

test.each([
  ["Windows-1251", "\xe4\xe0", "äà"],
  ["Windows-1250", "\xb3\xf3d\x9f", "³ódŸ"],
  ["Shift-JIS", "\x82\xcd\x82\xa2", "‚Í‚¢"],
  ["GBK", "\xca\xc7", "ÊÇ"],
])("a label in %s is quoted as it was read, with the way to save it", async (_, bytes, shown) => {
  const { notices } = await readCells(Buffer.from(`x,kind\n1,a\n2,${bytes}\n3,a\n`, "latin1"));
  expect(notices).toMatchObject([{ urgent: true, message: expect.stringMatching(`1252.*"${shown}".*CSV UTF-8`) }]);
});

test.each([
  ["ASCII", Buffer.from("x,kind\n1,a\n2,b\n")],
  ["UTF-8", Buffer.from("x,kind\n1,é\n2,b\n")],
  ["UTF-16", Buffer.from("\ufeffx,kind\n1,é\n2,b\n", "utf16le")],
  ["pasted text", "x,kind\n1,é\n2,b\n"],
])("%s needs no notice", async (_, input) => {
  expect((await readCells(input)).notices).toEqual([]);
});

test.each([
  ["rows", "1\n".repeat(2_000_300), 1, /2,000,000 rows/],
  ["cells", "1\n".repeat(61_000), 1000, /60,000,000 cells/],
  ["rows that end in a return", "1\r".repeat(2_000_300), 1, /2,000,000 rows/],
  ["empty lines", "\n".repeat(8_000_001), 1, /2,000,000 rows/],
])("too many %s are refused by counting lines", (_, text, width, message) => {
  expect(() => checkLength(text, width)).toThrow(message);
});

test.each([
  ["a header", "1\n".repeat(60_001)],
  ["empty rows", "1\n,,\r\n".repeat(60_000)],
  ["lines inside a cell", '"a\n""b\nc"\n'.repeat(60_000)],
])("a table at the limit passes with %s", (_, text) => {
  expect(() => checkLength(text, 1000)).not.toThrow();
});
