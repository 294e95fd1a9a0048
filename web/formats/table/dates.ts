// Dates as days since 1970, and times of day as fractions of a day. Date.parse() is no use here: what it accepts
// differs between browsers, and it reads times in the machine's own zone.
import type { ColumnText } from "./column-text.ts";
import { countKnown } from "./samples.ts";

/**
 * A cell such as "01/02/2024" does not say which number is the day. `order` is what the others in its column say, and
 * `doubtful` is its index if they say nothing.
 */
export type Dates = { values: Float64Array; order?: Order; doubtful?: number };
export type Order = "day first" | "month first";

const SECONDS_A_DAY = 86_400;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const DAY =
  /^(\d{1,4}|[a-z]{3,9})([-/. ]) ?(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/., ]+(\d{1,4}))?(?:(?:t|,? +)(\d.*))?$/;
const TIME = /^(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|([-+])(\d\d):?(\d\d)?)?$/;

export function isDate(cell: string): boolean {
  return [readDate(cell, "day first"), readDate(cell, "month first"), readTime(cell)].some(Number.isFinite);
}

/** NaN for each cell that is no date; undefined if hardly any is. The `usual` order settles a doubt. */
export function readDates(cells: ColumnText, usual?: Order): Dates | undefined {
  const sample = cells.typical;
  if (sample.filter(isDate).length * 3 < sample.length) return undefined;
  const readAll = (read: (cell: string) => number) => {
    const values = cells.toValues(read);
    return { values, known: countKnown(values) };
  };

  const dayFirst = readAll((cell) => readDate(cell, "day first"));
  const orderMatters = sample.some((cell) => /^\d\d?[-/]\d\d?[-/]/.test(cell));
  const monthFirst = orderMatters ? readAll((cell) => readDate(cell, "month first")) : dayFirst;
  const times = sample.some((cell) => Number.isFinite(readTime(cell))) ? readAll(readTime) : dayFirst;
  const best = monthFirst.known > dayFirst.known ? monthFirst : dayFirst;
  if (times.known > best.known) return { values: times.values };
  if (!orderMatters) return { values: best.values };
  const proven = best === dayFirst ? "day first" : "month first";
  if (dayFirst.known !== monthFirst.known) return { values: best.values, order: proven };
  if (usual) return { values: (usual === "day first" ? dayFirst : monthFirst).values };
  const doubtful = dayFirst.values.findIndex((value, row) => !Object.is(value, monthFirst.values[row]));
  return doubtful < 0 ? { values: best.values } : { values: best.values, doubtful };
}

/**
 * A cell such as "23/05/18" that is read as 2018, in a column that looks as if its years come first: every last number
 * could be a day, and they run through a whole month.
 */
export function findYearFirst(cells: ColumnText): string | undefined {
  const dates = cells.typical.filter(isDate);
  const lasts = dates.map((cell) => {
    const [, year, month = "", day = ""] = /^(\d\d)[-/.](\d\d?)[-/.](\d\d)\b/.exec(cell) ?? [];
    return year && Number.isFinite(daysSince1970(year, month, day)) ? Number(day) : Number.NaN;
  });
  return Math.min(...lasts) <= 8 && Math.max(...lasts) >= 28 ? dates[0] : undefined;
}

/** 2024-01-31, 2024-01, 31/01/2024, 1/31/24, 31.01.2024, 31 Jan 2024 or January 31, 2024, each with or without a time. */
function readDate(cell: string, order: Order): number {
  const parts = DAY.exec(cell.toLowerCase());
  if (!parts) return Number.NaN;
  const [, first = "", separator, second = "", third, time] = parts;
  const fraction = time === undefined ? 0 : readTime(time);
  if (/^\d{4}$/.test(first)) {
    const isYearAndMonth = separator === "-" && second.length > 1;
    return daysSince1970(first, second, third ?? (isYearAndMonth ? "1" : "")) + fraction;
  }
  if (third === undefined || (separator === " " && !/[a-z]/.test(first + second))) return Number.NaN;
  // Nobody writes the month first with full stops.
  const monthLeads = /^[a-z]/.test(first) || (order === "month first" && separator !== "." && /^\d/.test(second));
  return (monthLeads ? daysSince1970(third, first, second) : daysSince1970(third, second, first)) + fraction;
}

function daysSince1970(yearText: string, monthText: string, dayText: string): number {
  if (yearText.length !== 2 && yearText.length !== 4) return Number.NaN;
  const century = yearText.length === 4 ? 0 : Number(yearText) < 69 ? 2000 : 1900; // as POSIX reads two digits
  const month = /^\d/.test(monthText) ? Number(monthText) - 1 : MONTHS.findIndex((name) => name.startsWith(monthText));
  const date = new Date(Date.UTC(century + Number(yearText), month, Number(dayText)));
  const exists = date.getUTCMonth() === month && date.getUTCDate() === Number(dayText);
  return exists ? date.getTime() / 1000 / SECONDS_A_DAY : Number.NaN;
}

/** 18:00, 6:00:30 PM, 18.00.00 or 18:00:00+01:00. */
function readTime(cell: string): number {
  const parts = TIME.exec(cell.toLowerCase().replace(/^(\d\d)\.(\d\d)\.(\d\d)$/, "$1:$2:$3"));
  if (!parts) return Number.NaN;
  const [, hour, minute, second = 0, half, zoneSign, zoneHours = 0, zoneMinutes = 0] = parts;
  if (Number(hour) > (half ? 12 : 24) || Number(minute) > 59 || Number(second) >= 61) return Number.NaN;
  const hours = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  const zone = (zoneSign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return ((hours * 60 + Number(minute) - zone) * 60 + Number(second)) / SECONDS_A_DAY;
}
