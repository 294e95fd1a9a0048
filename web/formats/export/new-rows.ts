// Predictions for a new file: its cells are read as the training table's were, and written out beside the answers.
import type { Column, Predictions, Preparation } from "../../engine/types.ts";
import { FormatError } from "../error.ts";
import { type Cells, columnText } from "../table/index.ts";
import { fold, tidy } from "../table/labels.ts";
import { isMissingLabel } from "../table/missing.ts";
import { nameRows, quote } from "../table/notices.ts";
import { csvRows, float32Text } from "./csv.ts";
import { matchColumns } from "./new-columns.ts";
import { readValues } from "./new-values.ts";
import type { Precedent } from "./precedent.ts";
import { columnsUsed } from "./recipe.ts";

/** `columns` is what Engine.predict takes. The notices name whatever had to be guessed. */
export type NewRows = { columns: Float64Array[]; notices: string[] };

/** `precedents` has an entry for each column of the training table. */
export function readNewRows(
  cells: Cells,
  preparation: Preparation,
  precedents: Precedent[],
  missing: string[] = [],
): NewRows {
  const found = matchColumns(cells, preparation);
  const used = columnsUsed(preparation);
  const absent = used.filter((index) => !found[index]).map((index) => quote(preparation.columns[index]?.name ?? ""));
  if (absent.length > 0) {
    const more = absent.length > 8 ? ` and ${absent.length - 8} more` : "";
    throw new FormatError(
      `It lacks the column${absent.length > 1 ? "s" : ""} ${absent.slice(0, 8).join(", ")}${more}.`,
    );
  }

  const notices: string[] = [];
  const columns = preparation.columns.map((column, index) => {
    if (!used.includes(index) || !found[index]) return new Float64Array();
    const alone = { ...cells, columns: [found[index]] };
    if (column.type !== "categorical") return readValues(alone, column, precedents[index], missing, notices);
    const learnt = new Set(
      preparation.inputs.filter((input) => input.column === index).map(({ category }) => category),
    );
    return readCategories(alone, column, learnt, missing, notices);
  });
  return { columns, notices };
}

function readCategories(
  alone: Cells,
  { name, labels }: Column,
  learnt: Set<number>,
  missing: string[],
  notices: string[],
): Float64Array {
  const texts = columnText(alone, 0);
  const [exact, loose] = [tidy, fold].map((key) => new Map(labels.map((label, code) => [key(label as string), code])));
  const codes = new Map<string, number>();
  const values = texts.toValues((text) => {
    if (!codes.has(text)) codes.set(text, exact?.get(tidy(text)) ?? loose?.get(fold(text)) ?? Number.NaN);
    return codes.get(text) ?? Number.NaN;
  });
  const isNew = (row: number) =>
    !learnt.has(values[row] ?? -1) && !isMissingLabel(texts.at(row)) && !missing.includes(texts.at(row));
  const unseen = [...values.keys()].filter(isNew);
  if (unseen.length > 0) {
    const rows = nameRows(unseen.map((row) => alone.rowNumbers[row] ?? 0));
    notices.push(
      `${quote(name)} has labels that no training row had, such as ${quote(texts.at(unseen[0] ?? 0))}, in ${rows}. They count as missing.`,
    );
  }
  return values;
}

/** The file's own columns, then the answers and their probabilities. Excel needs the byte order mark to see UTF-8. */
export function predictionsCsv(
  cells: Cells,
  { task, targets }: Preparation,
  { values, probabilities }: Predictions,
): Blob {
  const count = cells.rowNumbers.length;
  const chances = targets.flatMap(({ name, labels }) => (task === "multilabel" ? [`${name} = ${labels[1]}`] : labels));
  const header = [
    ...cells.columns.map(({ name }) => name),
    ...targets.map(({ name }) => `predicted ${name}`),
    ...chances.map((name) => `probability of ${name}`),
  ];
  const texts = cells.columns.map((_, column) => columnText(cells, column));
  const rowOf = (row: number) => [
    ...texts.map((column) => column.at(row)),
    ...targets.map(({ labels }, k) => {
      const value = values[k * count + row] ?? Number.NaN;
      return (labels[value] as string | undefined) ?? value;
    }),
    ...chances.map((_, k) => float32Text(probabilities[k * count + row] ?? Number.NaN)),
  ];
  const parts = [`\uFEFF${csvRows([header])}`];
  for (let first = 0; first < count; first += 1000) {
    parts.push(csvRows(Array.from({ length: Math.min(1000, count - first) }, (_, row) => rowOf(first + row))));
  }
  return new Blob(parts, { type: "text/csv" });
}
