// Reading and writing the user's files, with errors that name the file.
import { constants, createReadStream, existsSync } from "node:fs";
import { access, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { ensureString } from "ensure-string";
import { checkFileSize, limits } from "../formats/table/index.ts";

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

export function readWith<T>(path: string, parse: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
  return concerning(path, async () => {
    const file = await stat(path);
    if (file.isDirectory()) throw new Error("This is a folder, not a file.");
    checkFileSize(file.size);
    // A pipe has no size, so it is read no further than the limit.
    const bytes = await (file.isFile() ? readFile(path) : buffer(createReadStream(path, { end: limits.bytes })));
    if (bytes.length > limits.bytes) throw new Error(`It is over the limit of ${limits.bytes / 1e6} MB.`);
    return parse(bytes);
  });
}

/** `what` is what the text should be, such as "a list of links". */
export function textOf(bytes: Uint8Array, what: string, mostBytes: number): string {
  if (bytes.length <= mostBytes) return ensureString(bytes);
  throw new Error(`It is ${Math.ceil(bytes.length / 1e6)} MB, and the limit for ${what} is ${mostBytes / 1e6} MB.`);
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
