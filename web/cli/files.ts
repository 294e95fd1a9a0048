// Reading and writing the user's files, with errors that name the file.
import { constants, createReadStream, existsSync } from "node:fs";
import { access, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { checkFileSize, limits } from "../formats/table/index.ts";

const START_BYTES = 256;

/** Runs `work`, and puts the file's name before any error. */
export async function concerning<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    const systemMessage = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
    throw new Error(`${path || '""'}: ${systemMessage ? `${systemMessage}.` : message}`);
  }
}

/** `what` is what the file should be, such as "a list of links". */
export type Limit = { what: string; bytes: number };

/** `limitFor` may set a lower limit than a table's, going by the file's first bytes. */
export function readWith<T>(
  path: string,
  parse: (bytes: Uint8Array) => T | Promise<T>,
  limitFor?: (start: Uint8Array) => Limit | undefined,
): Promise<T> {
  return concerning(path, async () => {
    const file = await stat(path);
    if (file.isDirectory()) throw new Error("This is a folder, not a file.");
    checkFileSize(file.size);
    if (file.isFile()) checkSize(file.size, limitFor?.(await buffer(createReadStream(path, { end: START_BYTES }))));
    // A pipe has no size, so it is read no further than the limit.
    const bytes = await (file.isFile() ? readFile(path) : buffer(createReadStream(path, { end: limits.bytes })));
    if (bytes.length > limits.bytes) throw new Error(`It is over the limit of ${limits.bytes / 1e6} MB.`);
    checkSize(bytes.length, limitFor?.(bytes));
    return parse(bytes);
  });
}

function checkSize(size: number, limit: Limit | undefined): void {
  if (!limit || size <= limit.bytes) return;
  throw new Error(`It is ${Math.ceil(size / 1e6)} MB, and the limit for ${limit.what} is ${limit.bytes / 1e6} MB.`);
}

/** Refuses now, rather than after training, a path that cannot be written or is one of `inputs`. */
export function checkWritable(path: string, inputs: (string | undefined)[]): Promise<void> {
  return concerning(path, async () => {
    if (path === "" || path.endsWith("/")) throw new Error("--save needs the name of a file.");
    await access(dirname(path), constants.W_OK);
    if (!(await stat(dirname(path))).isDirectory()) throw new Error("Its folder is a file.");
    if (!existsSync(path)) return;
    if (!(await stat(path)).isFile()) throw new Error("This is not an ordinary file.");
    await access(path, constants.W_OK);
    for (const input of inputs) {
      const isInput = input !== undefined && existsSync(input) && (await realpath(input)) === (await realpath(path));
      if (isInput) throw new Error("Saving here would overwrite an experiment or its data.");
    }
  });
}

/** Writes beside the file and then renames, so that a failure leaves the old file whole. */
export function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  return concerning(path, async () => {
    const exists = existsSync(path);
    const destination = exists ? await realpath(path) : path;
    const temporary = `${destination}.${process.pid}.part`;
    try {
      await writeFile(temporary, bytes, { flush: true, mode: exists ? (await stat(path)).mode : undefined });
      await rename(temporary, destination);
    } finally {
      await rm(temporary, { force: true });
    }
  });
}
