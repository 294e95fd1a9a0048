import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findColumn, readTable } from "../../web/formats/table/index.ts";

const NONE = Number.NaN;
const range = (length, make) => Array.from({ length }, (_, i) => make(i));

/** Reads `cells` as the first column of a table whose other two columns are small whole numbers. */
async function read(cells, { name = "value", separator = ";", other = (i) => i % 3, ...options } = {}) {
  const rows = [[name, "a", "b"], ...cells.map((cell, i) => [`"${cell}"`, other(i), i % 2])];
  const { table, notices } = await readTable(rows.map((row) => row.join(separator)).join("\n"), options);
  const [column] = table.columns;
  return { ...column, values: [...column.values], notices: notices.filter((notice) => notice.column === column.name) };
}

describe("numbers", () => {
  test.each([
    ["1e3|-2.5E-1|+4|.5|6.", [1000, -0.25, 4, 0.5, 6]],
    ["1,5|2,125|-3", [1.5, 2.125, -3]],
    ["1,234|5,678.5|12,34,567", [1234, 5678.5, 1234567]],
    ["1.234|5.678,5|1.000.000", [1234, 5678.5, 1e6]],
    ["1 234,5|2\u00a0000|3'000", [1234.5, 2000, 3000]],
    ["1.234|2.345", [1.234, 2.345]],
    ["$1,200 |-$5|$-6|($7)|8", [1200, -5, -6, -7, 8]],
    ["12,50 €|3 €", [12.5, 3]],
    ["45%|7.5 %", [45, 7.5]],
    ["12 kg|7.5kg", [12, 7.5]],
    ["−1|(2)|3-|４", [-1, -2, -3, 4]],
    ["1.5|2,5|3.5", [1.5, 2.5, 3.5]],
    ["1700000000123|1700000000124", [1700000000123, 1700000000124]],
    ["1||NA|n/a|NaN|?|-|None|null|#DIV/0!|.|2", [1, ...range(10, () => NONE), 2]],
  ])("%s", async (cells, values) => {
    expect(await read(cells.split("|"))).toMatchObject({ type: "numeric", values, notices: [] });
  });

  test("are read to the last bit", async () => {
    const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map(String);
    const decimal = fc.tuple(fc.double({ min: -1e7, max: 1e7, noNaN: true }), fc.nat(12)).map(([x, n]) => x.toFixed(n));
    const property = fc.property(fc.array(fc.oneof(double, decimal), { minLength: 1 }), async (cells) => {
      expect((await read(cells, { keep: ["value"] })).values).toEqual(cells.map(Number));
    });
    await fc.assert(property, { seed: 11, numRuns: 300 });
  });

  test('"1,234" follows the rest of the file', async () => {
    const cells = ["1,234", "2,500"];
    expect((await read(cells, { other: (i) => `${i},5` })).values).toEqual([1.234, 2.5]);
    expect((await read(cells, { other: (i) => `${i}.5` })).values).toEqual([1234, 2500]);
    expect((await read(cells, { separator: "," })).values).toEqual([1234, 2500]);
    expect((await read(["1.234", "2.500"], { other: (i) => `${i},5` })).values).toEqual([1234, 2500]);
  });

  test('"1,234" is refused when nothing settles it', async () => {
    await expect(read(["12", "1,234"])).rejects.toThrow('Row 3, column "value": "1,234" could be 1234 or 1.2340.');
    await expect(read(["1.5", "2.5", "3,5", "4,5", "1.234"])).rejects.toThrow(/Row 6.*could be/);
  });

  test("a few stray words or other units are missing, and named", async () => {
    const column = await read(["$1", "about 2", "$3", "€4", "$5", "$6", "inf"]);
    expect(column.values).toEqual([1, NONE, 3, NONE, 5, 6, NONE]);
    expect(column.notices).toMatchObject([{ rows: [3, 5, 8], message: expect.stringContaining('"about 2"') }]);
  });

  test("a word that keeps coming among a few numbers is a label", async () => {
    expect((await read(range(40, (i) => ["0", "1", "2", "3+"][i % 4]))).labels).toEqual(["0", "1", "2", "3+"]);
  });

  test("the user's missing values match however they are written", async () => {
    const column = await read(["1,5", "-200", "-200,0", "Skipped", "2"], { missing: ["−200", "skipped"] });
    expect(column).toMatchObject({ values: [1.5, NONE, NONE, NONE, 2], notices: [] });
  });
});

describe("dates", () => {
  const january31 = Date.UTC(2024, 0, 31) / 86_400_000;
  test.each([
    "2024-01-31|2024-02-01",
    "2024/1/31|2024/2/1",
    "31/01/2024|01/02/2024",
    "1/31/24|2/1/24",
    "31.01.2024|01.02.2024",
    "31 Jan 2024|1-Feb-24",
    "January 31, 2024|Feb 1st 2024",
    "2024-01-31T01:00:00+01:00|2024-02-01 12:00 AM",
  ])("%s", async (cells) => {
    expect(await read(cells.split("|"))).toMatchObject({ type: "date", values: [january31, january31 + 1] });
  });

  test.each(["/", "-", "."])("with two-digit years that seem to come first are pointed out: 23%s05", async (mark) => {
    const parts = range(90, (i) => new Date(Date.UTC(2023, 4, 5 * i)).toISOString().slice(2, 10).split("-"));
    const { notices } = await read(parts.map((date) => date.join(mark)));
    expect(notices).toMatchObject([{ urgent: true, message: expect.stringContaining("may have the year first") }]);
    expect((await read(parts.map((date) => date.toReversed().join(mark)))).notices).toEqual([]);
  });

  test("times are fractions of a day", async () => {
    expect((await read(["06:00", "12.00.00", "6:00 pm"])).values).toEqual([0.25, 0.5, 0.75]);
  });

  test("a day that does not exist is missing", async () => {
    expect((await read(["1970-01-02", "2023-02-29", "1970-01-03"])).values).toEqual([1, NONE, 2]);
  });

  test("an order that nothing settles is never guessed", async () => {
    const cells = ["01/01/2024", "01/02/2024"];
    expect(await read(cells)).toMatchObject({ type: "ignored", reason: expect.stringMatching(/row 3.*month first/) });
    await expect(read(cells, { keep: ["value"] })).rejects.toThrow(/Row 3, column "value".*month first/);
  });
});

describe("labels", () => {
  test("keep their commonest spelling", async () => {
    const column = await read(["yes", " Yes ", "Yes", "No", "Yes.", "NA", "Ｎｏ", "No"]);
    expect(column).toMatchObject({ labels: ["No", "Yes"], values: [1, 1, 1, 0, 1, NONE, 0, 0] });
    expect(column.notices).toHaveLength(1);
  });

  test('may be "-", "None" or "constructor"', async () => {
    expect((await read(["+", "-", "None", "constructor", "+"])).labels).toEqual(["+", "-", "constructor", "None"]);
  });

  test("keep case apart when the user asks for labels", async () => {
    const types = [{ name: "value", type: "categorical" }];
    expect((await read(["AA", "Aa", "aa"], { types })).labels).toEqual(["AA", "Aa", "aa"]);
    expect((await read(["01", "2", "01"], { types })).labels).toEqual(["01", "2"]);
  });

  test("are limited", async () => {
    const cells = range(1001, (i) => `kind ${i}`);
    await expect(read(cells, { keep: ["value"] })).rejects.toThrow(/1,000 different labels/);
  });
});

describe("setting aside", () => {
  const counter = range(40, (i) => i + 1);
  test.each([
    ["PassengerId", range(40, (i) => 7 * i), "identifier"],
    ["Sample Number", range(40, (i) => i % 19), "identifier"],
    ["", counter, "identifier"],
    ["patient", counter, "identifier"],
    ["name", range(40, (i) => `person ${i}`), "identifier"],
    ["title", range(40, (i) => `chapter ${i % 30}`), "free text"],
    ["site", range(40, () => "north"), "never changes"],
    ["depth", range(40, () => 3), "never changes"],
    ["later", range(40, () => ""), "empty"],
  ])("%j", async (name, cells, reason) => {
    const column = await read(cells, { name });
    expect(column).toMatchObject({ type: "ignored", reason: expect.stringContaining(reason) });
    expect(column.notices).toHaveLength(1);
    expect((await read(cells, { name, keep: [column.name] })).type).not.toBe("ignored");
  });

  test.each([
    ["x", counter],
    ["day", counter],
    ["grid", counter.map((i) => i * i)],
    ["store id", counter.map((i) => i % 4)],
    ["heat index", counter.map((i) => i % 30)],
    ["atomic number", counter.map((i) => i % 19)],
    ["size", counter.slice(0, 8)],
  ])("spares %j", async (name, cells) => {
    expect((await read(cells, { name })).type).toBe("numeric");
  });

  test("is the user's to choose, except for a target", async () => {
    const types = [{ name: "value", type: "ignored" }];
    expect(await read(["1", "", "2"], { types })).toMatchObject({ type: "ignored", values: [0, NONE, 0] });
    expect((await read(["1", "2"], { types, keep: ["value"] })).type).toBe("numeric");
  });
});

test("a type that cannot apply is refused", async () => {
  await expect(read(["a", "b"], { types: [{ name: "value", type: "numeric" }] })).rejects.toThrow(/Row 2.*no number/);
  await expect(read(["a", "b"], { types: [{ name: "other", type: "date" }] })).rejects.toThrow(/"other"/);
});

test("a column is found in another case unless that is ambiguous", () => {
  expect(["Ab", "ab", "AB", "c "].map((name) => findColumn(["ab", "Ab", "C"], name))).toEqual([1, 0, -1, 2]);
});
