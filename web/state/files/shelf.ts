// The page's end of the table shelf, which works on a thread of its own.
import { proxy } from "comlink";
import { startThread } from "../../engine/threads/thread.ts";
import type { Shelf } from "../../formats/table/shelf.ts";

export type RemoteShelf = Pick<Shelf, keyof Shelf>;

/** After `onFailure` is called, every call rejects. */
export function connectShelf(onFailure: () => void): RemoteShelf {
  const { send } = startThread(
    () => new Worker(new URL("./shelf-worker.ts", import.meta.url), { type: "module" }),
    async () => (await import("../../formats/table/service.ts")).shelfService(),
    onFailure,
  );
  const folder = new URL("data/", document.baseURI).href;
  const method =
    (name: string) =>
    (...parameters: unknown[]) =>
      send(folder, name, ...parameters.map((it) => (typeof it === "function" ? proxy(it) : it)));
  // With a `then`, the shelf would be taken for a promise.
  return new Proxy({} as RemoteShelf, { get: (_, name: string) => (name === "then" ? undefined : method(name)) });
}
