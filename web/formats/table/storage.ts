// The user's tables in the browser's storage. Where that is blocked or full, nothing is kept and nothing throws.
import { del, get, set, update } from "idb-keyval";
import type { TableFile } from "../../engine/types.ts";
import type { Cells } from "./cells.ts";

/** A workbook is kept whole, so that another of its sheets can be chosen later. */
export type Kept = { file: TableFile; cells: Cells; workbook?: Blob };

const MOST_KEPT = 10;
/** The version is in the keys. A new layout of `Kept` or `Cells` takes new keys, and must go on reading these. */
const LIST_KEY = "mlp-playground/v1/tables";
const keyOf = (digest: string) => `${LIST_KEY}/${digest}`;

async function attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}

/** The latest first. */
export async function listKept(): Promise<TableFile[]> {
  return (await attempt(() => get<TableFile[]>(LIST_KEY))) ?? [];
}

export function fetchKept(digest: string): Promise<Kept | undefined> {
  return attempt(() => get<Kept>(keyOf(digest)));
}

/** Answers whether it worked. Past the limit, the oldest table that no tab is using makes way. */
export async function keep(table: Kept): Promise<boolean> {
  const { digest } = table.file;
  const done = await attempt(async () => {
    await set(keyOf(digest), table);
    await update<TableFile[]>(LIST_KEY, (files = []) => [table.file, ...without(files, digest)]);
    const { held = [] } = (await attempt(() => navigator.locks.query())) ?? {};
    for (const old of (await listKept()).slice(MOST_KEPT)) {
      if (!held.some(({ name }) => name === keyOf(old.digest))) await discard(old.digest);
    }
    return true;
  });
  return done === true;
}

let release: (() => void) | undefined;

/** Tells other tabs which table this one is using. The browser withdraws that when the tab closes. */
export function markInUse(digest: string): void {
  release?.();
  const inUse = new Promise<void>((resolve) => (release = resolve));
  void attempt(() => navigator.locks.request(keyOf(digest), { mode: "shared" }, () => inUse));
}

export async function discard(digest: string): Promise<void> {
  await attempt(async () => {
    await del(keyOf(digest));
    await update<TableFile[]>(LIST_KEY, (files = []) => without(files, digest));
  });
}

function without(files: TableFile[], digest: string): TableFile[] {
  return files.filter((file) => file.digest !== digest);
}
