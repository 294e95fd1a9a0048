import { transfer } from "comlink";
import type { Table } from "../../engine/types.ts";

/** Marks a table to be moved, and not copied, to the next thread that it is sent to. It is empty here afterwards. */
export function moved(table: Table): Table {
  const arrays = [...table.columns.map(({ values }) => values), ...(table.images ? [table.images.pixels] : [])];
  return transfer(
    table,
    arrays.map(({ buffer }) => buffer as ArrayBuffer),
  );
}
