// Gathers rows into named columns of text, and accounts for every row that it leaves out.
import { FormatError } from "../error.ts";
import { BLOCK_ROWS, BlockWriter, ColumnText } from "./column-text.ts";
import { tidy } from "./labels.ts";
import { findLayout, type Layout, type Row } from "./layout.ts";
import { checkShape } from "./limits.ts";
import { count, type Notice, quote, rowsNotice } from "./notices.ts";
import { type DecimalMark, findDecimalMark } from "./numbers.ts";
import { isBlank } from "./samples.ts";

type Workbook = { sheet: string; sheets: string[] };

/** The data rows as text. Plain data, so it can be posted from a worker or stored. Read it with the functions below. */
export type Cells = {
  columns: { name: string; unnamed: boolean; blocks: string[] }[];
  /** Where each data row stands in the file, from 1. */
  rowNumbers: number[];
  /** What the file's numbers use, where they agree. */
  decimalMark?: DecimalMark;
  /** With no header: how many columns the file has, counting the empty ones that are dropped. */
  unnamedWidth?: number;
  workbook?: Workbook;
  notices: Notice[];
};

const HEAD_ROWS = 200;
const TAIL_ROWS = 8;
const SUMMARY = /^((grand |sub)?totals?|sum|summe|gesamt|average|mean|avg)\b.{0,12}$/i;
const FOOTNOTE = /^(sources?\b|notes?\b|[*#©`])/i;

export function columnText({ columns, rowNumbers }: Cells, column: number): ColumnText {
  return new ColumnText(columns[column]?.blocks ?? [], rowNumbers.length);
}

export function rowCells(cells: Cells, row: number): string[] {
  return cells.columns.map((_, column) => columnText(cells, column).at(row));
}

export class CellsBuilder {
  #rowsSeen = 0;
  /** Rows wait here until there are enough to find the layout, and until they are known not to be the footer. */
  #waiting: Row[] = [];
  #head: Row[] = [];
  #layout?: Layout;
  #padsShortRows = false;
  #columns: BlockWriter[] = [];
  #rowNumbers: number[] = [];
  #misfits = 0;
  #firstMisfit?: Row;
  /** Row numbers by what was done with them. */
  #reports = new Map<string, number[]>();
  private readonly separator: string;

  /** `separator` is "cells" for a workbook. */
  constructor(separator: string) {
    this.separator = separator;
  }

  add(cells: string[]): void {
    this.#rowsSeen++;
    if (isBlank(cells)) return;
    const waiting = this.#waiting;
    waiting.push({ cells, number: this.#rowsSeen });
    if (!this.#layout && waiting.length < HEAD_ROWS) return;
    const layout = this.#findLayout();
    while (waiting.length > TAIL_ROWS) this.#take(waiting.shift() as Row, layout);
  }

  finish(workbook?: Workbook): Cells {
    if (this.#waiting.length === 0) throw new FormatError("The table is empty.");
    const layout = this.#findLayout();
    const isData = (row: Row) => row.number <= layout.start || !this.#isFooter(trim(row));
    const footerStart = this.#waiting.findLastIndex(isData) + 1;
    for (const row of this.#waiting.slice(0, footerStart)) this.#take(row, layout);
    for (const row of this.#waiting.slice(footerStart)) this.#report("Left out as totals or notes", row);
    if (this.#rowNumbers.length % BLOCK_ROWS > 0) this.#closeBlocks();
    this.#refuseIfRagged(layout);
    if (this.#rowNumbers.length === 0) throw new FormatError("The table has column names but no rows of data.");

    const notices = [...this.#reports].map(([what, rows]) => rowsNotice(what, rows));
    if (!layout.header) notices.push({ message: "There is no header, so the columns are column1, column2 and so on." });
    if (workbook && workbook.sheets.length > 1) {
      notices.push({ message: `Read sheet ${quote(workbook.sheet)} of ${workbook.sheets.map(quote).join(", ")}.` });
    }
    const columns = nameColumns(layout.names, this.#columns);
    const decimalMark = this.#findDecimalMark(layout);
    const unnamedWidth = layout.names.some(Boolean) ? undefined : layout.names.length;
    return { columns, rowNumbers: this.#rowNumbers, decimalMark, unnamedWidth, workbook, notices };
  }

  /** A name or cell that shows whether the file's letters were decoded rightly. */
  textBeyondAscii(): string | undefined {
    const texts = [...(this.#layout?.names ?? []), ...this.#columns.map(({ beyondAscii }) => beyondAscii)];
    return texts.find((text) => /\P{ASCII}/u.test(text));
  }

  #findLayout(): Layout {
    if (this.#layout) return this.#layout;
    this.#head = this.#waiting.slice(0, HEAD_ROWS).map(trim);
    checkShape(0, Math.max(...this.#head.map(({ cells }) => usedWidth(cells))));
    const layout = findLayout(this.#head);
    // Some programs drop a row's trailing separators. A rare short row, though, has lost a cell from who knows where.
    const short = this.#head.filter((row) => row.number >= layout.start && row.cells.length < namedWidth(layout));
    this.#padsShortRows = this.separator !== " " && short.length >= Math.max(3, this.#head.length / 10);
    this.#columns = layout.names.map(() => new BlockWriter());
    this.#layout = layout;
    return layout;
  }

  #take(row: Row, layout: Layout): void {
    const { names, header, start } = layout;
    if (row.number < start) {
      if (row !== header) this.#report("Left out as titles or units", row);
      return;
    }
    if (header?.cells.every((name, i) => name === (row.cells[i]?.trim() ?? ""))) {
      this.#report("Left out as repeats of the header", row);
      return;
    }
    const cells = row.cells.length === names.length ? row.cells : this.#fit(trim(row), layout);
    if (!cells) {
      this.#report(`Left out for not having ${count(names.length, "cell")}`, row);
      if (row.cells.length > 1 && this.#misfits++ === 0) this.#firstMisfit = row;
      return;
    }
    const columns = this.#columns;
    for (let i = 0; i < columns.length; i++) columns[i]?.add(cells[i] ?? "");
    if (this.#rowNumbers.push(row.number) % BLOCK_ROWS === 0) this.#closeBlocks();
  }

  /** The cells of a row of the wrong length, if it is clear which column each belongs to. */
  #fit(row: Row, layout: Layout): string[] | undefined {
    const width = layout.names.length;
    if (row.cells.length > width) {
      if (usedWidth(row.cells) <= width) return row.cells;
      const filled = row.cells.filter(Boolean); // doubled tabs line columns up
      return this.separator === "\t" && filled.length === width ? filled : undefined;
    }
    if (row.cells.length >= namedWidth(layout)) return row.cells;
    if (!this.#padsShortRows || row.cells.length === 1) return undefined;
    this.#report("Too short, so the last cells are read as missing", row);
    return row.cells;
  }

  #closeBlocks(): void {
    checkShape(this.#rowNumbers.length, this.#columns.length);
    for (const column of this.#columns) column.closeBlock();
  }

  #isFooter({ cells, number }: Row): boolean {
    const filled = cells.filter(Boolean);
    const [label = ""] = filled;
    if (filled.length === 1 && cells[0] && FOOTNOTE.test(label)) return true;
    // "Average" can also be a label like any other.
    const column = cells.indexOf(label);
    return SUMMARY.test(label) && !this.#head.some((row) => row.number !== number && row.cells[column] === label);
  }

  #refuseIfRagged({ names }: Layout): void {
    const [first, misfits] = [this.#firstMisfit, this.#misfits];
    if (!first || misfits <= 2 || misfits <= this.#rowNumbers.length / 5) return;
    throw new FormatError(
      `Row ${first.number} has ${first.cells.length} cells where the table has ${names.length}, and ` +
        `${count(misfits - 1, "more row")} do not fit either. Put quotes around cells that hold the separator.`,
    );
  }

  #findDecimalMark({ names, start }: Layout): DecimalMark | undefined {
    if (this.separator === "cells") return ".";
    const rows = this.#head.filter(({ number }) => number >= start).slice(0, 50);
    const marks = new Set(names.map((_, column) => findDecimalMark(rows.map(({ cells }) => cells[column] ?? ""))));
    if (marks.has(".") !== marks.has(",")) return marks.has(".") ? "." : ",";
    // Where commas are decimal marks, programs separate with something else.
    return this.separator.startsWith(",") ? "." : undefined;
  }

  #report(what: string, { number }: Row): void {
    const rows = this.#reports.get(what) ?? [];
    rows.push(number);
    this.#reports.set(what, rows);
  }
}

/** In place, and only for the rows that are looked into. The others are trimmed as they go into blocks. */
function trim(row: Row): Row {
  row.cells = row.cells.map((cell) => cell.trim());
  return row;
}

function usedWidth(cells: string[]): number {
  return cells.findLastIndex(Boolean) + 1;
}

function namedWidth({ names }: Layout): number {
  return usedWidth(names) || names.length;
}

/** Drops columns with neither name nor cells, and makes the other names unique. */
function nameColumns(names: string[], columns: BlockWriter[]): Cells["columns"] {
  const taken = new Set<string>();
  return columns.flatMap(({ blocks }, index) => {
    const given = tidy(names[index] ?? "");
    if (!given && !blocks.some((block) => /[^\0]/.test(block))) return [];
    const stem = given || `column${index + 1}`;
    let name = stem;
    for (let copy = 2; taken.has(name); copy++) name = `${stem} (${copy})`;
    taken.add(name);
    return [{ name, unnamed: !given, blocks }];
  });
}
