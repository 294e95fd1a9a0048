// A column's cells are kept in blocks: strings of BLOCK_ROWS cells joined by NUL. That is far smaller, and kinder to the
// collector, than a string a cell. The two loops that every character of a large file passes through are here.
import { isMissingValue } from "./missing.ts";

/** Browsers hold stored tables in blocks of this size. */
export const BLOCK_ROWS = 512;

const NUL = 0;
const TAB = 9;
const RETURN = 13;
const SPACE = 32;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const LAST_ASCII = 127;
const SLOTS = 4096;
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const encoder = new TextEncoder();
const decoder = new TextDecoder();
/** Room for the bytes of one block of short cells. */
const scratch = new Uint8Array(128 * BLOCK_ROWS);

export function toBlocks(cells: string[]): string[] {
  const count = Math.ceil(cells.length / BLOCK_ROWS);
  return Array.from({ length: count }, (_, i) => cells.slice(i * BLOCK_ROWS, (i + 1) * BLOCK_ROWS).join("\0"));
}

/** Gathers one column's cells, trimmed, into blocks. Copying bytes is several times as fast as trim() and join(). */
export class BlockWriter {
  readonly blocks: string[] = [];
  /** The first cell that is not all ASCII. */
  beyondAscii = "";
  #bytes = new Uint8Array(2 * BLOCK_ROWS);
  #length = 0;

  add(cell: string): void {
    const start = this.#length;
    const mostNeeded = start + mostBytesOf(cell);
    if (mostNeeded > this.#bytes.length) this.#grow(2 * mostNeeded);
    const bytes = this.#bytes;
    let end = start;
    let allBits = 0;
    for (let i = 0; i < cell.length; i++) {
      const code = cell.charCodeAt(i);
      allBits |= code;
      bytes[end++] = code;
    }
    if (allBits > LAST_ASCII) {
      this.beyondAscii ||= cell;
      end = start + encoder.encodeInto(cell.trim(), bytes.subarray(start)).written;
    } else if (end > start && (isSpace(bytes[start]) || isSpace(bytes[end - 1]))) {
      this.add(cell.trim());
      return;
    }
    bytes[end] = NUL;
    this.#length = end + 1;
  }

  closeBlock(): void {
    this.blocks.push(decoder.decode(this.#bytes.subarray(0, this.#length - 1)));
    this.#length = 0;
  }

  #grow(size: number): void {
    const larger = new Uint8Array(size);
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}

/** The ASCII that trim() removes. */
function isSpace(code = NUL): boolean {
  return code <= SPACE && (code === SPACE || (code >= TAB && code <= RETURN));
}

/** In UTF-8, with a NUL after it. */
function mostBytesOf(text: string): number {
  return 3 * text.length + 1;
}

/**
 * Reads a block's cells such as -12.5 into `values`, and answers with the places of those that are neither that nor
 * empty. Up to 15 digits and their power of ten are exact as doubles, so one division rounds just as Number() does.
 */
function readPlainNumbers(block: string, decimalMark: number, values: Float64Array): number[] {
  const bytes = mostBytesOf(block) <= scratch.length ? scratch : new Uint8Array(mostBytesOf(block));
  const { written } = encoder.encodeInto(block, bytes);
  bytes[written] = NUL;
  // Longer ones are cut out for Number(), which needs a point, and places in the bytes to be places in the text.
  const longest = decimalMark === POINT && written === block.length ? 2 * EXACT_DIGITS : EXACT_DIGITS;
  const others: number[] = [];
  for (let row = 0, i = 0; row < values.length; row++, i++) {
    const minus = Number(bytes[i] === MINUS);
    i += minus;
    const first = i;
    let digits = 0;
    for (let digit = digitAt(bytes, i); digit < 10; digit = digitAt(bytes, ++i)) digits = digits * 10 + digit;
    const afterMark = bytes[i] === decimalMark ? ++i : 0;
    for (let digit = digitAt(bytes, i); digit < 10; digit = digitAt(bytes, ++i)) digits = digits * 10 + digit;
    if (bytes[i] === NUL && i > first && i > afterMark && i - first <= longest) {
      const power = POWERS_OF_TEN[afterMark && i - afterMark];
      values[row] =
        (1 - 2 * minus) * (power && i - first <= EXACT_DIGITS ? digits / power : Number(block.slice(first, i)));
    } else {
      values[row] = Number.NaN;
      while (bytes[i]) i++;
      if (i > first - minus) others.push(row);
    }
  }
  return others;
}

/** 10 or more for any other byte. */
function digitAt(bytes: Uint8Array, i: number): number {
  return ((bytes[i] ?? NUL) - ZERO) & 0xff;
}

function endOfCell(block: string, start: number): number {
  let end = start;
  while (end < block.length && block.charCodeAt(end) !== NUL) end++;
  return end;
}

/** Most cells are plain numbers, and never need a string of their own. */
export class ColumnText {
  /** Where the last cell asked for begins in its block. */
  #row = 0;
  #start = 0;
  #typical?: string[];
  private readonly blocks: string[];
  readonly length: number;

  /** `blocks` hold `length` cells in all. */
  constructor(blocks: string[], length: number) {
    this.blocks = blocks;
    this.length = length;
  }

  /** Quick for rows taken in order. */
  at(row: number): string {
    const blockStart = row - (row % BLOCK_ROWS);
    const block = this.blocks[blockStart / BLOCK_ROWS];
    if (block === undefined || row < 0 || row >= this.length) return "";
    const walksOn = this.#row >= blockStart && this.#row <= row;
    let start = walksOn ? this.#start : 0;
    for (let passed = walksOn ? this.#row : blockStart; passed < row; passed++) start = endOfCell(block, start) + 1;
    this.#row = row;
    this.#start = start;
    return block.slice(start, endOfCell(block, start));
  }

  contains(pattern: RegExp): boolean {
    return this.blocks.some((block) => pattern.test(block));
  }

  /** The first row whose cell passes, or -1. */
  findRow(test: (cell: string) => boolean): number {
    for (let row = 0; row < this.length; row++) if (test(this.at(row))) return row;
    return -1;
  }

  /**
   * `read` may be skipped for a cell that it has seen, since labels and dates repeat. A Map of strings is several times
   * as slow as this small table.
   */
  toValues(read: (cell: string) => number): Float64Array {
    const values = new Float64Array(this.length);
    const seen = new Array<{ cell: string; value: number } | undefined>(SLOTS).fill(undefined);
    let row = 0;
    for (const block of this.blocks) {
      for (let start = 0, end = 0; start <= block.length; start = ++end) {
        let hash = 0;
        for (; end < block.length && block.charCodeAt(end) !== NUL; end++)
          hash = (31 * hash + block.charCodeAt(end)) & (SLOTS - 1);
        const cell = block.slice(start, end);
        let known = seen[hash];
        if (known?.cell !== cell) {
          known = { cell, value: read(cell) };
          seen[hash] = known;
        }
        values[row++] = known.value;
      }
    }
    return values;
  }

  /** A sample of the cells that are not missing. */
  get typical(): string[] {
    this.#typical ??= this.sample((cell) => !isMissingValue(cell));
    return this.#typical;
  }

  /** About `size` cells that pass, spread over the whole column. A sparse column gives all that it has. */
  sample(test: (cell: string) => boolean, size = 200): string[] {
    const stride = Math.ceil(this.length / size);
    const cells: string[] = [];
    for (let row = 0; row < this.length; row++) {
      const cell = this.at(row);
      if (!test(cell)) continue;
      cells.push(cell);
      row += stride - 1;
    }
    return cells;
  }

  /** Empty cells are NaN, and `read` gets whatever else is not a plain number. It can give up by answering undefined. */
  toNumbers(decimalMark: string, read: (cell: string) => number | undefined): Float64Array | undefined {
    const values = new Float64Array(this.length);
    for (const [index, block] of this.blocks.entries()) {
      const first = index * BLOCK_ROWS;
      for (const place of readPlainNumbers(
        block,
        decimalMark.charCodeAt(0),
        values.subarray(first, first + BLOCK_ROWS),
      )) {
        const value = read(this.at(first + place));
        if (value === undefined) return undefined;
        values[first + place] = value;
      }
    }
    return values;
  }
}
