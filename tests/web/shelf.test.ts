// Node has no IndexedDB, so this is also a browser with storage blocked.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decodeLink, encodeLink } from "../../web/formats/link/link.ts";
import { readCells } from "../../web/formats/table/index.ts";
import { fileOf, packCells, unpackCells } from "../../web/formats/table/packed.ts";
import { Shelf } from "../../web/formats/table/shelf.ts";

const CSV = "id,size,kind\n1,0.5,a\n2,1.5,b\n3,,a\n";
const digestOf = async (text) => fileOf("", await readCells(text)).digest;

test("a digest follows the cells, and is the one that stored links hold", async () => {
  expect(await digestOf(CSV)).toBe("0jy1oka06mw6rz");
  expect(await digestOf(CSV.replaceAll(",", "\t").replaceAll("\n", "\r\n"))).toBe(await digestOf(CSV));
  const others = [CSV, CSV.replace("1.5", "1.6"), CSV.replace("kind", "sort"), CSV.replace("3,,a", "3,a,")];
  expect(new Set(await Promise.all(others.map(digestOf))).size).toBe(others.length);
});

test("any cells come back whole from a link", async () => {
  const cell = fc.string({ unit: "binary", maxLength: 4 }).filter((text) => !text.includes("\0"));
  const property = fc.property(fc.array(cell, { minLength: 1, maxLength: 1100, size: "max" }), (cells) => {
    const table = { name: "t", columns: [{ name: "a", cells }] };
    const unpacked = unpackCells(decodeLink(encodeLink({ experiment: {}, table })).table);
    expect(packCells(unpacked.name, unpacked.cells)).toEqual(table);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test.each([
  null,
  { name: "t", columns: [] },
  { name: "t", columns: [{ name: "a", cells: [1] }] },
  {
    name: "t",
    columns: [
      { name: "a", cells: ["1"] },
      { name: "b", cells: [] },
    ],
  },
])("a damaged table is refused: %j", (packed) => {
  expect(() => unpackCells(packed)).toThrow(/damaged/);
});

test("a table is held without storage, typed as asked each time, and forgotten on request", async () => {
  const shelf = new Shelf();
  const file = await shelf.add("t.csv", new Blob([CSV]));
  const typeOfId = async (keep) => (await shelf.table("table", { file, keep })).columns[0].type;
  for (const keep of [[], ["id"], ["kind"]])
    expect(await typeOfId(keep)).toBe(keep[0] === "id" ? "numeric" : "ignored");
  const { stored, notices } = await shelf.review("table", { file }, ["size"]);
  expect([stored, notices[0].rows]).toEqual([false, [4]]);
  await shelf.forget(file);
  await expect(typeOfId([])).rejects.toThrow("t.csv is not in this browser");
});

test("a file past the limit is refused before it is read", async () => {
  await expect(new Shelf().add("huge.csv", { size: 5e9 })).rejects.toThrow(/limit is 400 MB/);
});

test("Windows-1252's euro sign and curly quotes are read as browsers read them", async () => {
  const cells = await readCells(Buffer.from("price \x80,\x93kind\x94\n1,a\n2,b\n", "latin1"));
  expect(cells.columns.map(({ name }) => name)).toEqual(["price €", "“kind”"]);
});
