// Reads a zip's directory, and unpacks an entry no further than it claims: fflate's unzipSync goes on inflating one
// that lies, and its streaming reader has to guess where entries end. The offsets are those of PKWARE's APPNOTE.TXT.
import { Inflate, strFromU8, ZipPassThrough } from "fflate";

/** `size` is what the entry claims to unpack to. `unpack` gives that many bytes, or only the first `length`. */
export type ZipEntry = { size: number; unpack(length?: number): Uint8Array };

const MOST_ZIP_ENTRIES = 10_000;
const SIGNATURES = { entry: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
const [STORED, DEFLATED] = [0, 8];
/** Deflate expands at most 1,032-fold, so a slice unpacks to 17 MB at worst. */
const SLICE = 16_384;

/** The entries by name. Damage throws here or in `unpack`, with no message fit for a user. */
export function readZip(zip: Uint8Array): Map<string, ZipEntry> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number) => view.getUint16(at, true);
  const u32 = (at: number) => view.getUint32(at, true);
  const u64 = (at: number) => Number(view.getBigUint64(at, true));

  // The end record is last, but for a comment of up to 64 KB.
  let end = zip.length - 22;
  while (u32(end) !== SIGNATURES.end) if (zip.length - --end > 2 ** 17) throw new Error("No directory.");
  const end64 = u32(end - 20) === SIGNATURES.zip64Locator ? u64(end - 12) : undefined;
  const count = end64 === undefined ? u16(end + 10) : u64(end64 + 32);
  if (count > MOST_ZIP_ENTRIES) throw new Error("Too many entries.");

  const entries = new Map<string, ZipEntry>();
  let at = end64 === undefined ? u32(end + 16) : u64(end64 + 48);
  for (let index = 0; index < count; index++) {
    if (u32(at) !== SIGNATURES.entry) throw new Error("A broken directory.");
    const extras = at + 46 + u16(at + 28);
    // A number that is all ones stands in the zip64 extra field, which has the id 1.
    let wide = extras;
    while (wide < extras + u16(at + 30) && u16(wide) !== 1) wide += 4 + u16(wide + 2);
    let widened = 0;
    const [size = 0, packedSize = 0, header = 0] = [24, 20, 42].map((field) =>
      u32(at + field) === 0xffffffff ? u64(wide + 4 + 8 * widened++) : u32(at + field),
    );
    const [method, crc] = [u16(at + 10), u32(at + 16)];
    const name = strFromU8(zip.subarray(at + 46, extras));
    // No checksum covers a name, but the entry's own header repeats it.
    if (name !== strFromU8(zip.subarray(header + 30, header + 30 + u16(header + 26))))
      throw new Error("A broken name.");
    function unpack(length = size): Uint8Array {
      const start = header + 30 + u16(header + 26) + u16(header + 28);
      const bytes = unpackBytes(zip.subarray(start, start + packedSize), method, Math.min(length, size));
      if (length >= size && crcOf(bytes) !== crc) throw new Error("Changed.");
      return bytes;
    }
    entries.set(name, { size, unpack });
    at = extras + u16(at + 30) + u16(at + 32);
  }
  if (u32(at) === SIGNATURES.entry) throw new Error("More entries than are counted.");
  return entries;
}

/** fflate computes a CRC-32 only for what it writes. */
function crcOf(bytes: Uint8Array): number {
  const entry = new ZipPassThrough("");
  entry.ondata = () => {};
  entry.push(bytes, true);
  return entry.crc >>> 0;
}

function unpackBytes(packed: Uint8Array, method: number, length: number): Uint8Array {
  if (method === STORED && packed.length >= length) return packed.subarray(0, length);
  if (method !== DEFLATED) throw new Error("Not deflated.");
  const bytes = new Uint8Array(length);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    const wanted = chunk.subarray(0, length - filled);
    bytes.set(wanted, filled);
    filled += wanted.length;
  });
  for (let at = 0; at < packed.length && filled < length; at += SLICE) {
    stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
  if (filled < length) throw new Error("Cut off.");
  return bytes;
}
