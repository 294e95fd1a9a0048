import { expect, test, vi } from "vitest";
import { Shelf } from "../../web/formats/table/shelf.ts";

const storage = vi.hoisted(() => ({ tables: new Map(), works: true }));
vi.mock("../../web/formats/table/storage.ts", () => ({
  keep: async (table) => storage.works && Boolean(storage.tables.set(table.file.digest, table)),
  fetchKept: async (digest) => storage.tables.get(digest),
  markInUse() {},
}));

test.each([
  [true, [true, false, false, true, true, true]],
  [false, [true, true, true, true, true, true]],
])("old tables leave memory unless they are in use or unstored (storage works: %s)", async (works, held) => {
  storage.works = works;
  const shelf = new Shelf(() => undefined);
  const files = [];
  for (const number of held.keys()) {
    const file = await shelf.add("t", new Blob([`x,y\n1,${number}\n2,9\n`]));
    if (number === 0) await shelf.table("table", { file });
    await shelf.review("table", { file }, []);
    files.push(file);
  }
  storage.tables.clear();
  expect(await Promise.all(files.map((file) => shelf.has(file)))).toEqual(held);
});
