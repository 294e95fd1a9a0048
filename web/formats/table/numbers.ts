// Numbers as people write them: 1,234.5 and 1.234,5 and 1 234,5; $12 and 12 % and 12 kg; (5) and 5- for -5.
import type { ColumnText } from "./column-text.ts";
import { isMissingValue } from "./missing.ts";
import { commonest } from "./samples.ts";

export type DecimalMark = "." | ",";
/** `doubtful` is the index of a cell such as "1,234" whose column does not settle what it means. */
export type Numbers = { values: Float64Array; doubtful?: number };
/** `unit` is empty for bare numbers, and `mark` is undefined if nothing gives it away. */
export type Writing = { unit: string; mark?: DecimalMark };

const BARE = /^-?[\d.,]+([eE][-+]?\d+)?$/;
const UNGROUPED = { ".": /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i, ",": /^-?\d+(,\d+)?(e[-+]?\d+)?$/i };
const GROUPED = {
  ".": /^-?([1-9]\d{0,2}([, '’]\d\d\d?)*[, '’]\d{3}|\d*)(\.\d*)?(e[-+]?\d+)?$/i,
  ",": /^-?([1-9]\d{0,2}([. '’]\d{3})+|\d*)(,\d+)?(e[-+]?\d+)?$/i,
};
const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD`;
const UNIT = String.raw`${CURRENCY}|%|[\p{L}°][\p{L}/23]{0,7}\.?`;
const DRESSED = new RegExp(
  String.raw`^([-+(]?) ?(${CURRENCY})? ?([-+(]?)([\d.,](?:[\d.,'’ ]*[\d.])?(?:[eE][-+]?\d+)?)(-?) ?(${UNIT})?(\)?)$`,
  "u",
);
const SYMBOL = new RegExp(`^(${CURRENCY}|%)$`, "u");

/** A currency or percent sign, unlike "kg". */
export function isSymbol(unit: string): boolean {
  return SYMBOL.test(unit);
}

/** A number in either convention, bare or with a currency or percent sign. */
export function isNumber(cell: string): boolean {
  return !Number.isNaN(readLoneNumber(cell));
}

/** A number with no column to go by: a decimal point is tried first. */
export function readLoneNumber(cell: string): number {
  const { digits, unit } = undress(cell);
  if (unit && !isSymbol(unit)) return Number.NaN;
  const value = parseDigits(digits, ".");
  return Number.isNaN(value) ? parseDigits(digits, ",") : value;
}

/** The decimal mark that cells such as "0.5" or "1.234,5" give away, if any do. */
export function findDecimalMark(cells: string[]): DecimalMark | undefined {
  return commonest(cells.map(provenMark).filter((mark) => mark !== undefined));
}

/** The usual column, with nothing to weigh up: each cell is missing, or digits and the file's mark. Else undefined. */
export function readBareNumbers(cells: ColumnText, mark: DecimalMark = "."): Float64Array | undefined {
  return cells.toNumbers(mark, (cell) => {
    if (!UNGROUPED[mark].test(cell)) return isMissingValue(cell) ? Number.NaN : undefined;
    const value = Number(mark === "." ? cell : cell.replace(",", "."));
    return Number.isFinite(value) ? value : undefined;
  });
}

/** NaN for each cell that is no number; undefined if hardly any is. `fileMark` serves where the column gives no sign. */
export function readNumbers(cells: ColumnText, fileMark: DecimalMark | undefined): Numbers | undefined {
  const sample = cells.typical;
  const unit = findUnit(sample);
  const digitsOf = (cell: string) => {
    const parts = undress(cell);
    return parts.unit === "" || parts.unit === unit ? parts.digits : "";
  };
  const isReadable = (cell: string) => isNumber(digitsOf(cell));
  if (sample.filter(isReadable).length * 3 < sample.length) return undefined;

  const mark = findMark(cells, unit);
  const usedMark = mark ?? fileMark ?? ".";
  const otherMark = usedMark === "." ? "," : ".";
  let dissenters = 0; // numbers that only the other mark can read
  const values = cells.toNumbers(usedMark, (cell) => {
    const digits = digitsOf(cell);
    const value = parseDigits(digits, usedMark);
    if (!Number.isNaN(value)) return value;
    const otherValue = parseDigits(digits, otherMark);
    if (!Number.isNaN(otherValue)) dissenters++;
    return otherValue;
  });
  if (!values) return undefined;

  // With no sign either way, "1.234" is taken at face value and "1,234" is not. A slip or two changes nothing.
  const isMixed = dissenters > (mark ? Math.max(1, cells.length / 20) : 0);
  if (!isMixed && (mark || fileMark || !cells.contains(/,/))) return { values };
  const doubtful = cells.findRow((cell) => (isMixed || cell.includes(",")) && hasTwoReadings(digitsOf(cell)));
  return doubtful < 0 ? { values } : { values, doubtful };
}

/** What a column's own cells say of how its numbers are written. */
export function writingOf(cells: ColumnText): Writing {
  const unit = findUnit(cells.typical);
  return { unit, mark: findMark(cells, unit) };
}

function findMark(cells: ColumnText, unit: string): DecimalMark | undefined {
  const marked = cells.contains(/[.,]/) ? cells.sample((cell) => /[.,]/.test(cell)) : [];
  return findDecimalMark(marked) ?? (/[$£]/.test(unit) ? "." : undefined);
}

/** The column's currency or percent sign, or a unit such as "kg" if nearly every number has it. */
function findUnit(sample: string[]): string {
  const numbers = sample.map(undress).filter(({ digits }) => digits !== "");
  const units = numbers.map(({ unit }) => unit).filter((unit) => unit !== "");
  const unit = commonest(units) ?? "";
  return isSymbol(unit) || units.filter((other) => other === unit).length >= 0.8 * numbers.length ? unit : "";
}

/** Parts a cell into signed digits and a unit. The digits are empty if it is no number. */
export function undress(cell: string): { digits: string; unit: string } {
  const longest = 400;
  if (cell === "" || BARE.test(cell)) return { digits: cell, unit: "" };
  const parts = cell.length > longest ? null : DRESSED.exec(cell.normalize("NFKC").replace(/[−–]/g, "-"));
  if (!parts) return { digits: "", unit: "" };
  const [, outerSign = "", before = "", innerSign = "", digits = "", trailingMinus = "", after = "", bracket] = parts;
  const sign = outerSign + innerSign + trailingMinus;
  if (sign.length > 1 || (sign === "(") !== (bracket === ")")) return { digits: "", unit: "" };
  return { digits: sign === "-" || sign === "(" ? `-${digits}` : digits, unit: before + after };
}

export function parseDigits(digits: string, mark: DecimalMark): number {
  if (digits === "" || !GROUPED[mark].test(digits)) return Number.NaN;
  const value = Number(mark === "." ? digits.replace(/[, '’]/g, "") : digits.replace(/[. '’]/g, "").replace(",", "."));
  return Number.isFinite(value) ? value : Number.NaN;
}

function provenMark(cell: string): DecimalMark | undefined {
  const { digits } = undress(cell);
  const point = !Number.isNaN(parseDigits(digits, "."));
  const comma = !Number.isNaN(parseDigits(digits, ","));
  if (point === comma) return undefined;
  return point ? "." : ",";
}

export function hasTwoReadings(cell: string): boolean {
  return /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(undress(cell).digits);
}

/** What is said of such a cell. */
export function bothReadings(cell: string): string {
  return `could be ${cell.replace(/[.,]/, "")} or ${cell.replace(/[.,](\d{3})/, ".$10")}. Write the column in one of those ways.`;
}
