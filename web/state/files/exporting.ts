// The files that a run can become. Each function answers undefined if the run has been replaced meanwhile.

import { startThread } from "../../engine/threads/thread.ts";
import type { Run } from "../../engine/trainer/protocol.ts";
import { catalogue } from "../../engine/types.ts";
import { onnxFile } from "../../formats/export/onnx.ts";
import type { Precedent } from "../../formats/export/precedent.ts";
import type { Style } from "../../formats/export/python.ts";
import { type Model, modelOf, weightsFile } from "../../formats/export/recipe.ts";
import type { Jobs } from "../../formats/export/service.ts";
import type { Cells } from "../../formats/table/index.ts";
import type { Session } from "../session/session.ts";
import { needsTable, tableShelf } from "./tables.ts";

/** Runs one job in a worker that lasts just as long. */
function aside<Name extends keyof Jobs>(name: Name, ...parameters: Parameters<Jobs[Name]>) {
  const thread = startThread(
    () => new Worker(new URL("./export-worker.ts", import.meta.url), { type: "module" }),
    async () => (await import("../../formats/export/service.ts")).exportService,
  );
  return thread.send(name, parameters).finally(thread.close) as Promise<ReturnType<Jobs[Name]>>;
}

/** "penguins", for the user's "penguins.csv" as for our own. */
export function stemOf({ experiment: { data } }: Run): string {
  return withoutExtension(data.file?.name ?? data.source);
}

const withoutExtension = (name: string) => name.replace(/(?<=.)\.\w+$/, "");

export async function modelIn(session: Session, run: Run): Promise<Model | undefined> {
  const preparation = await session.call("preparation", run.id);
  return preparation && modelOf(run, preparation, catalogue.activations);
}

export async function exportWeights(session: Session, run: Run, format: "safetensors" | "onnx") {
  const [model, moment] = await Promise.all([modelIn(session, run), session.call("moment", run.id)]);
  const write = format === "onnx" ? onnxFile : weightsFile;
  return model && moment && new File([write(model, moment.weights)], `${stemOf(run)}.${format}`);
}

export async function exportPython(session: Session, run: Run, style: Style) {
  const [model, belongings] = await Promise.all([modelIn(session, run), session.call("belongings", run.id)]);
  if (!model || !belongings) return undefined;
  return new File(
    [await aside("pythonZip", model, style, belongings)],
    `${stemOf(run)}-${style === "numpy" ? "numpy" : "pytorch"}.zip`,
  );
}

export async function exportHistory(session: Session, run: Run) {
  const { historyCsv } = await import("../../formats/export/csv.ts");
  const history = session.frame.peek()?.history;
  return history && new File([historyCsv(history, run.description.stepsPerEpoch)], `${stemOf(run)}-history.csv`);
}

/** How each column of the run's table is written, and its range. */
export async function precedentsOf(session: Session, run: Run): Promise<Precedent[] | undefined> {
  const { source, file } = run.experiment.data;
  const writings = needsTable(source) ? await (await tableShelf()).writings(source, file) : [];
  const profiles = await session.call("profileColumns");
  return profiles?.map(({ low, high }, column) => ({ unit: "", ...writings[column], low, high }));
}

/** Reads a file's cells as the run's table was read, and predicts each of its rows with the present weights. */
export async function predictFile(session: Session, run: Run, name: string, cells: Cells) {
  const preparation = await session.call("preparation", run.id);
  const precedents = await precedentsOf(session, run);
  if (!preparation || !precedents) return undefined;
  const { missing } = run.experiment.data;
  const { columns, notices } = await aside("readNewRows", cells, preparation, precedents, missing);
  const [predictions, moment] = await Promise.all([session.call("predict", run.id, columns), session.call("snapshot")]);
  if (!predictions || !moment) return undefined;
  const csv = await aside("predictionsCsv", cells, preparation, predictions);
  return {
    predictions,
    step: moment.step,
    rowNumbers: cells.rowNumbers,
    notices: [...cells.notices.map(({ message }) => message), ...notices],
    file: new File([csv], `${withoutExtension(name)}-predictions.csv`),
  };
}
