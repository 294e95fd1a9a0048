import Papa from "papaparse";
import type { History } from "../../engine/types.ts";

/** A spreadsheet runs a cell that starts like this, unless the cell is simply a signed number. */
const FORMULA = /^(?![-+][\d.,]+(e[-+]?\d+)?%?$)(\s*[-+=@＝＋－＠]|[\t\r])/i;

/** Rows of a CSV file, each with its line end. Text that would run as a formula gets an apostrophe before it. */
export function csvRows(rows: (string | number)[][]): string {
  return `${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
}

/** The shortest text that reads back as the same float32. */
export function float32Text(value: number): string {
  if (Number.isNaN(value)) return "";
  return String(
    [6, 7, 8].map((digits) => Number(value.toPrecision(digits))).find((it) => Math.fround(it) === value) ??
      Number(value.toPrecision(9)),
  );
}

export function historyCsv({ steps, train, validation }: History, stepsPerEpoch: number): string {
  const losses = (index: number) => [train, validation].map((losses) => float32Text(losses[index] ?? Number.NaN));
  const rows = [...steps].map((step, index) => [
    step,
    Number((step / (stepsPerEpoch || 1)).toFixed(4)),
    ...losses(index),
  ]);
  return csvRows([["step", "epoch", "training loss", "validation loss"], ...rows]);
}
