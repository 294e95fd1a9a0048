// Delimited text to rows of cells. Papa Parse does the splitting. The separator is chosen here, because its own guess
// looks at ten rows only and is misled by titles and decimal commas.
import { ensureString } from "ensure-string";
import Papa from "papaparse";
import { FormatError } from "../error.ts";
import { type Cells, CellsBuilder } from "./cells.ts";
import { checkLength, limits } from "./limits.ts";
import { count, quote } from "./notices.ts";
import { isNumber } from "./numbers.ts";
import { commonest, isBlank } from "./samples.ts";

/** In order of preference. A space stands for any run of spaces and tabs. */
const SEPARATORS = ["\t", ";", "|", ",", "; ", ", ", " "];
const BATCH_CHARACTERS = 1 << 19;
const ROWS_A_REPORT = 1024;
const HIGH_CONTROLS = /[\x80-\x9f]/g;
const windows1252 = new TextDecoder("windows-1252");

type Prepared = { text: string; delimiter: string };

export function readText(input: Uint8Array | string, onProgress?: (share: number) => void): Cells {
  const decoded = ensureString(input);
  refuseOtherFormats(decoded.slice(0, 1000).replace(HIGH_CONTROLS, asWindows1252));
  const { separator, width } = chooseSeparator(normalise(decoded.slice(0, BATCH_CHARACTERS)));
  checkLength(decoded, width);
  const builder = new CellsBuilder(separator);
  split(prepare(normalise(decoded), separator), (cells) => builder.add(cells), onProgress);
  const cells = builder.finish();
  // With a character for each byte, the text is ASCII or in a code page, and nothing in a file says which code page.
  const example = typeof input !== "string" && decoded.length === input.length && builder.textBeyondAscii();
  if (example) {
    const message = `The file is not UTF-8, and was read as Windows-1252. If ${quote(example)} looks wrong, save it as CSV UTF-8.`;
    cells.notices.unshift({ message, urgent: true });
  }
  return cells;
}

/** Hands over each row as it is found, so that a large file is never held as millions of strings. */
function split({ text, delimiter }: Prepared, onRow: (cells: string[]) => void, onProgress?: (share: number) => void) {
  let rowsDone = 0;
  let charactersSeen = 0;
  // Papa Parse documents `chunk` for files, and streams a string in the same way.
  const config = {
    delimiter,
    newline: "\n" as const,
    fastMode: false, // which is the slower one, and holds a batch's rows at once
    chunkSize: mayHaveLongRows(text) ? BATCH_CHARACTERS : undefined,
    step({ data, errors, meta }: Papa.ParseStepResult<string[]>) {
      if (++rowsDone % ROWS_A_REPORT === 0) onProgress?.(meta.cursor / text.length);
      if (errors.length > 0) {
        throw new FormatError(
          `Row ${rowsDone} has a quote (") that is not closed where its cell ends. Close it, or double it.`,
        );
      }
      onRow(data);
    },
    chunk({ meta }: Papa.ParseResult<string[]>) {
      charactersSeen += BATCH_CHARACTERS;
      if (Math.min(charactersSeen, text.length) - meta.cursor > limits.rowCharacters) {
        const limit = count(limits.rowCharacters, "character");
        throw new FormatError(`Row ${rowsDone + 1} runs past the limit of ${limit}. Is a quote (") left open there?`);
      }
      onProgress?.(meta.cursor / (text.length || 1));
    },
  };
  Papa.parse<string[]>(text, config);
}

/** Batches stop a runaway row before it fills the memory, but Papa Parse is a fifth faster without them. */
function mayHaveLongRows(text: string): boolean {
  for (let at = 0; at + BATCH_CHARACTERS < text.length; at += BATCH_CHARACTERS) {
    if (!text.slice(at, at + BATCH_CHARACTERS).includes("\n")) return true;
  }
  return text.includes('"');
}

/** The "\r" of "\r\n" stays at the end of a row's last cell, and goes when cells are trimmed. */
function normalise(text: string): string {
  const plain = text.replace(HIGH_CONTROLS, asWindows1252).replaceAll("\0", "");
  return plain.includes("\r") ? plain.replace(/\r(?!\n)/g, "\n") : plain;
}

/** A file that was once converted as Latin-1 holds control characters in place of € and curly quotes. */
function asWindows1252(control: string): string {
  return windows1252.decode(Uint8Array.of(control.charCodeAt(0)));
}

function refuseOtherFormats(start: string): void {
  const advice = "Save it as CSV or .xlsx.";
  const controls = start.match(/[^\P{Cc}\s\0]/gu)?.length ?? 0;
  if (start.startsWith("ÐÏ\x11à")) throw new FormatError(`This is an old .xls file, or has a password. ${advice}`);
  if (start.startsWith("%PDF") || controls > 2 + start.length / 20) {
    throw new FormatError(`This file is neither text nor a workbook. ${advice}`);
  }
  if (/^\s*(<(\?xml|!doctype|html|table)|\{\s*"|\[\s*[[{])/i.test(start)) {
    throw new FormatError(`This file is JSON, XML or a web page, not rows of cells. ${advice}`);
  }
}

/** The separator that gives the most rows one width, and leaves the fewest cells that look unsplit. */
function chooseSeparator(start: string): { separator: string; width: number } {
  const sample = start
    .replace(/\n\s*\n/g, "\n")
    .split("\n", 200)
    .join("\n");
  let best = { separator: ",", width: 1, score: 0 };
  for (const separator of SEPARATORS) {
    const { text, delimiter } = prepare(sample, separator);
    const rows = Papa.parse<string[]>(text, { delimiter, newline: "\n" }).data.filter((row) => !isBlank(row));
    const width = commonest(rows.map((row) => row.length)) ?? 0;
    if (width < 2) continue;
    const regular = rows.filter((row) => row.length === width);
    const cells = regular.slice(-20).flat();
    const split = 1 - cells.filter((cell) => looksUnsplit(cell, separator)).length / (cells.length + 1);
    const handicap = separator === " " ? 0.8 : 1; // spaces are also found inside cells
    const score = (regular.length / rows.length) * split * handicap;
    if (score > best.score) best = { separator, width, score };
  }
  return best;
}

/** Holds another separator, as `1;2`, `5 2` and ` "a"` do and the number `1,5` does not. */
function looksUnsplit(cell: string, separator: string): boolean {
  const others = cell.replaceAll(separator.charAt(0), "");
  return /[\t;|,]|^ +"|^-?[\d.]+ +-?[\d.]+( |$)/.test(others) && !isNumber(cell.trim());
}

/** Papa Parse takes a fixed delimiter, so runs of spaces outside quotes become one space. */
function prepare(text: string, separator: string): Prepared {
  if (separator !== " ") return { text, delimiter: separator };
  const single = (line: string) => line.replace(/("[^"]*")|[ \t]+/g, (_, quoted) => quoted ?? " ");
  const lines = text.split("\n").map((line) => (/\t| {2}/.test(line) ? single(line) : line).trim());
  return { text: lines.join("\n"), delimiter: " " };
}
