// A real dataset's files become a table.
import type { Table } from "../../engine/types.ts";
import { FormatError } from "../error.ts";
import { type Cells, readCells, type TypingOptions, typeColumns } from "../table/index.ts";
import { type BuiltinSource, packedName } from "./builtin.ts";

/** Is given the name of a file in the site's data/ folder. */
export type ReadFile = (file: string) => Promise<Uint8Array>;

/** `typing` has the experiment's overrides. */
export async function loadBuiltin(source: BuiltinSource, read: ReadFile, typing?: TypingOptions): Promise<Table> {
  if (source === "mnist") return loadMnist(unpacking(read));
  return typeColumns(await readBuiltinCells(source, read), typing).table;
}

export async function readBuiltinCells(source: BuiltinSource, read: ReadFile): Promise<Cells> {
  return readCells(await unpacking(read)(`${source}.csv`));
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
