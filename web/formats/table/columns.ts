// Gives each column of cells a type and values. Imputation, encoding and scaling are the engine's.
import type { Column } from "../../engine/types.ts";
import { FormatError } from "../error.ts";
import { type Cells, columnText } from "./cells.ts";
import { ColumnText, toBlocks } from "./column-text.ts";
import { findYearFirst, type Order, readDates } from "./dates.ts";
import { fold, readLabels, tidy } from "./labels.ts";
import { limits } from "./limits.ts";
import { isMissingLabel, isMissingValue } from "./missing.ts";
import { count, type Notice, nameCell, nameRows, quote, rowsNotice } from "./notices.ts";
import { bothReadings, readBareNumbers, readLoneNumber, readNumbers } from "./numbers.ts";
import { type Place, whyNotLabels, whyNotNumbers } from "./set-aside.ts";

export type TypingOptions = {
  /** The targets and any inputs chosen by name. These are never set aside. */
  keep?: string[];
  /** More spellings of "no value", such as "-200". A number matches however it is written. */
  missing?: string[];
  types?: { name: string; type: Column["type"] }[];
  /** For dates whose column does not show whether the day or the month comes first. */
  dateOrder?: Order;
  onProgress?: (share: number) => void;
};
/** `reason` says why a column is ignored: "it is an identifier". */
export type TypedColumn = Column & { reason?: string };
export type TypedTable = { table: { columns: TypedColumn[] }; notices: Notice[] };

/** What typing one column needs. `asked` is the type that the user chose. */
type Job = Place & { texts: ColumnText; cells: Cells; asked?: Column["type"]; kept: boolean; notices: Notice[] };

/** The index of the column with this name, or else of the only one that differs in case or spacing; -1 if none. */
export function findColumn(names: string[], name: string): number {
  if (names.includes(name)) return names.indexOf(name);
  const folded = names.map(fold);
  const index = folded.indexOf(fold(name));
  return index === folded.lastIndexOf(fold(name)) ? index : -1;
}

export function typeColumns(cells: Cells, options: TypingOptions = {}): TypedTable {
  const { keep = [], missing = [], types = [], dateOrder, onProgress } = options;
  const names = cells.columns.map(({ name }) => name);
  const kept = new Set(keep.map((name) => findColumn(names, name)));
  const asked = new Map(types.map(({ name, type }) => [findColumn(names, name), type]));
  const unknown = types.find(({ name }) => findColumn(names, name) < 0);
  if (unknown) throw new FormatError(`A type is given for column ${quote(unknown.name)}, which the table lacks.`);

  const notices: Notice[] = [];
  const columns = cells.columns.map(({ name, unnamed }, index) => {
    const job: Job = {
      ...{ name, unnamed, index, columns: names.length },
      ...{ cells, texts: columnText(cells, index), notices },
      kept: kept.has(index),
      asked: kept.has(index) && asked.get(index) === "ignored" ? undefined : asked.get(index),
    };
    const column = typeColumn(job, missing, dateOrder);
    if (column.reason) notices.push({ column: name, message: `Column ${quote(name)} is set aside: ${column.reason}.` });
    onProgress?.((index + 1) / names.length);
    return column;
  });
  return { table: { columns }, notices };
}

/** Names the rows that the engine will not use, once the targets are known. */
export function noticeMissingTargets(cells: Cells, table: TypedTable["table"], targets: string[]): Notice[] {
  const columns = table.columns.filter(({ name }) => targets.includes(name));
  const rows = cells.rowNumbers.filter((_, row) => columns.some(({ values }) => Number.isNaN(values[row])));
  return rows.length > 0 ? [rowsNotice("Left out for having no target", rows)] : [];
}

function typeColumn(job: Job, missing: string[], dateOrder?: Order): TypedColumn {
  if (missing.length > 0) job.texts = blankOut(job.texts, missing);
  const missingNumbers = missing.map((text) => readLoneNumber(text.trim()));
  if (job.asked === "ignored") return ignored(job, "you chose so");
  if (job.asked === "categorical") return asLabels(job);
  const column =
    (job.asked !== "date" && asNumbers(job, missingNumbers)) || (job.asked !== "numeric" && asDates(job, dateOrder));
  if (column) return column;
  if (!job.asked) return asLabels(job);
  const row = job.texts.findRow((text) => !isMissingValue(text));
  throw new FormatError(`${locate(job, row)} is no ${job.asked === "date" ? "date" : "number"}, nor are most others.`);
}

function blankOut(texts: ColumnText, missing: string[]): ColumnText {
  const spellings = new Set(missing.map((text) => text.trim().toLowerCase()));
  const cells = Array.from({ length: texts.length }, (_, row) => texts.at(row));
  const blanked = cells.map((cell) => (spellings.has(cell.toLowerCase()) ? "" : cell));
  return new ColumnText(toBlocks(blanked), blanked.length);
}

function asNumbers(job: Job, missingNumbers: number[]): TypedColumn | undefined {
  const bare = readBareNumbers(job.texts, job.cells.decimalMark);
  const { values, doubtful } = bare ? { values: bare } : (readNumbers(job.texts, job.cells.decimalMark) ?? {});
  const strays = bare?.some(Number.isFinite) ? [] : values && acceptStrays(job, values);
  if (!values || !strays) return undefined;
  if (doubtful !== undefined) throw new FormatError(`${locate(job, doubtful)} ${bothReadings(job.texts.at(doubtful))}`);
  const present = missingNumbers.length ? values.map((x) => (missingNumbers.includes(x) ? Number.NaN : x)) : values;
  return finishValues(job, "numeric", present, strays);
}

function asDates(job: Job, usual?: Order): TypedColumn | undefined {
  const { values, doubtful } = readDates(job.texts, usual) ?? {};
  const strays = values && acceptStrays(job, values);
  if (!values || !strays) return undefined;
  if (doubtful === undefined) {
    const suspect = findYearFirst(job.texts);
    if (suspect) {
      const message = `Column ${quote(job.name)} may have the year first, but ${quote(suspect)} is read with the year last. If that is wrong, write dates as 2024-01-31.`;
      job.notices.push({ column: job.name, message, urgent: true });
    }
    return finishValues(job, "date", values, strays);
  }
  const doubt = "could have the day or the month first. Write dates as 2024-01-31";
  if (job.asked || job.kept) throw new FormatError(`${locate(job, doubtful)} ${doubt}.`);
  return ignored(job, `${quote(job.texts.at(doubtful))} in row ${job.cells.rowNumbers[doubtful]} ${doubt}`);
}

/** The indices of the words among a column's values, or undefined if they make it a column of labels. */
function acceptStrays({ texts, asked }: Job, values: Float64Array): number[] | undefined {
  const strays: number[] = [];
  let read = 0;
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row])) read++;
    else if (!isMissingValue(texts.at(row))) strays.push(row);
  }
  if (asked) return strays;
  if (read <= strays.length) return undefined;
  if (strays.length === 0) return strays;
  const words = new Set(strays.map((row) => texts.at(row))).size;
  const share = strays.length / (read + strays.length);
  // Among a handful of values, a word that keeps coming is one of them: 0, 1, 2, "3+".
  if (new Set(values).size <= 11) return strays.length >= 3 * words && share > 0.02 ? undefined : strays;
  return share <= 0.2 || words <= 3 ? strays : undefined;
}

function finishValues(job: Job, type: "numeric" | "date", values: Float64Array, strays: number[]): TypedColumn {
  const { name, texts, cells } = job;
  const reason = job.asked || job.kept ? undefined : whyNotNumbers(values, job);
  if (reason) return { name, type: "ignored", values, labels: [], reason };
  if (strays.length > 0) {
    const rows = strays.map((row) => cells.rowNumbers[row] ?? 0);
    const example = quote(texts.at(strays[0] ?? 0));
    const what = `${count(rows.length, "cell")} with no ${type === "date" ? "date" : "number"}, such as ${example}`;
    const message = `Column ${quote(name)} has ${what}, read as missing: ${nameRows(rows)}.`;
    job.notices.push({ column: name, rows, message });
  }
  return { name, type, values, labels: [] };
}

function asLabels(job: Job): TypedColumn {
  const { name } = job;
  const needed = job.asked || job.kept;
  // Asking for labels keeps their case apart, as genotypes "Aa" and "aa" need.
  const read = readLabels(job.texts, job.asked ? tidy : fold);
  if (!read) {
    const reason = `it has more than ${count(limits.categories, "different label")}`;
    if (needed) throw new FormatError(`Column ${quote(name)} cannot be used: ${reason}, which is the limit.`);
    return ignored(job, reason);
  }
  const { values, labels, merged } = read;
  const reason = needed ? undefined : whyNotLabels(values, labels.length, job);
  if (reason) return ignored(job, reason);
  if (merged) {
    const message = `Column ${quote(name)} spells labels in several ways: ${merged.map(quote).join(" is read as ")}.`;
    job.notices.push({ column: name, message });
  }
  return { name, type: "categorical", values, labels };
}

function ignored({ name, texts }: Job, reason: string): TypedColumn {
  const values = texts.toValues((text) => (isMissingLabel(text) ? Number.NaN : 0));
  return { name, type: "ignored", values, labels: [], reason };
}

function locate({ name, texts, cells }: Job, row: number): string {
  return nameCell(cells.rowNumbers[row], name, texts.at(row));
}
