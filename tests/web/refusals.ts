// What the property tests and the fuzzers ask of every reader.
import assert from "node:assert/strict";
import { FormatError } from "../../web/formats/error.ts";

/** What `read` gives, or undefined if it refuses in words fit to show. Any other error is thrown on. */
export async function unlessRefused(read) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
  }
}

/** The engine relies on these. */
export function expectSoundTable({ columns }) {
  assert(columns.length > 0 && columns[0].values.length > 0, "there are cells");
  assert.equal(new Set(columns.map(({ name }) => name)).size, columns.length, "names differ");
  for (const { type, values, labels } of columns) {
    assert.equal(values.length, columns[0].values.length);
    const isSound = type === "categorical" ? (code) => code in labels : Number.isFinite;
    assert(
      values.every((value) => Number.isNaN(value) || isSound(value)),
      "each value is missing, finite or a label",
    );
  }
}
