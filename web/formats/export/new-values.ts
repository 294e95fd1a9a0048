// A new file's numbers or dates, which must mean what the training table's did. A few rows seldom show that themselves.
import type { Column } from "../../engine/types.ts";
import { FormatError } from "../error.ts";
import { type Order, readDates } from "../table/dates.ts";
import { type Cells, columnText, typeColumns } from "../table/index.ts";
import { isMissingValue } from "../table/missing.ts";
import { nameCell, nameRows, quote } from "../table/notices.ts";
import { bothReadings, type DecimalMark, hasTwoReadings, isSymbol, writingOf } from "../table/numbers.ts";
import { type Precedent, settleMark } from "./precedent.ts";

const DAYS_A_CENTURY = 36_525;

/** `alone` has just the one column. */
export function readValues(
  alone: Cells,
  { name, type }: Column,
  precedent: Precedent | undefined,
  missing: string[],
  notices: string[],
): Float64Array {
  const texts = columnText(alone, 0);
  const isEmpty = texts.findRow((text) => !isMissingValue(text) && !missing.includes(text)) < 0;
  const types = alone.columns.map(({ name }) => ({ name, type }));
  const decimalMark = precedent && type === "numeric" ? chooseMark(alone, precedent) : alone.decimalMark;
  const dateOrder = type === "date" ? precedent?.order : undefined;
  const typed = isEmpty ? undefined : typeColumns({ ...alone, decimalMark }, { types, missing, dateOrder });
  const values = typed?.table.columns[0]?.values ?? new Float64Array(texts.length).fill(Number.NaN);
  const rowsWhere = (test: (value: number) => boolean) => alone.rowNumbers.filter((_, row) => test(values[row] ?? 0));

  const gaps = rowsWhere(Number.isNaN);
  if (gaps.length > 0) notices.push(`${quote(name)} has no value in ${nameRows(gaps)}, so its median stands in.`);
  if (dateOrder) notices.push(...noticeOrder(alone, name, dateOrder));
  if (!precedent) return values;

  (type === "date" ? checkCentury : checkUnit)(alone, values, precedent);
  const { low, high } = precedent;
  const far = rowsWhere((value) => value < low - (high - low) || value > high + (high - low));
  if (far.length > 0) {
    notices.push(
      `${quote(name)} is far outside the training table's range in ${nameRows(far)}, so the network is guessing.`,
    );
  }
  return values;
}

function refuse(alone: Cells, row: number, doubt: string): never {
  const place = nameCell(alone.rowNumbers[row], alone.columns[0]?.name ?? "", columnText(alone, 0).at(row));
  throw new FormatError(`${place} ${doubt}`);
}

function chooseMark(alone: Cells, precedent: Precedent): DecimalMark | undefined {
  const texts = columnText(alone, 0);
  const row = alone.workbook || writingOf(texts).mark ? -1 : texts.findRow(hasTwoReadings);
  if (row < 0) return alone.decimalMark;
  return settleMark(texts.at(row), precedent, alone.decimalMark) ?? refuse(alone, row, bothReadings(texts.at(row)));
}

/** The column's own dates decide where they can. One slip would turn them all round, so that is said too. */
function noticeOrder(alone: Cells, name: string, usual: Order): string[] {
  const { order = usual, doubtful } = readDates(columnText(alone, 0)) ?? {};
  const read = `${quote(name)} is read with the ${order}`;
  if (order !== usual) return [`${read}, which some of its dates need. The training table has the ${usual}.`];
  return doubtful === undefined ? [] : [`${read}, as in the training table.`];
}

function checkUnit(alone: Cells, values: Float64Array, { unit, low, high }: Precedent): void {
  const given = writingOf(columnText(alone, 0)).unit;
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0);
  const row = values.findIndex((value) => Math.abs(value) === largest);
  if (row < 0 || given.toLowerCase() === unit.toLowerCase()) return;
  if (given && unit) refuse(alone, row, `is in ${given}, and the training table is in ${unit}. Write it in ${unit}.`);
  if (given && !isSymbol(given))
    refuse(alone, row, "has a unit, and the training table has none. Write it as that does.");

  // A workbook stores 90% as 0.9, and its CSV has the text "90%", which is read as 90.
  const mayBeShares = (bare: number, percent: number) => largest > 0 && bare <= Math.max(1, percent / 10);
  const largestBefore = Math.max(-low, high);
  if (unit === "%" && mayBeShares(largest, largestBefore)) {
    refuse(
      alone,
      row,
      "could be a share or a percentage, and the training table has % signs. Give a CSV that has them too.",
    );
  }
  if (given === "%" && mayBeShares(largestBefore, largest)) {
    refuse(alone, row, "has a % sign, and the training table may hold shares, such as 0.9. Write it as that does.");
  }
}

/** 3/15/55 is read as 2055, which among birthdays it is not. */
function checkCentury(alone: Cells, values: Float64Array, { low, high }: Precedent): void {
  const texts = columnText(alone, 0);
  const distance = (day: number) => Math.max(low - day, day - high, 0);
  const fitsAnother = (day: number) => [-1, 1].some((sign) => distance(day + sign * DAYS_A_CENTURY) < distance(day));
  const row = values.findIndex((day, row) => fitsAnother(day) && !/\d{4}/.test(texts.at(row)));
  if (row >= 0) refuse(alone, row, "could be in either century. Write years with four digits.");
}
