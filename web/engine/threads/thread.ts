// A function that runs in a worker, or on the page's own thread where a host forbids workers.
import { expose, releaseProxy, wrap } from "comlink";
import { explained, fault, NOT_DOWNLOADED, WORKER_GONE } from "./failure.ts";
import { makeToken, type Token, watchToken } from "./liveness.ts";

// biome-ignore lint/suspicious/noExplicitAny: each service names its own parameters
export type Service = ((...parameters: any[]) => unknown) & { stop?(): unknown };

/** Calls run in order. After a failure, or once it is closed, they reject. */
export type Thread = { send(...parameters: unknown[]): Promise<unknown>; close(): void };

type Call = { parameters: unknown[]; resolve(answer: unknown): void; reject(error: unknown): void };

/** A worker's script is small, so one that has not greeted by now has stalled on its way. */
const GREETING_MS = 30_000;

/**
 * A sandboxed frame has an opaque origin, to which even its own worker's address is foreign. So has the one-file copy
 * on disk, but its workers are blobs.
 */
export const workersAllowed = () => globalThis.origin !== "null" || location.protocol === "file:";

/** The whole of a worker's script. Its first message, the greeting, is its token. */
export function serve(service: Service): void {
  const greeted = makeToken().then((token) => postMessage(token));
  // A message that could not be unpacked is a call that would never be answered.
  addEventListener("messageerror", () => reportError(new RangeError("out of memory")));
  expose((...parameters: unknown[]) => greeted.then(() => service(...parameters)).catch(rethrow));
}

function rethrow(thrown: unknown): never {
  throw explained(thrown);
}

/** `spawn` starts a worker that serves a service. `load` makes that service here, if the worker does not start. */
export function startThread(
  spawn: () => Worker,
  load: () => Promise<Service>,
  onFailure?: (error: Error) => void,
): Thread {
  const waiting = new Set<Call>();
  let oldest: Call | undefined;
  let failure: Error | undefined;
  let link: { send(...parameters: unknown[]): Promise<unknown>; end(): void };

  /** Whether some call has waited since this was last asked. */
  function isAwaited(): boolean {
    const before = oldest;
    [oldest] = waiting;
    return oldest !== undefined && oldest === before;
  }

  function fail(error: Error): void {
    if (failure) return;
    failure = explained(error);
    link.end();
    for (const { reject } of waiting) reject(failure);
    onFailure?.(failure);
  }

  function pass(call: Call): void {
    link
      .send(...call.parameters)
      .catch(rethrow)
      .then(call.resolve, call.reject)
      .finally(() => waiting.delete(call));
  }

  /** Through a channel, values are copied and the page is drawn between calls, as with a worker. */
  function runHere(): void {
    const { port1, port2 } = new MessageChannel();
    const service = load();
    service.then((it) => expose(it, port1), fail);
    const send = wrap<Service>(port2);
    link = {
      send,
      end() {
        send[releaseProxy]();
        port2.close();
        service.then((it) => it.stop?.()).catch(() => undefined);
      },
    };
    waiting.forEach(pass);
  }

  function runInWorker(): void {
    const worker = spawn();
    const overdue = setTimeout(() => fail(new Error(NOT_DOWNLOADED)), GREETING_MS);
    const ended = new AbortController();
    let greeted = false;
    const greet = ({ data }: MessageEvent<Token>) => {
      greeted = true;
      clearTimeout(overdue);
      void watchToken(data, isAwaited, ended.signal, () => fail(new Error(WORKER_GONE)));
    };
    worker.addEventListener("message", greet, { once: true });
    worker.addEventListener("messageerror", () => fail(new RangeError("out of memory")));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      if (greeted || failure) return fail(fault(event.message));
      link.end();
      runHere();
    });
    const send = wrap<Service>(worker);
    link = {
      send,
      end() {
        // Comlink holds on to a worker until its proxy is collected, and the worker's listeners hold on to the proxy.
        send[releaseProxy]();
        clearTimeout(overdue);
        ended.abort();
        worker.terminate();
      },
    };
  }

  try {
    (workersAllowed() ? runInWorker : runHere)();
  } catch {
    runHere();
  }

  return {
    send: (...parameters) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        const call = { parameters, resolve, reject };
        waiting.add(call);
        pass(call);
      }),
    close: () => fail(new Error("The work was cancelled.")),
  };
}
