// A few new rows are read as the training table was, or refused.
import { expect, test } from "vitest";
import { readValues } from "../../web/formats/export/new-values.ts";
import { readTyped } from "../../web/formats/export/precedent.ts";
import { readCells } from "../../web/formats/table/index.ts";
import { Shelf } from "../../web/formats/table/shelf.ts";
import { workbook } from "./workbook.ts";

const sheet = (...values) => workbook({ Data: [["x", "y"], ...values.map((value) => [value, 1])] });
const GERMAN = "x;y\n35.722;1,5\n198.000;2,5";
const DRIVEN = sheet(5000, 250_000);
const BORN = "x,y\n1940-01-01,1\n2004-12-31,2";
const PERCENT = "x,y\n20%,1\n100%,2";
const HOURS = "x,y\n1 h,1\n20 h,2";

/** Column x of `fresh`, after training on `trained`. */
async function read(trained, fresh) {
  const shelf = new Shelf(undefined);
  const file = await shelf.add("trained", new Blob([trained]));
  const [column] = (await shelf.table("table", { file })).columns;
  const [writing] = await shelf.writings("table", file);
  const precedent = { ...writing, low: Math.min(...column.values), high: Math.max(...column.values) };
  const [cells, notices] = [await readCells(fresh), []];
  const values = readValues({ ...cells, columns: cells.columns.slice(0, 1) }, column, precedent, [], notices);
  return { values: [...values], notices };
}

test.each([
  ["a thousands point that only the target gave away", GERMAN, "x;z\n150.000;a\n20.000;b", [150_000, 20_000]],
  ["a thousands point that the range gives away", DRIVEN, "x\tz\n180.000\ta", [180_000]],
  ["a thousands comma that the range gives away", DRIVEN, "x\tz\n180,000\ta", [180_000]],
  ["a decimal point that the range gives away", sheet(1.5, 9), "x\tz\n1.234\ta", [1.234]],
  ["a currency sign that a workbook did not store", DRIVEN, "x\tz\n$9,000\ta", [9000]],
  ["a two-digit year in its own century", BORN, "x,z\n1/31/70,a", [30]],
  ["a decimal comma", "x;y\n1,5;1\n2,5;2", "x;z\n1,234;a", [1.234]],
  ["the column's own proof of another mark", "x;y\n1,5;1\n2,5;2", "x,z\n1.234,a\n2.5,b", [1.234, 2.5]],
  ["a workbook's point", "x;y\n1,5;1\n2,5;2", sheet(1.234), [1.234]],
  ["percentages with their signs", PERCENT, "x,z\n0.9%,a", [0.9]],
  ["percentages without them", PERCENT, "x,z\n90,a\n3,b", [90, 3]],
  ["percent signs that training lacked", "x,y\n20,1\n100,2", "x,z\n90%,a", [90]],
  ["a unit left off", HOURS, "x,z\n10,a", [10]],
  ["a unit in capitals", HOURS, "x,z\n10 H,a", [10]],
])("%s", async (_, trained, fresh, values) => {
  expect(await read(trained, fresh)).toEqual({ values, notices: [] });
});

test.each([
  ["another unit", HOURS, "x,z\n600 min,a", /Row 2, column "x": "600 min" is in min.* in h/],
  ["a suffix that training lacked", DRIVEN, "x,z\n180k,a", /"180k" has a unit/],
  ["a two-digit year of the century before", BORN, "x,z\n3/15/55,a", /"3\/15\/55" could be in either century/],
  ["a point that fits the range both ways", sheet(0, 250_000), "x\tz\n180.000\ta", /could be 180000 or 180.0000/],
  ["another currency", "x,y\n$5,1\n$9,2", "x,z\n€7,a", /is in €.* in \$/],
  ["a workbook's shares for percentages", PERCENT, sheet(0.3, 0.9), /Row 3.*"0.9" could be a share/],
  ["percentages for a workbook's shares", sheet(0.2, 1), "x\tz\n90%\ta", /"90%" has a % sign/],
  ["a mark that the two files use differently", GERMAN, "x,z\n150.000,a", /could be 150000 or 150.0000/],
  ["a comma that a workbook cannot explain", sheet(1.5, 2500), "x\tz\n1,234\ta", /could be 1234 or 1.2340/],
])("%s is refused", async (_, trained, fresh, message) => {
  await expect(read(trained, fresh)).rejects.toThrow(message);
});

const DAY_FIRST = "x,y\n31/01/2024,1\n30/11/2024,2";
const MONTH_FIRST = "x,y\n01/31/2024,1\n11/30/2024,2";
const days = (...dates) => dates.map((date) => Date.parse(date) / 86_400_000);

test.each([
  ["day first", DAY_FIRST, "2024-04-03"],
  ["month first", MONTH_FIRST, "2024-03-04"],
])("a date that could be either is read with the %s, if the training table's were", async (order, trained, date) => {
  const notice = `"x" is read with the ${order}, as in the training table.`;
  expect(await read(trained, "x,z\n03/04/2024,a")).toEqual({ values: days(date), notices: [notice] });
});

test("a new column's own order of dates comes first, and with none on either side it is refused", async () => {
  const values = days("2024-03-04", "2024-03-25");
  const notices = [expect.stringMatching(/read with the month first.*training table has the day first/)];
  expect(await read(DAY_FIRST, "x,z\n03/04/2024,a\n03/25/2024,b")).toEqual({ values, notices });
  expect(await read(MONTH_FIRST, "x,z\n03/04/2024,a\n03/25/2024,b")).toEqual({ values, notices: [] });
  await expect(read(BORN, "x,z\n03/04/1984,a")).rejects.toThrow(/could have the day or the month first/);
});

test("values far outside the training table's range are named", async () => {
  const { notices } = await read(HOURS, "x,z\n30,a\n600,b\n-40,c");
  expect(notices).toEqual([expect.stringMatching(/"x" is far outside .* rows 3, 4/)]);
});

const DENSITY = { unit: "", mark: ",", low: 0.5, high: 3 };
const WAGE = { unit: "€", low: 900, high: 9000 };

test.each([
  ["1,250", DENSITY, 1.25],
  ["1.25", DENSITY, 1.25],
  ["−,5", DENSITY, -0.5],
  ["1e-3", DENSITY, 0.001],
  ["", DENSITY, Number.NaN],
  ["5.000", WAGE, 5000],
  ["5,000", WAGE, 5000],
  ["5 000", WAGE, 5000],
  ["€100", WAGE, 100],
  ["$100", WAGE, expect.stringContaining("unit")],
  ["90%", DENSITY, expect.stringContaining("unit")],
  ["5 0", WAGE, "is no number."],
  ["5.000", { ...WAGE, low: 0 }, expect.stringContaining("could be 5000 or 5.0000")],
])("%s typed into a form", (text, precedent, expected) => {
  expect(readTyped(text, precedent)).toEqual(expected);
});
