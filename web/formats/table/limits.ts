import { FormatError } from "../error.ts";
import { count } from "./notices.ts";

export const limits = {
  /** Of a text file, or of a workbook once unpacked. JavaScript strings end at 512 MB. */
  bytes: 400_000_000,
  rows: 2_000_000,
  columns: 5_000,
  /** Rows times columns. Each cell takes 8 bytes once typed. */
  cells: 60_000_000,
  /** Rows times columns of a sheet in which under a hundredth of the cells are filled. */
  sparseCells: 10_000_000,
  rowCharacters: 2_000_000,
  /** Different labels in one column. */
  categories: 1_000,
};

/** Call this before reading a file into memory. */
export function checkFileSize(bytes: number, what = "The file"): void {
  if (bytes <= limits.bytes) return;
  throw new FormatError(`${what} is ${Math.ceil(bytes / 1e6)} MB, and the limit is ${limits.bytes / 1e6} MB.`);
}

export function checkShape(rows: number, columns: number): void {
  const refuse = (limit: string) => new FormatError(`The table has more than ${limit}, which is the limit.`);
  if (columns > limits.columns) throw refuse(count(limits.columns, "column"));
  if (rows > limits.rows) throw refuse(count(limits.rows, "row"));
  if (rows * columns > limits.cells) throw refuse(count(limits.cells, "cell"));
}

/** Refuses a text with too many rows without splitting it, which would take seconds. Rows have `width` cells. */
export function checkLength(text: string, width: number): void {
  const start = text.slice(0, 100_000);
  const newline = start.includes("\n") ? "\n" : "\r";
  const mostRows = Math.min(limits.rows, limits.cells / width);
  if ((start.split(newline).length * text.length) / start.length < 0.8 * mostRows) return;

  const [titlesAndNotes, linesForARow] = [200, 4];
  const empty = /[ \t,;|]*[\r\n]/y;
  // Up to a line end outside quotes. The bound on quoted stretches keeps the matcher's stack small.
  const line = new RegExp(`[^"${newline}]*(?:"[^"]*"[^"${newline}]*){0,${limits.rowCharacters / 2}}${newline}`, "y");
  for (let lines = 1, rows = 0; ; lines++) {
    empty.lastIndex = line.lastIndex;
    if (!line.test(text)) return;
    if (!empty.test(text)) rows++;
    if (rows - titlesAndNotes > mostRows) checkShape(rows - titlesAndNotes, width);
    if (lines > linesForARow * limits.rows) checkShape(lines, 0);
  }
}
