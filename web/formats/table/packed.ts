// A table as plain JSON, for links and saved experiments, and the digest by which an experiment names it.

import type { TableFile } from "../../engine/types.ts";
import { FormatError } from "../error.ts";
import { isRecord } from "../json.ts";
import { type Cells, columnText } from "./cells.ts";
import { toBlocks } from "./column-text.ts";
import { checkShape } from "./limits.ts";

/** The data cells as they were written. Titles, footnotes and a workbook's other sheets are not in it. */
export type PackedTable = {
  name: string;
  columns: { name: string; unnamed?: true; cells: string[] }[];
  decimalMark?: Cells["decimalMark"];
};

export function packCells(name: string, cells: Cells): PackedTable {
  const columns = cells.columns.map(({ name, unnamed }, index) => {
    const text = columnText(cells, index);
    return { name, ...(unnamed && { unnamed }), cells: cells.rowNumbers.map((_, row) => text.at(row)) };
  });
  return { name, columns, decimalMark: cells.decimalMark };
}

/** Takes anything, since links and files can be edited. Rows are numbered as if beneath a header. */
export function unpackCells(packed: unknown): { name: string; cells: Cells } {
  const damaged = new FormatError("The table that came with this experiment is damaged.");
  const isText = (value: unknown): value is string => typeof value === "string" && !value.includes("\0");
  if (!isRecord(packed) || !isText(packed.name) || !Array.isArray(packed.columns)) throw damaged;
  const rows = packed.columns[0]?.cells?.length;
  const columns = packed.columns.map((column: unknown) => {
    if (!isRecord(column) || !isText(column.name) || !Array.isArray(column.cells)) throw damaged;
    if (column.cells.length !== rows || !column.cells.every(isText)) throw damaged;
    return { name: column.name, unnamed: column.unnamed === true, blocks: toBlocks(column.cells) };
  });
  if (!rows || new Set(columns.map(({ name }) => name)).size < columns.length) throw damaged;
  checkShape(rows, columns.length);
  const decimalMark = packed.decimalMark === "." || packed.decimalMark === "," ? packed.decimalMark : undefined;
  const rowNumbers = Array.from({ length: rows }, (_, row) => row + 2);
  return { name: packed.name, cells: { columns, rowNumbers, decimalMark, notices: [] } };
}

/** The digest is of the cells, so a file saved again with other separators or line ends is still the same table. */
export function fileOf(name: string, cells: Cells): TableFile {
  const sheet = cells.workbook?.sheet;
  return { name, digest: digestOf(cells), ...(sheet !== undefined && { sheet }) };
}

/** Two 32-bit multiplicative hashes. They tell tables apart, and are no defence against forgery. Links store them. */
function digestOf({ columns }: Cells): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (const text of columns.flatMap(({ name, blocks }) => [name, ...blocks])) {
    for (let i = 0; i <= text.length; i++) {
      const code = i < text.length ? text.charCodeAt(i) : 0;
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul(high ^ code, 0x85ebca6b) ^ (high >>> 15);
    }
  }
  return [low, high].map((half) => (half >>> 0).toString(36).padStart(7, "0")).join("");
}
