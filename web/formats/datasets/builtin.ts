// The real datasets. scripts/datasets.ts writes their files, gzipped, into the site's data/ folder.
import type { Table } from "../../engine/types.ts";
import { FormatError } from "../error.ts";
import type { Cells, TypingOptions } from "../table/index.ts";

export const credits = {
  penguins: "Palmer penguins: Kristen Gorman and Palmer Station LTER (CC0).",
  iris: "Iris: measured by Edgar Anderson, published by Ronald Fisher in 1936.",
  cars: "Cars: the 1983 ASA Data Exposition.",
  diamonds: "Diamonds: from the ggplot2 package.",
  mnist: "MNIST: Yann LeCun, Corinna Cortes and Christopher Burges (CC BY-SA 3.0).",
};

export type BuiltinSource = keyof typeof credits;
export type ReadFile = (file: string) => Promise<Uint8Array>;

export function isBuiltin(source: string): source is BuiltinSource {
  return Object.hasOwn(credits, source);
}

/** Not ".gz": some hosts would unpack such a file on its way and others would not. */
export function packedName(file: string): string {
  return `${file}.bin`;
}

/** The files in the site's data/ folder that a dataset needs. */
export function filesOf(source: BuiltinSource): string[] {
  const idx = (split: string) => [`${split}-images-idx3-ubyte`, `${split}-labels-idx1-ubyte`];
  return (source === "mnist" ? ["train", "t10k"].flatMap(idx) : [`${source}.csv`]).map(packedName);
}

/** `read` is given the name of a file in the site's data/ folder. `typing` has the experiment's overrides. */
export async function loadBuiltin(source: BuiltinSource, read: ReadFile, typing?: TypingOptions): Promise<Table> {
  if (source === "mnist") return loadMnist(unpacking(read));
  const [{ typeColumns }, cells] = await Promise.all([import("../table/index.ts"), readBuiltinCells(source, read)]);
  return typeColumns(cells, typing).table;
}

export async function readBuiltinCells(source: BuiltinSource, read: ReadFile): Promise<Cells> {
  const [{ readCells }, csv] = await Promise.all([import("../table/index.ts"), unpacking(read)(`${source}.csv`)]);
  return readCells(csv);
}

/** The platform's gunzip checks the CRC, so a damaged file is never taken for other data. */
function unpacking(read: ReadFile): ReadFile {
  return async (file) => {
    // WebKit cannot stream a Blob in a page that was opened from disk.
    const packed = new Response((await read(packedName(file))) as Uint8Array<ArrayBuffer>).body;
    const unpacked = new Response(packed?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    return new Uint8Array(
      await unpacked.catch((error) => {
        if (error instanceof RangeError) throw error;
        throw new FormatError(`The dataset file ${packedName(file)} is missing or damaged. Try again.`);
      }),
    );
  };
}

/** The 60,000 training digits, then the 10,000 official test digits. An idx file is a fixed header and plain bytes. */
async function loadMnist(unpack: ReadFile): Promise<Table> {
  const imagesHeader = 16;
  const labelsHeader = 8;
  const body = async (file: string, header: number) => (await unpack(file)).subarray(header);
  const [trainPixels, testPixels, trainDigits, testDigits] = await Promise.all([
    body("train-images-idx3-ubyte", imagesHeader),
    body("t10k-images-idx3-ubyte", imagesHeader),
    body("train-labels-idx1-ubyte", labelsHeader),
    body("t10k-labels-idx1-ubyte", labelsHeader),
  ]);
  const values = new Float64Array(concatenate(trainDigits, testDigits));
  return {
    columns: [{ name: "digit", type: "categorical", values, labels: [..."0123456789"] }],
    images: { side: 28, pixels: concatenate(trainPixels, testPixels), heldOut: testDigits.length },
  };
}

function concatenate(first: Uint8Array, second: Uint8Array): Uint8Array {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
