// What the page should show for an address, worked out by a fresh engine in this process.
import { readFile } from "node:fs/promises";
import { loadEngine } from "../../web/engine/engine.ts";
import { isBuiltin } from "../../web/formats/datasets/builtin.ts";
import { loadBuiltin } from "../../web/formats/datasets/load.ts";
import { readSafetensors } from "../../web/formats/saved/safetensors.ts";
import { readSaved } from "../../web/formats/saved/saved.ts";
import { readTable } from "../../web/formats/table/index.ts";

async function tableFor({ source, file, target = [], inputs = [], missing, types }, files) {
  const typing = { keep: [...target, ...inputs], missing, types };
  if (isBuiltin(source)) return loadBuiltin(source, (name) => readFile(`build/public/data/${name}`), typing);
  return file && (await readTable(files.contentsOf(file.name), typing)).table;
}

/** The page offers to start from the weights of a saved experiment, too. */
function weightsIn(name, files) {
  const bytes = files.contentsOf(name);
  return readSafetensors(name.endsWith(".mlp") ? readSaved(bytes).weights : bytes);
}

/** Trains from the start in one go, with no checkpoint, pause or earlier run to go by. */
export async function freshRun({ document, step, view }, files) {
  const engine = await loadEngine();
  try {
    const table = await tableFor(document.data, files);
    if (table) engine.setTable(document.data.source, table);
    const opened = engine.open(document, view?.weights ? weightsIn(view.weights, files) : []);
    if (!opened.ok) throw new Error(`The address holds a refused experiment: ${JSON.stringify(opened.problems)}`);
    return { description: opened.description, progress: engine.advance(step), scores: engine.scores(true) };
  } finally {
    engine.dispose();
  }
}

/** Whether a figure such as "1,200", "−2.50e−5" or "98%" is this value, to its last digit. */
export function reads(figure: string, value: number): boolean {
  const text = figure.replace("R² ", "").replaceAll("−", "-").replaceAll(",", "");
  if (!Number.isFinite(value)) return text === (Number.isNaN(value) ? "–" : value < 0 ? "-∞" : "∞");
  const [, digits, decimals = "", exponent = 0, percent] = /^(-?\d+(?:\.(\d+))?)(?:e(-?\d+))?(%)?$/.exec(text) ?? [];
  const scale = 10 ** (Number(exponent) - (percent ? 2 : 0));
  // A percentage is rounded down where it would claim 100.
  const slack = (digits?.startsWith("99") && percent ? 1 : 0.5001) * 10 ** -decimals.length;
  return Math.abs(Number(digits) - value / scale) <= slack;
}

/** The figures on screen that are not those of this run, each with what it should be. */
export function staleFigures(screen, { description, progress, scores }): string[] {
  const splits = [scores.train, scores.validation].filter(({ rows }) => rows > 0);
  const expected = {
    steps: [progress.step, description.totalSteps],
    parameters: [description.parameters],
    losses: splits.map(({ loss }) => loss),
    scores: splits.map(({ metric }) => metric).reverse(),
  };
  const agree = (figures, values) =>
    figures.length === values.length && values.every((value, index) => reads(figures[index], value));
  return Object.entries(expected).flatMap(([name, values]) =>
    agree(screen[name], values) ? [] : `${name}: ${screen[name].join(" and ")}, not ${values.join(" and ")}`,
  );
}

/** Runs in the page, in Train. */
export function figuresOnScreen() {
  const texts = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
  return {
    steps: /step ([\d,]+) of ([\d,]+)/.exec(texts(".timeline .position"))?.slice(1) ?? [],
    parameters: /([\d,]+) parameter/.exec(texts(".architecture-line"))?.slice(1) ?? [],
    losses: texts(".timeline .legend b"),
    scores: texts(".scores strong"),
  };
}
