// A file or pasted text becomes a typed table in two steps: readCells() finds the cells, and typeColumns() reads them
// as numbers, dates and labels. When the user changes a column's type, only the second step runs again.
import { FormatError } from "../error.ts";
import type { Cells } from "./cells.ts";
import { type TypedTable, type TypingOptions, typeColumns } from "./columns.ts";
import { checkFileSize } from "./limits.ts";
import { readText } from "./text.ts";

export { type Cells, columnText, rowCells } from "./cells.ts";
export {
  findColumn,
  noticeMissingTargets,
  type TypedColumn,
  type TypedTable,
  type TypingOptions,
  typeColumns,
} from "./columns.ts";
export { checkFileSize, limits } from "./limits.ts";
export type { Notice } from "./notices.ts";

export type ReadOptions = {
  /** A workbook's sheet, by name or by number from 1. Default: the first that is not small beside the largest. */
  sheet?: string;
  /** The default sheet, if the file is a workbook and has one of this name. */
  likelySheet?: string;
  /** Called with the share of the work done, up to 1. */
  onProgress?: (share: number) => void;
};

/** Both steps at once. Throws a FormatError for what cannot be read, or could be read in two ways. */
export async function readTable(
  input: Uint8Array | string,
  options: ReadOptions & TypingOptions = {},
): Promise<TypedTable & { cells: Cells }> {
  const { sheet, onProgress } = options;
  const cells = await readCells(input, { sheet, onProgress: (share) => onProgress?.(share / 2) });
  const { table, notices } = typeColumns(cells, { ...options, onProgress: (share) => onProgress?.((1 + share) / 2) });
  return { table, cells, notices: [...cells.notices, ...notices] };
}

export async function readCells(input: Uint8Array | string, options: ReadOptions = {}): Promise<Cells> {
  const { sheet, likelySheet, onProgress } = options;
  checkFileSize(input.length);
  if (typeof input !== "string" && isZip(input)) {
    const cells = await (await import("./workbook.ts")).readWorkbook(input, sheet, likelySheet);
    onProgress?.(1);
    return cells;
  }
  if (sheet !== undefined) throw new FormatError("A sheet was named, but this file is not an .xlsx workbook.");
  return readText(input, onProgress);
}

function isZip(bytes: Uint8Array): boolean {
  return [0x50, 0x4b, 0x03, 0x04].every((byte, i) => bytes[i] === byte);
}
