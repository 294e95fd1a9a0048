// A saved experiment: one zip file with the document, the user's table and the weights. docs/export.md gives its layout.
import { strFromU8, strToU8, zipSync } from "fflate";
import { FormatError } from "../error.ts";
import { isRecord, readJson } from "../json.ts";
import { MAX_INFLATED_BYTES } from "../link/link.ts";
import { limits } from "../table/limits.ts";
import { readZip, type ZipEntry } from "../zip.ts";
import { MOST_WEIGHT_BYTES } from "./safetensors.ts";

const FORMAT = "mlp-playground";
const VERSION = 1;
const MANIFEST = "experiment.json";
const [WEIGHTS, START, TABLE] = ["weights.safetensors", "start.safetensors", "table.json"] as const;

/** The largest table's cells, each in quotes. That is near JavaScript's longest string. */
const MOST_PACKED_TABLE_BYTES = 540_000_000;
const MOST_BYTES = {
  [MANIFEST]: MAX_INFLATED_BYTES,
  [WEIGHTS]: MOST_WEIGHT_BYTES,
  [START]: MOST_WEIGHT_BYTES,
  [TABLE]: MOST_PACKED_TABLE_BYTES,
};

/** Whoever opens one checks `experiment` and `table`, as they would a link's. */
export type Saved = {
  experiment: unknown;
  /** Where the run stood, and the checksum of `weights`. */
  step: number;
  checksum: string;
  view: Record<string, unknown>;
  /** Safetensors files. `start` is there if the run began with weights from a file. */
  weights: Uint8Array;
  start?: Uint8Array;
  /** A PackedTable, for the user's own data. */
  table?: unknown;
};

export function writeSaved({ weights, start, table, ...rest }: Saved): Uint8Array<ArrayBuffer> {
  const files = {
    [MANIFEST]: strToU8(JSON.stringify({ format: FORMAT, version: VERSION, ...rest }, null, 2)),
    [WEIGHTS]: weights,
    ...(start && { [START]: start }),
    ...(table !== undefined && { [TABLE]: strToU8(JSON.stringify(table)) }),
  };
  return zipSync(files, { level: 3 }) as Uint8Array<ArrayBuffer>;
}

/** From a file's first bytes, whatever it is called: the manifest is the first entry, and a zip names that at byte 30. */
export function isSaved(head: Uint8Array): boolean {
  return strFromU8(head.subarray(0, 2)) === "PK" && strFromU8(head.subarray(30, 30 + MANIFEST.length)) === MANIFEST;
}

export function readSaved(zip: Uint8Array): Saved {
  try {
    return readEntries(readZip(zip));
  } catch (error) {
    throw error instanceof FormatError ? error : damaged();
  }
}

const damaged = () => new FormatError("This is not a saved experiment, or it is damaged.");

/** The cheapest checks come first, and entries of other names are never unpacked. */
function readEntries(entries: Map<string, ZipEntry>): Saved {
  for (const [name, most] of Object.entries(MOST_BYTES)) {
    if ((entries.get(name)?.size ?? 0) <= most) continue;
    throw new FormatError(`Unpacked, its ${name} is over the limit of ${most / 1e6} MB.`);
  }
  const [first, weights, start, table] = [MANIFEST, WEIGHTS, START, TABLE].map((name) => entries.get(name));
  const manifest = first && readObject(first);
  if (!isRecord(manifest) || manifest.format !== FORMAT) throw damaged();
  const { version, experiment, step, checksum, view } = manifest;
  if (typeof version === "number" && version > VERSION) {
    throw new FormatError("This experiment was saved by a later version of MLP Playground. Open it with that.");
  }
  const hasStep = typeof step === "number" && Number.isSafeInteger(step) && step >= 0;
  if (version !== VERSION || !isRecord(experiment) || !hasStep || typeof checksum !== "string" || !weights) {
    throw damaged();
  }
  return {
    ...{ experiment, step, checksum, view: isRecord(view) ? view : {} },
    weights: weights.unpack(),
    start: start?.unpack(),
    table: table && readObject(table, limits.cells + 10 * limits.columns),
  };
}

function readObject(entry: ZipEntry, mostValues?: number): unknown {
  // A look at its beginning saves unpacking hundreds of megabytes of something else.
  if (!strFromU8(entry.unpack(64)).includes("{")) throw damaged();
  return readJson(strFromU8(entry.unpack()), mostValues);
}
