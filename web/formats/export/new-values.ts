// A new file's numbers or dates, which must mean what the training table's did. A few rows seldom show that themselves.
import type { Column } from "../../engine/types.ts";
import { FormatError } from "../error.ts";
import { type Cells, columnText, typeColumns } from "../table/index.ts";
import { isMissingValue } from "../table/missing.ts";
import { nameRows, quote } from "../table/notices.ts";
import { bothReadings, hasTwoReadings, type Writing, writingOf } from "../table/numbers.ts";

/** How a column of the training table is written, and its least and greatest value. */
export type Precedent = Writing & { low: number; high: number };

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
  const decimalMark = alone.decimalMark ?? precedent?.mark;
  const typed = isEmpty ? undefined : typeColumns({ ...alone, decimalMark }, { types, missing });
  const values = typed?.table.columns[0]?.values ?? new Float64Array(texts.length).fill(Number.NaN);
  const rowsWhere = (test: (value: number) => boolean) => alone.rowNumbers.filter((_, row) => test(values[row] ?? 0));

  const gaps = rowsWhere(Number.isNaN);
  if (gaps.length > 0) notices.push(`${quote(name)} has no value in ${nameRows(gaps)}, so its median stands in.`);
  if (!precedent) return values;

  if (type === "numeric") checkMeaning(alone, values, precedent);
  const { low, high } = precedent;
  const far = rowsWhere((value) => value < low - (high - low) || value > high + (high - low));
  if (far.length > 0) {
    notices.push(
      `${quote(name)} is far outside the training table's range in ${nameRows(far)}, so the network is guessing.`,
    );
  }
  return values;
}

/** Refuses numbers that may be on another scale than the training table's. */
function checkMeaning(alone: Cells, values: Float64Array, { unit, mark, low, high }: Precedent): void {
  const texts = columnText(alone, 0);
  const own = writingOf(texts);
  function refuse(row: number, doubt: string): never {
    const place = `Row ${alone.rowNumbers[row]}, column ${quote(alone.columns[0]?.name ?? "")}`;
    throw new FormatError(`${place}: ${quote(texts.at(row))} ${doubt}`);
  }

  const fileDiffers = !alone.workbook && mark && alone.decimalMark && alone.decimalMark !== mark;
  const doubtful = fileDiffers && !own.mark ? texts.findRow(hasTwoReadings) : -1;
  if (doubtful >= 0) refuse(doubtful, bothReadings(texts.at(doubtful)));

  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0);
  const row = values.findIndex((value) => Math.abs(value) === largest);
  if (own.unit && unit && own.unit.toLowerCase() !== unit.toLowerCase()) {
    refuse(row, `is in ${own.unit}, and the training table is in ${unit}. Convert the column.`);
  }
  // A workbook stores 90% as 0.9, and its CSV has the text "90%", which is read as 90.
  const mayBeShares = (bare: number, percent: number) => largest > 0 && bare <= Math.max(1, percent / 10);
  const largestBefore = Math.max(-low, high);
  if (unit === "%" && !own.unit && mayBeShares(largest, largestBefore)) {
    refuse(row, "could be a share or a percentage, and the training table has % signs. Give a CSV that has them too.");
  }
  if (own.unit === "%" && !unit && mayBeShares(largestBefore, largest)) {
    refuse(row, "has a % sign, and the training table may hold shares, such as 0.9. Write the column as it does.");
  }
}
