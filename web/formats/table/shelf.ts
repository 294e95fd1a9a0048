// Every table that a page has opened: read, typed and kept here, away from the page's thread. It is a plain object, so
// it runs in Node as well as in a worker.
import type { Source, Table, TableFile } from "../../engine/types.ts";
import { isBuiltin } from "../datasets/builtin.ts";
import { loadBuiltin, type ReadFile, readBuiltinCells } from "../datasets/load.ts";
import { FormatError } from "../error.ts";
import { readSaved, type Saved, writeSaved } from "../saved/saved.ts";
import { type Cells, columnText, rowCells } from "./cells.ts";
import { noticeMissingTargets, type TypingOptions, typeColumns } from "./columns.ts";
import { type Order, readDates } from "./dates.ts";
import { readCells } from "./index.ts";
import { checkFileSize } from "./limits.ts";
import type { Notice } from "./notices.ts";
import { type Writing, writingOf } from "./numbers.ts";
import { fileOf, type PackedTable, packCells, unpackCells } from "./packed.ts";
import { discard, fetchKept, type Kept, keep, listKept, markInUse } from "./storage.ts";

/** Which table, and how to read it. */
export type Typing = Omit<TypingOptions, "onProgress"> & { file?: TableFile };

/** What the reader did with a table. `reasons` has an entry for each column, which says why it is set aside. */
export type Review = { notices: Notice[]; reasons: (string | undefined)[]; sheets: string[]; stored: boolean };

/** `bytes` is the size of a download. */
export type Report = (share: number, bytes?: number) => void;

type Held = Kept & { stored: Promise<boolean> };

/** Of the tables that storage has, only the latest stay in memory too. */
const MOST_HELD = 3;
/** Storing a table takes a core from preparing it, so it waits about as long as that takes. */
const CELLS_PREPARED_A_MS = 10_000;

export class Shelf {
  readonly #builtIn = new Map<string, Promise<Cells>>();
  readonly #own = new Map<string, Held>();
  /** The digest of the table that an engine was last given. */
  #inUse?: string;
  #rehearsed = false;
  private readonly download: (report?: Report) => ReadFile;

  constructor(download: (report?: Report) => ReadFile) {
    this.download = download;
  }

  /** Reads a made-up table, so that the browser has compiled the reader by the time a real one comes. */
  async rehearse(): Promise<void> {
    if (this.#rehearsed) return;
    this.#rehearsed = true;
    const rows = Array.from({ length: 12_000 }, (_, i) =>
      [i, "abc"[i % 3], i / 8 - 99, i % 9 ? i % 7 : "", i % 77].join(),
    );
    const cells = await readCells(new TextEncoder().encode(`a,b,c,d,e\n${rows.join("\n")}`));
    fileOf("", cells);
    typeColumns(cells);
  }

  /** Reads a file, and nothing more. */
  async readOnly(blob: Blob, likelySheet?: string, report?: Report): Promise<Cells> {
    checkFileSize(blob.size);
    const bytes = await blob.arrayBuffer().catch(() => {
      throw new FormatError("The browser could not read it. Is it a folder, or has it moved?");
    });
    return readCells(new Uint8Array(bytes), { likelySheet, onProgress: report });
  }

  /** Reads a file and holds on to it. */
  async add(name: string, blob: Blob, sheet?: string, report?: Report): Promise<TableFile> {
    const cells = await this.readOnly(blob, sheet, report);
    // A copy, because a File is only a pointer to the disk.
    const workbook = cells.workbook && new Blob([await blob.arrayBuffer()]);
    return this.#hold({ file: fileOf(name, cells), cells, workbook });
  }

  async addSheet(of: TableFile, sheet: string, report?: Report): Promise<TableFile> {
    const { workbook } = await this.#find(of);
    if (!workbook) throw new FormatError("Only one sheet of this workbook is here. Open the file again.");
    return this.add(of.name, workbook, sheet, report);
  }

  /** Takes a table from a link or a saved experiment. One that is here already knows more of its file, and stays. */
  async adopt(packed: unknown): Promise<TableFile> {
    const { name, cells } = unpackCells(packed);
    const file = fileOf(name, cells);
    return (await this.has(file)) ? file : this.#hold({ file, cells });
  }

  async pack(file: TableFile): Promise<PackedTable> {
    return packCells(file.name, (await this.#find(file)).cells);
  }

  /** A saved experiment's bytes, with its table if it has one of its own. */
  async save(saved: Saved, file?: TableFile): Promise<Uint8Array<ArrayBuffer>> {
    return writeSaved({ ...saved, table: file && (await this.pack(file)) });
  }

  /** Reads a saved experiment, and keeps its table here. */
  async restore(blob: Blob): Promise<Saved> {
    checkFileSize(blob.size);
    const { table, ...saved } = readSaved(new Uint8Array(await blob.arrayBuffer()));
    if (table !== undefined) await this.adopt(table);
    return saved;
  }

  has(file: TableFile): Promise<boolean> {
    return this.#find(file).then(
      () => true,
      () => false,
    );
  }

  /** The user's tables, the latest first. */
  async list(): Promise<TableFile[]> {
    const held = [...this.#own.values()].map(({ file }) => file).reverse();
    return [...held, ...(await listKept()).filter(({ digest }) => !this.#own.has(digest))];
  }

  async forget({ digest }: TableFile): Promise<void> {
    await this.#own.get(digest)?.stored;
    this.#own.delete(digest);
    await discard(digest);
  }

  /** What the engine trains on. It is typed anew each time, so that its arrays can be moved between threads. */
  async table(source: Source, typing: Typing, report?: Report): Promise<Table> {
    if (typing.file) markInUse(typing.file.digest);
    if (source === "mnist") return loadBuiltin(source, this.download(report));
    const { table } = typeColumns(await this.#cellsOf(source, typing.file, report), { ...typing, onProgress: report });
    this.#inUse = typing.file?.digest ?? this.#inUse;
    return table;
  }

  async review(source: Source, typing: Typing, targets: string[]): Promise<Review> {
    const cells = await this.#cellsOf(source, typing.file);
    const { table, notices } = typeColumns(cells, typing);
    const own = typing.file && (await this.#find(typing.file));
    return {
      notices: [...cells.notices, ...noticeMissingTargets(cells, table, targets), ...notices],
      reasons: table.columns.map(({ reason }) => reason),
      sheets: cells.workbook?.sheets ?? [],
      stored: (await own?.stored) ?? true,
    };
  }

  /** The columns that stop a table from being typed, since they can be read in two ways. */
  async unreadableColumns(file: TableFile): Promise<string[]> {
    const { cells } = await this.#find(file);
    return cells.columns.flatMap((column) => {
      try {
        typeColumns({ ...cells, columns: [column] });
        return [];
      } catch {
        return [column.name];
      }
    });
  }

  /** How each column writes its numbers or dates. A workbook stores numbers with a point, whichever mark its owner uses. */
  async writings(source: Source, file: TableFile | undefined): Promise<(Writing & { order?: Order })[]> {
    const cells = await this.#cellsOf(source, file);
    return cells.columns.map((_, column) => {
      const texts = columnText(cells, column);
      const { unit, mark } = writingOf(texts);
      return { unit, mark: file?.sheet === undefined ? mark : undefined, order: readDates(texts)?.order };
    });
  }

  /** Some rows as they were written, and their numbers in the file. */
  async rows(source: Source, file: TableFile | undefined, rows: number[]) {
    const cells = await this.#cellsOf(source, file);
    return { numbers: rows.map((row) => cells.rowNumbers[row] ?? 0), cells: rows.map((row) => rowCells(cells, row)) };
  }

  #hold(table: Kept): TableFile {
    const { file, cells } = table;
    const wait = (cells.columns.length * cells.rowNumbers.length) / CELLS_PREPARED_A_MS;
    const stored = new Promise((resume) => setTimeout(resume, wait)).then(() => keep(table));
    this.#remember({ ...table, stored });
    return file;
  }

  #remember(table: Held): Held {
    this.#own.delete(table.file.digest);
    this.#own.set(table.file.digest, table);
    for (const [digest, old] of [...this.#own].slice(0, -MOST_HELD)) {
      void old.stored.then(
        (stored) => stored && digest !== this.#inUse && this.#own.get(digest) === old && this.#own.delete(digest),
      );
    }
    return table;
  }

  async #find(file: TableFile | undefined) {
    const digest = file?.digest ?? "";
    const kept = this.#own.has(digest) ? undefined : await fetchKept(digest);
    const table = kept ? this.#remember({ ...kept, stored: Promise.resolve(true) }) : this.#own.get(digest);
    if (!table) throw new FormatError(`${file?.name ?? "It"} is not in this browser. Open the file again.`);
    return table;
  }

  async #cellsOf(source: Source, file: TableFile | undefined, report?: Report): Promise<Cells> {
    if (!isBuiltin(source)) return (await this.#find(file)).cells;
    const cells = this.#builtIn.get(source) ?? readBuiltinCells(source, this.download(report));
    this.#builtIn.set(source, cells);
    cells.catch(() => this.#builtIn.delete(source));
    return cells;
  }
}
