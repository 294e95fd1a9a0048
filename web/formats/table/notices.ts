/** Something the reader did that the user should know of. Rows count from 1, as a spreadsheet shows the file. */
export type Notice = {
  message: string;
  column?: string;
  rows?: number[];
  /** The table may not be what the user saw, so the page shows this unasked until it is dismissed. */
  urgent?: true;
};

/** "Left out as titles (2 rows): rows 1, 2." */
export function rowsNotice(what: string, rows: number[]): Notice {
  return { rows, message: `${what} (${count(rows.length, "row")}): ${nameRows(rows)}.` };
}

/** "1 row", "2,000 rows". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en-US")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "row 3", "rows 3, 4, 9, 10, 12 and 20 more". */
export function nameRows(rows: number[]): string {
  const shown = 5;
  const rest = rows.length > shown ? ` and ${rows.length - shown} more` : "";
  return `${rows.length === 1 ? "row" : "rows"} ${rows.slice(0, shown).join(", ")}${rest}`;
}

/** A user's text inside a message: short, on one line and without control characters. */
export function quote(text: string): string {
  const longest = 60;
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return `"${line.length > longest ? `${line.slice(0, longest)}…` : line}"`;
}

/** Where a cell is in its file, and what it holds. */
export function nameCell(rowNumber: number | undefined, column: string, text: string): string {
  return `Row ${rowNumber}, column ${quote(column)}: ${quote(text)}`;
}
