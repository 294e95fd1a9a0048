// Real datasets and the user's tables. Their reader is loaded when the first is needed, and runs in a worker.
import { catalogue, type Experiment, type Source, type Table } from "../../engine/types.ts";
import type { Report, Typing } from "../../formats/table/shelf.ts";
import type { RemoteShelf } from "./shelf.ts";

/** The name of the popover that shows a table's columns and rows. */
export const DATA_VIEW = "Columns and rows";

let shelf: Promise<RemoteShelf> | undefined;

/** One for the whole page. */
export function tableShelf(): Promise<RemoteShelf> {
  shelf ??= import("./shelf.ts").then(({ connectShelf }) => connectShelf(() => (shelf = undefined)));
  return shelf;
}

export function needsTable(source: Source): boolean {
  return source === "table" || catalogue.datasets.some(({ id, group }) => id === source && group === "real");
}

/** What an experiment says about which table to read, and how. */
export function typingOf({ target = [], inputs = [], missing, types, file }: Experiment["data"]): Typing {
  // Typings are compared as text, and the engine writes a file's keys in another order than the reader does.
  return { keep: [...target, ...inputs], missing, types, file: file && { name: file.name, digest: file.digest } };
}

export async function loadTable(source: Source, typing: Typing, report?: Report): Promise<Table> {
  return (await tableShelf()).table(source, typing, report);
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Who made a real dataset, as a sentence. */
export async function loadCredit(source: Source): Promise<string | undefined> {
  if (!needsTable(source)) return undefined;
  const { isBuiltin, credits } = await import("../../formats/datasets/builtin.ts");
  return isBuiltin(source) ? credits[source] : undefined;
}
