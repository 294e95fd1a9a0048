// The targets of loop.ts: the readers of what users paste, drop and link to. Each must give a result that keeps its
// promises, or its own kind of refusal. Anything else that is thrown is a finding.
import assert from "node:assert/strict";
import { zipSync } from "fflate";
import { readEntries } from "../../web/formats/challenge/entries.ts";
import { readAttributes } from "../../web/formats/embed/attributes.ts";
import { ATTRIBUTES } from "../../web/formats/embed/messages.ts";
import { readPresentation } from "../../web/formats/embed/presentation.ts";
import { excessIn, isRecord } from "../../web/formats/json.ts";
import { decodeLink, encodeLink, isLink } from "../../web/formats/link/link.ts";
import { parseJsonPrefix } from "../../web/formats/link/link-json.ts";
import { translateLink } from "../../web/formats/link/tensorflow-link.ts";
import { readSafetensors } from "../../web/formats/saved/safetensors.ts";
import { isSaved, readSaved } from "../../web/formats/saved/saved.ts";
import { readTable, typeColumns } from "../../web/formats/table/index.ts";
import { unpackCells } from "../../web/formats/table/packed.ts";
import { readLesson } from "../../web/lessons/format/format.ts";
import { parseMaths, spansOf } from "../../web/lessons/format/text.ts";
import { expectSoundTable, unlessRefused } from "../web/refusals.ts";
import { workbook } from "../web/workbook.ts";

/** The input's text, in the parts that zero bytes divide it into. */
const partsOf = (bytes) => bytes.toString().split("\0");

/** As much as is whole, unless it is past the limits that come before any parsing. */
const jsonIn = (bytes) => (excessIn(bytes.toString()) ? undefined : parseJsonPrefix(bytes.toString()).value);

function expectPresentable(view = {}) {
  const { presentation } = readPresentation(view);
  assert.deepEqual(readPresentation(presentation), { presentation, problems: [] });
}

export const link = (bytes) => {
  isLink(bytes.toString());
  assert(isRecord(decodeLink(bytes.toString()).document));
};

/** The JSON inside a link, which no change to the link itself would get past its checks. */
export const linked = (bytes) => {
  const value = jsonIn(bytes);
  if (!isRecord(value?.experiment)) return;
  const { view, table, problems } = decodeLink(encodeLink(value));
  assert.deepEqual(problems, []);
  expectPresentable(view);
  return unlessRefused(() => expectSoundTable(typeColumns(unpackCells(table).cells).table));
};

export const tensorflow = (bytes) => expectPresentable(translateLink(bytes.toString()).view);

export const attributes = (bytes) => {
  const given = partsOf(bytes).map((text, index) => [ATTRIBUTES[index], text || undefined]);
  expectPresentable(readAttributes(Object.fromEntries(given)).overrides.view);
};

export const entries = (bytes) =>
  unlessRefused(() => assert(readEntries(bytes.toString()).some((entry) => entry.link)));

/** As they are, and with the header's length made to match its text. */
export const safetensors = async (bytes) => {
  const mended = Buffer.from(bytes);
  if (bytes.length > 8) mended.writeBigUInt64LE(BigInt(Math.max(0, bytes.lastIndexOf("}") - 7)));
  for (const file of [bytes, mended]) {
    for (const { shape, values } of (await unlessRefused(() => readSafetensors(file))) ?? []) {
      assert.equal(values.length, shape.includes(0) ? 0 : shape.reduce((count, size) => count * size, 1));
    }
  }
};

/** As a zip file, or as the files in one. */
export const saved = (bytes) => {
  const [manifest, weights = "", table] = partsOf(bytes).map((text) => Buffer.from(text));
  const files = {
    "experiment.json": manifest,
    "weights.safetensors": Buffer.from(weights),
    ...(table && { "table.json": table }),
  };
  const zip = isSaved(bytes) ? bytes : zipSync(files, { level: 0, mtime: "2020-01-01" });
  return unlessRefused(() => {
    const read = readSaved(zip);
    assert(isRecord(read.experiment) && read.step >= 0);
    if (read.table !== undefined) unpackCells(read.table);
  });
};

export const lesson = async (bytes) => {
  const { lesson, problems } = await readLesson(jsonIn(bytes));
  assert.equal(lesson === undefined, problems.length > 0);
};

/** A lesson with a longer text is refused. */
export const prose = (bytes) => {
  for (const { text } of spansOf(bytes.toString().slice(0, 600))) parseMaths(text);
};

export const table = (bytes) => unlessRefused(async () => expectSoundTable((await readTable(bytes)).table));

/** The XML of a workbook's sheet, and that of its list of sheets. */
export const sheet = (bytes) => {
  const [cells, index] = partsOf(bytes);
  const replaced = (xml) => (xml.startsWith("<worksheet") ? cells : (xml.startsWith("<workbook") && index) || xml);
  return table(workbook({ a: [], b: [] }, replaced));
};

/** One column, a cell to a line, read as numbers, as dates and as whatever it seems to be. */
export const column = async (bytes) => {
  const packed = { name: "", columns: [{ name: "x", cells: bytes.toString().split("\n") }] };
  for (const types of [[], [{ name: "x", type: "numeric" }], [{ name: "x", type: "date" }]]) {
    await unlessRefused(() => expectSoundTable(typeColumns(unpackCells(packed).cells, { types }).table));
  }
};
