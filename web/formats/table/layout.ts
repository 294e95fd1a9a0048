// Finds where a table starts. The lower rows show which columns hold numbers or dates; a row above with words in those
// columns is a title, the header or a row of units.
import { FormatError } from "../error.ts";
import { isDate } from "./dates.ts";
import { isMissingValue } from "./missing.ts";
import { isNumber, readLoneNumber } from "./numbers.ts";
import { commonest } from "./samples.ts";

/** Cells are trimmed. `number` counts from 1, empty rows too. */
export type Row = { cells: string[]; number: number };
export type Layout = {
  /** One name a column, "" where the file gives none. */
  names: string[];
  header?: Row;
  /** The number of the first row of data. */
  start: number;
};
type Kind = "number" | "date" | "word" | "missing";

/** `rows` are the first rows that are not empty. */
export function findLayout(rows: Row[]): Layout {
  const body = rows.slice(Math.min(Math.ceil(rows.length / 3), rows.length - 1)).slice(-60);
  const width = commonest(body.map(({ cells }) => cells.length)) ?? 0;
  const usualFill = commonest(body.map(fill)) ?? 0;
  const kinds = Array.from({ length: width }, (_, column) => columnKind(body, column));
  const isWordy = (row: Row) => {
    const { fitting, clashing } = compare(row, kinds);
    return clashing > fitting;
  };
  const isWide = (row: Row) => fill(row) >= usualFill / 2 && (fill(row) > 1 || width === 1 || row.cells[0] === "");
  const spansTable = (row: Row) => row.cells.length === width || row.cells.length === width - 1;
  const isData = (row: Row) =>
    !isWordy(row) && row.cells.length >= width && (isWide(row) || compare(row, kinds).fitting > 0);

  // The data has begun by the first three rows of it in a run. The header is the fullest row of words before that.
  const run = rows.findIndex((_, i) => rows.slice(i, i + 3).every(isData));
  const above = rows.slice(0, run < 0 ? undefined : run);
  const merit = (row: Row) => (spansTable(row) ? 4 * width : 0) + fill(row) + new Set(row.cells.filter(Boolean)).size;
  let header: Row | undefined;
  above.forEach((row, i) => {
    if (!isWordy(row) || !isWide(row)) return;
    const followsGap = row.number - (above[i - 1]?.number ?? 0) > 1;
    if (!header || merit(row) > merit(header) || (merit(row) === merit(header) && followsGap)) header = row;
  });

  const first = rows.find((row) => row.number > (header?.number ?? 0) && isWide(row) && spansTable(row));
  if (first && !(header && spansTable(header)) && namesColumns(first, rows, kinds)) header = first;
  if (!header) return { names: Array(width).fill(""), start: (rows.find(isData) ?? rows[0])?.number ?? 1 };

  const below = rows.slice(rows.indexOf(header) + 1);
  const start = below.find((row) => !isUnits(row, kinds))?.number ?? header.number + 1;
  const data = below.filter(({ number, cells }) => number >= start && cells.length === width);
  return { names: alignNames(header, data, width), header, start };
}

function fill({ cells }: Row): number {
  return cells.filter(Boolean).length;
}

function kindOf(cell = ""): Kind {
  if (isMissingValue(cell)) return "missing";
  if (isNumber(cell)) return "number";
  return isDate(cell) ? "date" : "word";
}

function columnKind(body: Row[], column: number): Kind {
  const kinds = body.slice(-20).map(({ cells }) => kindOf(cells[column]));
  return commonest(kinds.filter((kind) => kind !== "missing")) ?? "missing";
}

/** How many of a row's cells fit, and how many clash with, the columns of numbers and dates. */
function compare({ cells }: Row, kinds: Kind[]): { fitting: number; clashing: number } {
  const counts = { fitting: 0, clashing: 0 };
  kinds.forEach((kind, column) => {
    if (kind !== "number" && kind !== "date") return;
    const found = kindOf(cells[column]);
    if (found !== "missing") counts[found === kind ? "fitting" : "clashing"]++;
  });
  return counts;
}

/** No values, and either several words in their place, or a sign such as "(kg)" or "-" and no labels beside it. */
function isUnits(row: Row, kinds: Kind[]): boolean {
  const { fitting, clashing } = compare(row, kinds);
  if (fitting > 0) return false;
  if (clashing > 1 || (clashing === 1 && row.cells.some((cell) => /^[([].*[)\]]$/.test(cell)))) return true;
  const hasLabels = row.cells.some((cell, column) => kinds[column] === "word" && !isMissingValue(cell));
  return !hasLabels && (clashing === 1 || row.cells.some((cell) => /^-+$/.test(cell)));
}

/** Whether a first row that is not mostly words over numbers is a header all the same. */
function namesColumns(first: Row, rows: Row[], kinds: Kind[]): boolean {
  const later = rows.filter(({ number }) => number > first.number);
  const { fitting, clashing } = compare(first, kinds);
  if (clashing > 1 || (countsUp(first) && !later.slice(0, 1).some(countsUp))) return true;

  // A name is not one of its column's labels. That tells most where the labels repeat.
  let recurring = 0;
  let alone = clashing;
  kinds.forEach((kind, column) => {
    if (kind !== "word" || !first.cells[column]) return;
    const isAmongLabels = later.some(
      ({ cells }) => cells[column] === first.cells[column] && cells.some((cell, i) => cell !== first.cells[i]),
    );
    if (isAmongLabels) recurring++;
    else if (new Set(later.map(({ cells }) => cells[column])).size * 4 < later.length) alone++;
  });
  return fitting === 0 ? alone >= recurring : clashing > 0 && recurring === 0 && alone >= Math.min(2, fitting);
}

/** Names that are numbers: 0, 1, 2 from pandas, years, or five or more in even steps, such as wavelengths. */
function countsUp({ cells }: Row): boolean {
  const numbers = cells.map(readLoneNumber).filter(Number.isFinite);
  const [first = 0, second = 0] = numbers;
  const step = second - first;
  if (numbers.length < 2 || step === 0) return false;
  if (numbers.every((year, i) => Number.isInteger(year) && year > (numbers[i - 1] ?? 1899) && year < 2100)) return true;
  const isEven = numbers.every((number, i) => Math.abs(number - first - i * step) < 1e-6);
  return isEven && (numbers.length >= 5 || (numbers.length >= 3 && first === 0 && step === 1));
}

/** The header's cells, one over each column. */
function alignNames(header: Row, data: Row[], width: number): string[] {
  // NumPy writes its header as a comment.
  const names = header.cells[0] === "#" && header.cells.length > width ? header.cells.slice(1) : [...header.cells];
  names[0] = names[0]?.replace(/^# +/, "") ?? "";
  const overlong = data.find(({ cells }) => cells.slice(names.length).some(Boolean));
  if (!overlong) return names;

  // R leaves out the name of its first column, which holds a different row name in each row.
  const rowNames = data.map(({ cells }) => cells[0] ?? "");
  const areRowNames = new Set(rowNames).size === data.length && !rowNames.some((name) => /^-?\d*\.\d+$/.test(name));
  if (names.length === width - 1 && areRowNames) return ["", ...names];
  throw new FormatError(
    `Row ${overlong.number} has ${width} cells, but the header in row ${header.number} has ${names.length} names. ` +
      "Name every column, and put quotes around cells that hold the separator.",
  );
}
