// Pure changes to an experiment. Each returns a new document for the engine to validate.
import {
  catalogue,
  type Dataset,
  type Edit,
  type Experiment,
  type Layer,
  type Option,
  type Source,
} from "../../engine/types.ts";

export type Section = "data" | "network" | "training";

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function datasetOf(source: Source): Dataset {
  const dataset = catalogue.datasets.find(({ id }) => id === source);
  if (!dataset) throw new Error(`The catalogue has no dataset "${source}"`);
  return dataset;
}

/** The catalogue's description of a setting, with the range that this experiment's data allows. */
export function optionOf({ data }: Experiment, section: Section, key: string): Option | undefined {
  const option = (catalogue.options[section] as Record<string, Option>)[key];
  return option && section === "data" ? { ...option, ...datasetOf(data.source).ranges[key] } : option;
}

export function settingOf(experiment: Experiment, section: Section, key: string): unknown {
  return (experiment[section] as Record<string, unknown>)[key];
}

export function withSetting(experiment: Experiment, section: Section, key: string, value: unknown): Experiment {
  // Inputs are chosen among the dimensions, so the choice lapses when those change.
  const lapsed = key === "dimensions" && value !== experiment.data.dimensions && { inputs: undefined };
  return { ...experiment, [section]: { ...experiment[section], ...lapsed, [key]: value } };
}

/** The settings of a section that differ from the dataset's own. */
export function changedSettings(experiment: Experiment, section: Section): string[] {
  const { defaults } = datasetOf(experiment.data.source);
  return Object.keys(experiment[section]).filter(
    (key) => !same(settingOf(experiment, section, key), settingOf(defaults, section, key)),
  );
}

export function withLayers(experiment: Experiment, hidden: Layer[]): Experiment {
  return withSetting(experiment, "network", "hidden", hidden);
}

export function withLayer(experiment: Experiment, index: number, change: Partial<Layer>): Experiment {
  const hidden = experiment.network.hidden.map((layer, at) => (at === index ? { ...layer, ...change } : layer));
  return withLayers(experiment, hidden);
}

export function withoutLayer(experiment: Experiment, index: number): Experiment {
  return withLayers(
    experiment,
    experiment.network.hidden.filter((_, at) => at !== index),
  );
}

/** What a new layer looks like: the last one, or else the dataset's first. */
export function nextLayer({ network, data }: Experiment): Layer {
  const plain = Object.entries(catalogue.options.layer).map(([key, option]) => [key, option.default]);
  return network.hidden.at(-1) ?? datasetOf(data.source).defaults.network.hidden[0] ?? Object.fromEntries(plain);
}

export function withWidths(experiment: Experiment, widths: number[]): Experiment {
  const { hidden } = experiment.network;
  return withLayers(
    experiment,
    widths.map((width, index) => ({ ...(hidden[index] ?? nextLayer(experiment)), width })),
  );
}

export function withPoints(experiment: Experiment, points: number[][]): Experiment {
  return withSetting(experiment, "data", "points", points);
}

/** The rate set by hand that is in force at `step`, before any schedule. */
export function rateAt({ training, edits }: Experiment, step: number): number {
  let rate = training.learningRate;
  for (const edit of edits) if ("learningRate" in edit && edit.step <= step) rate = edit.learningRate;
  return rate;
}

/** Adds a mid-run change. It replaces one to the same thing at that step, and the future branches off. */
export function withEdit(experiment: Experiment, edit: Edit): Experiment {
  const subject = (of: Edit) => ("parameter" in of ? `${of.parameter} ${of.index}` : "rate");
  const earlier = experiment.edits.filter(
    (other) => other.step < edit.step || (other.step === edit.step && subject(other) !== subject(edit)),
  );
  return { ...experiment, edits: [...earlier, edit] };
}

/** The same settings as a fresh run: the rate in force at `step` holds throughout, and no weight is edited. */
export function withoutEdits(experiment: Experiment, step: number): Experiment {
  return { ...withSetting(experiment, "training", "learningRate", rateAt(experiment, step)), edits: [] };
}

/** These mean the same for any data. */
const UNIVERSAL_DATA = ["validation", "test"];
/** These mean the same only among datasets of one kind: noise is a fraction here and a spread there. */
const KINDRED_DATA = ["samples", "noise", "classes", "inputs"];
const PLANE_GROUPS = ["classes", "regression"];

/** A worksheet made for TensorFlow Playground expects every other setting to stay when the data changes. */
function withSeededDataset(experiment: Experiment, from: Dataset, to: Dataset): Experiment {
  const { classes, ...kept } = experiment.data;
  const data = { ...kept, source: to.id, points: [] };
  if (from.group === to.group) return { ...experiment, data };
  return {
    ...experiment,
    data: { ...data, samples: to.defaults.data.samples },
    network: { ...experiment.network, output: to.group === "classes" ? "tanh" : "linear" },
    training: { ...experiment.training, loss: "half-mse" },
  };
}

/** A dataset's defaults, keeping what the user had changed wherever it still applies. */
export function withDataset(experiment: Experiment, source: Source): Experiment {
  const from = datasetOf(experiment.data.source);
  const to = datasetOf(source);
  const kindred = PLANE_GROUPS.includes(from.group) && PLANE_GROUPS.includes(to.group);
  const seeded = experiment.data.textSeed !== undefined;
  if (kindred && seeded) return withSeededDataset(experiment, from, to);
  const applies = (section: Section, key: string) => {
    // A text seed shuffles the rows once, and without it they may be sorted by class.
    if (seeded && key === "shuffle") return false;
    if (section === "data") return UNIVERSAL_DATA.includes(key) || (kindred && KINDRED_DATA.includes(key));
    // These were suited to the size of the user's table.
    if (from.id === "table" && (key === "batchSize" || key === "epochs")) return false;
    // Which losses and outputs make sense depends on the task.
    return (key !== "loss" && key !== "output") || (kindred && from.group === to.group);
  };

  let next: Experiment = { ...to.defaults, seed: experiment.seed, initSeed: experiment.initSeed };
  for (const section of ["data", "network", "training"] as const) {
    for (const key of changedSettings(experiment, section)) {
      if (key in next[section] && applies(section, key)) {
        next = withSetting(next, section, key, settingOf(experiment, section, key));
      }
    }
  }
  return next;
}

/** From this start each of the four neurons takes one side of the ring. */
export const FIRST_EXPERIMENT: Experiment = { ...datasetOf("circle").defaults, initSeed: 10 };
