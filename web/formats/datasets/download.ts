// Fetches the built-in datasets' files from our own site.

import { FormatError } from "../error.ts";
import type { ReadFile } from "./load.ts";

/** A download may take any time, as long as bytes keep coming. */
const STALL_MS = 20_000;

/** Reports the progress of all the files that are read through it, taken together. */
export function downloader(folder: string, report?: (share: number, bytes: number) => void): ReadFile {
  let [received, expected] = [0, 0];
  let heardAt = 0;

  async function read(file: string, signal: AbortSignal): Promise<Uint8Array> {
    const response = await fetch(folder + file, { signal });
    if (!response.ok || !response.body) {
      throw new FormatError(`The server answered ${response.status}. Try again, or tell whoever runs this site.`);
    }
    expected += Number(response.headers.get("Content-Length"));
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        heardAt = performance.now();
        received += chunk.length;
        if (expected > 0) report?.(Math.min(1, received / expected), expected);
        next.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  }

  return async (file) => {
    const stall = new AbortController();
    heardAt = performance.now();
    const watch = setInterval(() => performance.now() - heardAt > STALL_MS && stall.abort(), 1000);
    try {
      return await read(file, stall.signal);
    } catch (error) {
      const brokeOff = stall.signal.aborted || error instanceof TypeError;
      throw brokeOff ? new FormatError("The download broke off. Check the connection, then try again.") : error;
    } finally {
      clearInterval(watch);
    }
  };
}
