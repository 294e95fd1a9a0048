// Runs experiments through the real engine, for the tests of rewinding, diagnoses and comparisons.
import { readFile } from "node:fs/promises";
import { loadEngine } from "../../web/engine/engine.ts";
import { isBuiltin } from "../../web/formats/datasets/builtin.ts";
import { loadBuiltin } from "../../web/formats/datasets/load.ts";

const tables = new Map();

export function tableOf(source) {
  if (!isBuiltin(source)) return undefined;
  if (!tables.has(source))
    tables.set(
      source,
      loadBuiltin(source, (file) => readFile(`build/public/data/${file}`)),
    );
  return tables.get(source);
}

export const layers = (count, width, activation, rest = {}) => Array(count).fill({ width, activation, ...rest });

/** An engine of its own with the experiment open at step 0. */
export async function opened(document) {
  const engine = await loadEngine();
  const table = await tableOf(document.data?.source);
  if (table) engine.setTable(document.data.source, table);
  const answer = engine.open({ version: 1, ...document });
  if (!answer.ok) throw new Error(JSON.stringify(answer.problems));
  return { engine, ...answer };
}

/** What a run comes to at a step, or at its end. */
export async function outcome(document, step = Number.POSITIVE_INFINITY) {
  const { engine, experiment, description } = await opened(document);
  const progress = engine.advance(step);
  const state = { scores: engine.scores(true), diagnoses: engine.diagnose(), checksum: engine.checksum() };
  const history = engine.history();
  engine.dispose();
  return { experiment, description, progress, history, ...state };
}
