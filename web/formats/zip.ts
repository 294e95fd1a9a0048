// Reads zip files one entry at a time, so that a size can be judged before anything is unpacked. Damage throws.
import { Unzip, UnzipInflate, unzipSync } from "fflate";

const MOST_ZIP_ENTRIES = 10_000;
/** Deflate expands at most 1,032-fold, so a slice unpacks to 17 MB at worst. */
const SLICE = 16_384;

/** The unpacked size that each entry claims, by name. */
export function listZip(zip: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  let entries = 0;
  unzipSync(zip, {
    filter({ name, originalSize }) {
      if (++entries > MOST_ZIP_ENTRIES) throw new Error("The zip has too many entries.");
      sizes.set(name, originalSize);
      return false;
    },
  });
  return sizes;
}

/** The first `size` bytes of an entry. It stops there, where unzipSync would go on inflating all that follows. */
export function unpackEntry(zip: Uint8Array, name: string, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Unzip((entry) => {
    if (entry.name !== name) return;
    entry.ondata = (error, chunk) => {
      if (error) throw error;
      const wanted = chunk.subarray(0, size - filled);
      bytes.set(wanted, filled);
      filled += wanted.length;
    };
    entry.start();
  });
  stream.register(UnzipInflate);
  for (let at = 0; at < zip.length && filled < size; at += SLICE) {
    stream.push(zip.subarray(at, at + SLICE), at + SLICE >= zip.length);
  }
  if (filled < size) throw new Error(`${name} is cut off.`);
  return bytes;
}
