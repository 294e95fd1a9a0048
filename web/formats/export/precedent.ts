// What a column of the training table says about a new value for it.
import type { Order } from "../table/dates.ts";
import {
  bothReadings,
  type DecimalMark,
  hasTwoReadings,
  parseDigits,
  undress,
  type Writing,
} from "../table/numbers.ts";

/** How the column is written, and its least and greatest value. */
export type Precedent = Writing & { order?: Order; low: number; high: number };

const MARKS: DecimalMark[] = [".", ","];

/** Whether 180.000 is 180 or 180,000. The new file, the training column and its range must leave just one answer. */
export function settleMark(
  cell: string,
  { mark, low, high }: Precedent,
  fileMark?: DecimalMark,
): DecimalMark | undefined {
  const [digits = ""] = /\d+[.,]\d{3}/.exec(cell) ?? [];
  const isLikely = (candidate: DecimalMark) => {
    const size = parseDigits(digits, candidate);
    return size >= Math.max(low, -high) / 10 && size <= 10 * Math.max(-low, high);
  };
  const likely = MARKS.some(isLikely) ? MARKS.filter(isLikely) : MARKS;
  const [chosen, other] = likely.filter((it) => it === (fileMark ?? it) && it === (mark ?? it));
  return other ? undefined : chosen;
}

/** A number typed for the column, or else the end of a sentence that says what is wrong. Nothing is a missing value. */
export function readTyped(text: string, precedent: Precedent): number | string {
  if (text === "") return Number.NaN;
  const { digits, unit } = undress(text);
  const marks = hasTwoReadings(text) ? [settleMark(text, precedent) ?? []].flat() : MARKS;
  if (marks.length === 0) return bothReadings(text);
  const value = marks.map((mark) => parseDigits(digits, mark)).find(Number.isFinite);
  if (value === undefined) return "is no number.";
  return ["", precedent.unit.toLowerCase()].includes(unit.toLowerCase()) ? value : "is not in this column’s unit.";
}
