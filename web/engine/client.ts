import { startThread } from "./threads/thread.ts";
import type { Connection } from "./trainer/protocol.ts";

/**
 * Nothing can interrupt a call on the page's own thread, so there an experiment is refused if one pass over its rows
 * takes more multiplications than this: a few seconds' worth, and room for 400,000 parameters on Digits.
 */
const MOST_WORK_HERE = 3e10;

/** Starts a trainer in a worker of its own, or failing that on this thread. */
export function connectWorker(onFailure?: (error: Error) => void): Connection {
  const { send, close } = startThread(
    () => new Worker(new URL("./trainer/worker.ts", import.meta.url), { type: "module" }),
    async () => (await import("./trainer/trainer.ts")).trainerService(MOST_WORK_HERE),
    onFailure,
  );
  return { call: (name, ...parameters) => send(name, ...parameters) as never, close };
}
