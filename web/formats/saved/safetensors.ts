// Safetensors: an 8-byte little-endian header length, a JSON header, then the tensors' little-endian bytes, row-major
// and without gaps. The specification is the README of github.com/huggingface/safetensors.
import type { Tensor } from "../../engine/types.ts";
import { FormatError } from "../error.ts";
import { excessIn } from "../json.ts";
import { quote } from "../table/notices.ts";

type Entry = { dtype: string; shape: number[]; data_offsets: [number, number] };
type NumberType = { bytes: number; read: (view: DataView, offset: number) => number };

const LENGTH_BYTES = 8;
/** The reference implementation's limit. */
const MOST_HEADER_BYTES = 100_000_000;
/** As float32. The largest network has 80 MB of parameters, and batch norm's statistics can add two fifths. */
export const MOST_WEIGHT_BYTES = 128_000_000;

const FLOAT_TYPES = new Map<string, NumberType>([
  ["F32", { bytes: 4, read: (view, offset) => view.getFloat32(offset, true) }],
  ["F64", { bytes: 8, read: (view, offset) => view.getFloat64(offset, true) }],
  ["F16", float16(10)],
  ["BF16", float16(7)],
]);

export function writeSafetensors(tensors: Tensor[], metadata: Record<string, string> = {}): Uint8Array<ArrayBuffer> {
  let size = 0;
  const entries = tensors.map(({ name, shape, values }): [string, Entry] => {
    const begin = size;
    size += values.byteLength;
    return [name, { dtype: "F32", shape, data_offsets: [begin, size] }];
  });
  const json = JSON.stringify({ __metadata__: { format: "pt", ...metadata }, ...Object.fromEntries(entries) });
  const header = new TextEncoder().encode(json);
  const headerBytes = Math.ceil(header.length / 8) * 8; // padded with spaces, so that the numbers are aligned

  let offset = LENGTH_BYTES + headerBytes;
  const bytes = new Uint8Array(offset + size);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(headerBytes), true);
  bytes.fill(0x20, LENGTH_BYTES, offset).set(header, LENGTH_BYTES);
  for (const { values } of tensors) {
    bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), offset);
    offset += values.byteLength;
  }
  return bytes;
}

/** Every tensor as float32, in stored order, but for PyTorch's batch counters: no formula here reads them. */
export function readSafetensors(bytes: Uint8Array): Tensor[] {
  const { header, data } = splitFile(bytes);
  const entries = Object.entries(header)
    .filter(([name]) => name !== "__metadata__")
    .map(([name, entry]) => ({ name, ...checkEntry(name, entry) }))
    .sort((a, b) => a.data_offsets[0] - b.data_offsets[0] || a.data_offsets[1] - b.data_offsets[1]);

  let covered = 0;
  for (const { name, data_offsets } of entries) {
    if (data_offsets[0] !== covered) throw damaged(`tensor ${quote(name)} does not start where the one before it ends`);
    covered = data_offsets[1];
  }
  if (covered > data.byteLength) throw damaged("its end is cut off");
  if (covered < data.byteLength) throw damaged("it has bytes that belong to no tensor");

  const weights = entries.filter(({ name }) => !name.endsWith(".num_batches_tracked"));
  if (weights.length === 0) throw new FormatError("The safetensors file holds no weights.");
  const bytesAsFloat32 = 4 * weights.reduce((sum, { shape }) => sum + countOf(shape), 0);
  if (bytesAsFloat32 > MOST_WEIGHT_BYTES) {
    throw new FormatError(`As float32 its weights are over the limit of ${MOST_WEIGHT_BYTES / 1e6} MB.`);
  }
  return weights.map(({ name, ...entry }) => readTensor(name, entry, data));
}

/** The file's free-form text, by key. */
export function readMetadata(bytes: Uint8Array): Record<string, string | undefined> {
  const { __metadata__: metadata } = splitFile(bytes).header as { __metadata__?: object };
  const entries = typeof metadata === "object" ? Object.entries(metadata ?? {}) : [];
  return Object.fromEntries(entries.filter(([, value]) => typeof value === "string"));
}

function splitFile(bytes: Uint8Array): { header: object; data: DataView } {
  if (bytes[LENGTH_BYTES] !== "{".charCodeAt(0)) {
    throw new FormatError(
      "This is not a safetensors file. In PyTorch, save with safetensors.torch.save_file, not torch.save.",
    );
  }
  const headerBytes = Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  const start = LENGTH_BYTES + headerBytes;
  if (headerBytes > MOST_HEADER_BYTES) throw damaged(`its header claims to be over ${MOST_HEADER_BYTES / 1e6} MB`);
  if (start > bytes.length) throw damaged("its end is cut off");
  const data = new DataView(bytes.buffer, bytes.byteOffset + start, bytes.length - start);
  const json = new TextDecoder().decode(bytes.subarray(LENGTH_BYTES, start));
  const excess = excessIn(json);
  if (excess) throw new FormatError(`The safetensors header is too large. ${excess}`);
  try {
    return { header: JSON.parse(json), data };
  } catch {
    throw damaged("its header is not JSON");
  }
}

function checkEntry(name: string, entry: Partial<Entry> | null): Entry {
  const { dtype, shape, data_offsets } = entry ?? {};
  const areSizes = (list: unknown): list is number[] =>
    Array.isArray(list) && list.every((size) => Number.isSafeInteger(size) && size >= 0);
  const hasOffsets = areSizes(data_offsets) && data_offsets.length === 2 && data_offsets[0] <= data_offsets[1];
  if (typeof dtype !== "string" || !areSizes(shape) || !hasOffsets) {
    throw damaged(`tensor ${quote(name)} lacks a valid dtype, shape or data_offsets`);
  }
  return { dtype, shape, data_offsets };
}

const countOf = (shape: number[]) => shape.reduce((product, size) => product * size, 1);

function readTensor(name: string, { dtype, shape, data_offsets: [begin, end] }: Entry, data: DataView): Tensor {
  const type = FLOAT_TYPES.get(dtype);
  if (!type) {
    throw new FormatError(`Tensor ${quote(name)} is ${dtype.slice(0, 12)}, but weights must be F32, F64, F16 or BF16.`);
  }
  const count = countOf(shape);
  if (count * type.bytes !== end - begin) {
    throw damaged(`tensor ${quote(name)} has ${end - begin} bytes, but its shape needs ${count * type.bytes}`);
  }
  if (count === 0 || shape.length > 2) {
    throw new FormatError(`Tensor ${quote(name)} is no matrix or vector, so it is not from a feedforward network.`);
  }
  const values = new Float32Array(count);
  for (let i = 0; i < count; i++) values[i] = type.read(data, begin + i * type.bytes);
  return { name, shape, values };
}

/** There are only 65,536 of them, so each is worked out once. */
function float16(fractionBits: number): NumberType {
  let all: Float32Array | undefined;
  function read(view: DataView, offset: number): number {
    all ??= new Float32Array(2 ** 16).map((_, bits) => decodeFloat16(bits, fractionBits));
    return all[view.getUint16(offset, true)] ?? 0;
  }
  return { bytes: 2, read };
}

/** A 16-bit float: a sign bit, an exponent, and `fractionBits` of fraction (10 in F16, 7 in BF16). */
function decodeFloat16(bits: number, fractionBits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const topExponent = (1 << (15 - fractionBits)) - 1;
  const bias = topExponent >> 1;
  const exponent = (bits >> fractionBits) & topExponent;
  const fraction = (bits % (1 << fractionBits)) / (1 << fractionBits);
  if (exponent === topExponent) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return exponent ? sign * (1 + fraction) * 2 ** (exponent - bias) : sign * fraction * 2 ** (1 - bias);
}

function damaged(cause: string): FormatError {
  return new FormatError(`The safetensors file is damaged: ${cause}.`);
}
