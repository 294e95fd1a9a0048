// What the workbook library does not check or tell, taken from the XML itself. ECMA-376 part 1, §18.2 and §18.3.
import { FormatError } from "../error.ts";
import { checkShape, limits } from "./limits.ts";
import { type Notice, quote, rowsNotice } from "./notices.ts";

/** How far a sheet's values reach. The `dimension` that it declares is optional, and often false. */
type Extent = { rows: number; columns: number; filled: number };

/** The opening tags with this name. */
const tags = (name: string) => new RegExp(String.raw`<(?:\w+:)?${name}(?=[\s/>])[^<>]*>`, "g");

const ADDRESS = /\sr\s*=\s*["']([^\d"']*)([^"']*)/;
/** One that is only formatted closes at once. */
const FILLED_CELL = /<(?:\w+:)?c(?=\s[^<>]*[^/<>]>(?!<\/))[^<>]*?\sr\s*=\s*["']([^\d"'<>]*)([^"'<>]*)/g;

/** A flag may be "true", as LibreOffice writes it, but the library knows the 1904 date system only by "1". */
export function withPlainFlags(workbook: string): string {
  return workbook.replace(/\bdate1904=["']true["']/, 'date1904="1"');
}

/** A flag for each sheet, in order. */
export function hiddenSheets(workbook: string): boolean[] {
  return [...workbook.matchAll(tags("sheet"))].map(([tag]) => /\sstate=["'](hidden|veryHidden)/.test(tag));
}

/** A row or cell with no address follows the one before it. The library needs them all. */
export function withAddresses(sheet: string): string {
  if (!/<(?:\w+:)?c(?=[\s/>])(?![^<>]*\sr\s*=)/.test(sheet)) return sheet;
  let [row, column] = [0, 0];
  return sheet.replace(tags("(row|c)"), (tag, name: string) => {
    const [given, letters = "", digits] = ADDRESS.exec(tag) ?? [];
    if (name === "row") [row, column] = [given ? Number(digits) : row + 1, 0];
    else column = given ? columnOf(letters) : column + 1;
    return given ? tag : tag.replace(/(?=[\s/>])/, ` r="${name === "c" ? lettersOf(column) : ""}${row}"`);
  });
}

export function extentOf(sheet: string): Extent {
  const extent = { rows: 0, columns: 0, filled: 0 };
  for (const cell of sheet.matchAll(FILLED_CELL)) {
    extent.rows = Math.max(extent.rows, Number(cell[2]) || 0);
    extent.columns = Math.max(extent.columns, columnOf(cell[1] ?? ""));
    extent.filled++;
  }
  return extent;
}

/** The library makes every cell up to the furthest value, and every row up to the last, even if that is empty. */
export function checkExtent(sheet: string, name: string): void {
  const { rows, columns, filled } = extentOf(sheet);
  if (rows * columns > Math.max(limits.sparseCells, 100 * filled)) {
    throw new FormatError(
      `Sheet ${quote(name)} is nearly empty, yet reaches column ${lettersOf(columns)} and row ${rows}. ` +
        "Delete the stray cells there.",
    );
  }
  checkShape(rows, columns);
  for (const [tag] of sheet.matchAll(tags("row"))) checkShape(Number(ADDRESS.exec(tag)?.[2]), 0);
}

/** Cells that show a value in a spreadsheet, and hold none in the file. `rowNumbers` are those of the data. */
export function noticesOf(sheet: string, rowNumbers: number[]): Notice[] {
  const merged = new Set<number>();
  for (const [tag] of sheet.matchAll(tags("mergeCell"))) {
    const [, top, bottom] = /ref=["'][A-Z]+(\d+):[A-Z]+(\d+)/.exec(tag) ?? [];
    merged.add(Number(top) + (top === bottom ? 0 : 1));
  }
  // A formula whose result is empty text has the type "str".
  const formulas = sheet.matchAll(/<c\s([^<>]*)><f(?:[^<>]*\/>|[^<>]*>[^<]*<\/f>)(?:<v ?\/>|<v><\/v>)?<\/c>/g);
  const unsolved = new Set<number>();
  for (const [tag, attributes = ""] of formulas) {
    if (!attributes.includes('t="str"')) unsolved.add(Number(ADDRESS.exec(tag)?.[2]));
  }
  const notice = (rows: Set<number>, what: string, advice: string): Notice[] => {
    const found = rowNumbers.filter((row) => rows.has(row));
    const message = `${rowsNotice(what, found).message} ${advice}`;
    return found.length > 0 ? [{ message, rows: found, urgent: true }] : [];
  };
  return [
    ...notice(merged, "Merged cells are missing after their first", "Unmerge them, and fill in each cell."),
    ...notice(unsolved, "Formulas with no stored result are missing", "Save the file again from a spreadsheet."),
  ];
}

function columnOf(letters: string): number {
  let column = 0;
  for (let i = 0; i < letters.length; i++) column = 26 * column + letters.charCodeAt(i) - 64;
  return Math.min(column, Number.MAX_SAFE_INTEGER);
}

function lettersOf(column: number): string {
  return column > 0 ? lettersOf(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : "";
}
