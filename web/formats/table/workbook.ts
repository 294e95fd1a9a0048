// One sheet of an .xlsx workbook as rows of text, so that it is laid out and typed exactly as a CSV is.
import { strFromU8, strToU8, zipSync } from "fflate";
import readSheets from "read-excel-file/universal";
import { FormatError } from "../error.ts";
import { readZip, type ZipEntry } from "../zip.ts";
import { type Cells, CellsBuilder } from "./cells.ts";
import { checkFileSize } from "./limits.ts";
import { quote } from "./notices.ts";
import { checkAddresses } from "./workbook-addresses.ts";
import { DAY_ZERO, withoutCdata, withPlainValues } from "./workbook-values.ts";
import { checkExtent, extentOf, hiddenSheets, noticesOf, withAddresses, withPlainFlags } from "./workbook-xml.ts";

const WORKBOOK = "xl/workbook.xml";
const RELATIONS = "xl/_rels/workbook.xml.rels";
const MS_IN_A_DAY = 86_400_000;
/** Of the 1900 and 1904 date systems. */
const DAYS_ZERO = [DAY_ZERO, Date.UTC(1904, 0, 1)];

/** `part` is the sheet's file in the zip. */
type Sheet = { name: string; part: string; hidden: boolean };

export async function readWorkbook(bytes: Uint8Array, wanted?: string, likely?: string): Promise<Cells> {
  try {
    const workbook = new Workbook(bytes);
    const sheets = await workbook.sheets();
    const sheet =
      wanted === undefined
        ? (sheets.find(({ name }) => name === likely) ?? mainSheet(workbook, sheets))
        : (sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase()) ?? sheets[Number(wanted) - 1]);
    const names = sheets.map(({ name }) => name);
    if (!sheet) {
      throw new FormatError(
        `There is no sheet ${quote(wanted ?? "1")}. The workbook has ${names.map(quote).join(", ")}.`,
      );
    }
    const xml = workbook.sheetXml(sheet);
    checkExtent(xml, sheet.name);
    checkAddresses(xml);
    const builder = new CellsBuilder("cells");
    for (const row of withDurationsInDays(await workbook.rows(sheet, xml))) builder.add(row.map(cellText));
    const cells = builder.finish({ sheet: sheet.name, sheets: names });
    return { ...cells, notices: [...noticesOf(xml, cells.rowNumbers), ...cells.notices] };
  } catch (error) {
    if (error instanceof FormatError) throw error;
    throw new FormatError("This file is a damaged workbook, or another kind of zip. Save it as CSV or .xlsx.");
  }
}

/** A cover or a page of notes is small beside the data. */
function mainSheet(workbook: Workbook, sheets: Sheet[]): Sheet | undefined {
  const visible = sheets.filter(({ hidden }) => !hidden);
  if (visible.length < 2) return visible[0] ?? sheets[0];
  const sizes = visible.map((sheet) => extentOf(workbook.sheetXml(sheet)).filled);
  return visible[sizes.findIndex((size) => size >= Math.max(...sizes) / 4)];
}

/** Hands the library only what it needs, unpacked. It would unpack with no limit, and lay out every sheet in full. */
class Workbook {
  readonly #parts: Map<string, ZipEntry>;
  readonly #index: Record<string, Uint8Array>;

  constructor(zip: Uint8Array) {
    this.#parts = new Map([...readZip(zip)].filter(([name]) => /\.(xml|rels)$/.test(name)));
    const unpacked = [...this.#parts.values()].reduce((sum, { size }) => sum + size, 0);
    checkFileSize(unpacked, "The unpacked workbook");
    this.#index = { [WORKBOOK]: strToU8(withPlainFlags(this.#text(WORKBOOK))), [RELATIONS]: this.#unpack(RELATIONS) };
  }

  /** Each part is stood in for by a sheet that holds its name, so the library tells which is which. Charts have none. */
  async sheets(): Promise<Sheet[]> {
    const parts = [...this.#parts.keys()];
    const standIn = (index: number) =>
      strToU8(`<worksheet><sheetData><row r="1"><c r="A1"><v>${index}</v></c></row></sheetData></worksheet>`);
    const all = await this.#read(Object.fromEntries(parts.map((part, index) => [part, standIn(index)])));
    const hidden = hiddenSheets(this.#text(WORKBOOK));
    return all.flatMap(({ sheet, data }, index) => {
      const part = parts[Number(data?.[0]?.[0])];
      return part ? [{ name: sheet, part, hidden: hidden[index] === true }] : [];
    });
  }

  sheetXml({ part }: Sheet): string {
    return withPlainValues(withAddresses(this.#text(part)));
  }

  async rows({ name, part }: Sheet, xml: string): Promise<unknown[][]> {
    const shared = [...this.#parts.keys()].filter((other) => /styles|strings/i.test(other));
    const parts = { ...Object.fromEntries(shared.map((it) => [it, strToU8(this.#text(it))])), [part]: strToU8(xml) };
    return (await this.#read(parts, [name]))[0]?.data ?? [];
  }

  #read(parts: Record<string, Uint8Array>, sheets?: string[]) {
    return readSheets(zipSync({ ...parts, ...this.#index }, { level: 0 }).buffer, { sheets } as object);
  }

  #unpack(part: string): Uint8Array {
    return this.#parts.get(part)?.unpack() ?? new Uint8Array();
  }

  #text(part: string): string {
    return withoutCdata(strFromU8(this.#unpack(part)));
  }
}

/** A duration, such as 36:00, arrives as a date just after day zero. Where one passes a day, its column is in days. */
function withDurationsInDays(rows: unknown[][]): unknown[][] {
  const longestDays = 366;
  const daysOf = (time: number) => (time - (DAYS_ZERO.findLast((zero) => zero <= time) ?? Number.NaN)) / MS_IN_A_DAY;
  for (const column of rows[0]?.keys() ?? []) {
    const dated = rows.filter((row) => row[column] instanceof Date);
    const days = dated.map((row) => daysOf(roundedTime(row[column] as Date)));
    const areDurations = days.every((day) => day < longestDays) && !days.every(Number.isInteger);
    if (!areDurations || days.every((day) => day < 1)) continue;
    for (const [index, row] of dated.entries()) row[column] = days[index];
  }
  return rows;
}

/** In milliseconds, rounded to a second. Serial numbers are inexact, so 13:08 can arrive as 13:07:59.999. */
function roundedTime(date: Date): number {
  return Math.round(date.getTime() / 1000) * 1000;
}

function cellText(value: unknown): string {
  if (!(value instanceof Date)) return String(value ?? "").replaceAll("\0", "");
  if (Number.isNaN(value.getTime())) return "";
  const [day = "", time = ""] = new Date(roundedTime(value)).toISOString().split(/[T.]/);
  if (DAYS_ZERO.includes(Date.parse(day))) return time;
  return time === "00:00:00" ? day : `${day} ${time}`;
}
