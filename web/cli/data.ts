// Gives the engine the table that an experiment needs.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Engine } from "../engine/engine.ts";
import type { TableFile } from "../engine/types.ts";
import { isBuiltin } from "../formats/datasets/builtin.ts";
import { loadBuiltin } from "../formats/datasets/load.ts";
import {
  type Cells,
  findColumn,
  type Notice,
  noticeMissingTargets,
  readCells,
  typeColumns,
} from "../formats/table/index.ts";
import { fileOf, unpackCells } from "../formats/table/packed.ts";
import type { TrainOptions } from "./arguments.ts";
import { type Document, override } from "./document.ts";
import { concerning, readWith } from "./files.ts";
import { describeProblems, say } from "./messages.ts";

type Options = TrainOptions & { table?: unknown };
type Loaded = { document: Document; notices: (targets: string[]) => Notice[] };

/** Returns the document with its column names as the table spells them, and what the reader has to say. */
export async function loadData(engine: Engine, document: Document, options: Options, site: URL): Promise<Loaded> {
  const { experiment, problems } = engine.check(document);
  if (problems.length > 0) throw new Error(describeProblems(problems));
  const { source, target = [], inputs = [], missing, types, file } = experiment.data;
  const typing = { keep: [...target, ...inputs], missing, types };

  if (isBuiltin(source)) {
    const read = (file: string) =>
      readFile(new URL(`data/${file}`, site)).catch(() => {
        throw new Error(`The ${source} dataset is not built. Run "npm run build".`);
      });
    engine.setTable(source, await loadBuiltin(source, read, typing));
  }
  if (source !== "table") return { document, notices: () => [] };

  const { name, cells } = await readOwn(options, file);
  const { table, notices } = await concerning(options.data ?? name, () => typeColumns(cells, typing));
  const actual = file && fileOf(name, cells);
  if (actual?.digest !== file?.digest)
    say(`${name} is not the table that this experiment was made with, so the run will differ.`);
  engine.setTable(source, table);
  const names = table.columns.map(({ name }) => name);
  const respell = (given: string[]) =>
    given.length > 0 ? given.map((name) => names[findColumn(names, name)] ?? name) : undefined;
  return {
    document: override(document, "data", { target: respell(target), inputs: respell(inputs), file: actual }),
    notices: (targets) => [...cells.notices, ...notices, ...noticeMissingTargets(cells, table, targets)],
  };
}

/** The table given with --data, or else the one in the link. */
async function readOwn({ data, sheet, table }: Options, file?: TableFile): Promise<{ name: string; cells: Cells }> {
  if (data !== undefined) {
    const read = (bytes: Uint8Array) => readCells(bytes, { sheet, likelySheet: file?.sheet });
    return { name: basename(data), cells: await readWith(data, read) };
  }
  if (table !== undefined) return unpackCells(table);
  throw new Error(`This experiment is on a table of your own${file ? `, ${file.name}` : ""}. Give it with --data.`);
}
