// What a comparison varies, and the experiments that follow from it.

import { catalogue, type Experiment, type Layer, type Option } from "../../engine/types.ts";
import { isRecord } from "../../formats/json.ts";
import { nextLayer, optionOf, type Section, settingOf, withLayers, withSetting } from "../editing/changes.ts";

export const STARTS = 5;
export const MOST_RUNS = 200;
export const MOST_VALUES = 10;

export type Value = number | string | boolean;

/**
 * `setting` is a section and a key, as in "training.learningRate". The section "layers" means every hidden layer and
 * "layer2" the second, and "network.depth" counts them.
 */
export type Axis = { setting: string; values: Value[] };

/** One combination of values. `experiment` is its first random start, and `key` is the same for equal experiments. */
export type Cell = { values: Value[]; experiment: Experiment; key: string };

export type Setting = {
  id: string;
  group: string;
  option: Option;
  value: Value;
  apply(experiment: Experiment, value: Value): Experiment;
};

function plainSettings(experiment: Experiment, section: Section, group: string): Setting[] {
  return Object.keys(catalogue.options[section]).flatMap((key) => {
    const [option, value] = [optionOf(experiment, section, key), settingOf(experiment, section, key) as Value];
    if (!option || value === undefined || key === "source" || key === "task") return [];
    const apply: Setting["apply"] = (to, chosen) => withSetting(to, section, key, chosen);
    return [{ id: `${section}.${key}`, group, option, value, apply }];
  });
}

/** Of one hidden layer, or of all of them. */
function layerSettings(experiment: Experiment, only?: number): Setting[] {
  const [section, group] = only === undefined ? ["layers", "Every layer"] : [`layer${only + 1}`, `Layer ${only + 1}`];
  return Object.entries(catalogue.options.layer).map(([key, option]) => ({
    id: `${section}.${key}`,
    group,
    option: only === undefined ? option : { ...option, label: `${option.label}, layer ${only + 1}` },
    value: (experiment.network.hidden[only ?? 0] ?? nextLayer(experiment))[key as keyof Layer],
    apply: (to, chosen) =>
      withLayers(
        to,
        to.network.hidden.map((layer, index) => (index === (only ?? index) ? { ...layer, [key]: chosen } : layer)),
      ),
  }));
}

function depthSetting({ network }: Experiment): Setting {
  return {
    id: "network.depth",
    group: "Network",
    option: { label: "Hidden layers", kind: "integer", default: 1, min: 0, max: catalogue.limits.layers },
    value: network.hidden.length,
    apply: (to, depth) =>
      withLayers(
        to,
        Array.from({ length: Number(depth) }, (_, index) => to.network.hidden[index] ?? nextLayer(to)),
      ),
  };
}

/** Everything that can be varied in this experiment. Applied in this order, new layers get the layers' settings too. */
export function settingsOf(experiment: Experiment): Setting[] {
  const { hidden } = experiment.network;
  return [
    ...plainSettings(experiment, "training", "Training"),
    depthSetting(experiment),
    ...plainSettings(experiment, "network", "Network"),
    ...layerSettings(experiment),
    ...(hidden.length > 1 ? hidden.flatMap((_, index) => layerSettings(experiment, index)) : []),
    ...plainSettings(experiment, "data", "Data"),
  ];
}

export function allows({ kind, min = 0, max = 0, choices }: Option, value: unknown): value is Value {
  if (typeof value === "string") return choices?.some(({ id }) => id === value) ?? false;
  if (typeof value === "boolean") return kind === "flag";
  if (typeof value !== "number" || !(value >= min && value <= max)) return false;
  return kind === "number" || (kind === "integer" && Number.isInteger(value));
}

/** Without repeats: numbers in rising order, then words in the catalogue's. */
function ordered({ choices = [] }: Option, values: Value[]): Value[] {
  const rank = (value: Value) =>
    typeof value === "string" ? 2 ** 52 + choices.findIndex(({ id }) => id === value) : Number(value);
  return [...new Set(values)].sort((a, b) => rank(a) - rank(b));
}

const PENALTIES = [0, 0.0001, 0.001, 0.01, 0.1];

/** Values far enough apart to differ. Other choices start from the top of the catalogue's list. */
const WORTH_TRYING: Record<string, Value[]> = {
  activation: ["linear", "relu", "sigmoid", "tanh", "sin"],
  batchSize: [2, 8, 32, 128, "full"],
  classes: [2, 3, 4, 5, 6],
  clipNorm: [0, 0.001, 0.01, 0.1, 1],
  depth: [0, 1, 2, 3, 5],
  dropout: [0, 0.1, 0.25, 0.5, 0.75],
  init: ["auto", "he-normal", "pytorch", "normal", "zeros"],
  initScale: [0.01, 0.1, 1, 3, 10],
  l1: PENALTIES,
  l2: PENALTIES,
  momentum: [0, 0.5, 0.8, 0.9, 0.99],
  noise: [0, 0.1, 0.2, 0.35, 0.5],
  patience: [0, 1, 3, 10, 30],
  test: [0, 0.1, 0.2, 0.3, 0.5],
  validation: [0.1, 0.2, 0.5, 0.7, 0.9],
  weightDecay: PENALTIES,
};

function suggestions({ id, option, value }: Setting): Value[] {
  const listed = WORTH_TRYING[id.slice(id.indexOf(".") + 1)];
  if (listed) return listed;
  if (option.kind === "flag") return [false, true];
  if (typeof value !== "number") return option.choices?.slice(0, 5).map((choice) => choice.id) ?? [];
  if (id === "training.learningRate") {
    return [0.01, 0.1, 1, 10, 100].map((factor) => Number((factor * (value || 0.01)).toPrecision(12)));
  }
  const middle = option.kind === "integer" ? Math.max(4, value) : value || 1;
  return [0.25, 0.5, 1, 2, 4].map((factor) => (option.kind === "integer" ? Math.round : Number)(factor * middle));
}

/** Up to five values. The experiment's own is among them, in the place of the suggestion nearest to it. */
function suggestedValues(setting: Setting): Value[] {
  const { option, value } = setting;
  const values = ordered(option, [value, ...suggestions(setting).filter((it) => allows(option, it))]);
  const at = values.indexOf(value);
  const gap = (index: number) => Math.abs(Number(values[index]) - Number(value)) || Number.POSITIVE_INFINITY;
  if (values.length > 5) values.splice(at === 5 || gap(at - 1) < gap(at + 1) ? at - 1 : at + 1, 1);
  return values;
}

/** The axes that make sense for this experiment, within the limits. They may come from a link, so nothing is assumed. */
export function validAxes(experiment: Experiment, axes: unknown): Axis[] {
  const settings = settingsOf(experiment);
  const valid: Axis[] = [];
  for (const axis of Array.isArray(axes) ? axes.slice(0, 2) : []) {
    if (!isRecord(axis)) continue;
    const setting = settings.find(({ id }) => id === axis.setting && id !== valid[0]?.setting);
    if (!setting) continue;
    const given: unknown[] = Array.isArray(axis.values) ? axis.values : suggestedValues(setting);
    const allowed = given.filter((value) => allows(setting.option, value));
    const values = ordered(setting.option, allowed).slice(0, mostValues(valid[0]));
    if (values.length > 0) valid.push({ setting: setting.id, values });
  }
  return valid;
}

/** How many values an axis may have beside another. */
export function mostValues(other: Axis | undefined): number {
  return Math.min(MOST_VALUES, Math.floor(MOST_RUNS / STARTS / (other?.values.length ?? 1)));
}

/** Random starts come in fixed blocks of five, so that comparing again from any run of a comparison gives that comparison. */
export const firstStart = (initSeed: number) => initSeed - (initSeed % STARTS);

/** Row by row, with the first axis along each row. */
export function cellsOf(experiment: Experiment, axes: Axis[]): Cell[] {
  const base = { ...experiment, edits: [], initSeed: firstStart(experiment.initSeed) };
  const settings = settingsOf(experiment);
  const combinations = axes.reduce<Value[][]>(
    (earlier, { values }) => values.flatMap((value) => earlier.map((others) => [...others, value])),
    [[]],
  );
  return combinations.map((values) => {
    const varied = settings.reduce<Experiment>((it, { id, apply }) => {
      const value = values[axes.findIndex(({ setting }) => setting === id)];
      return value === undefined ? it : apply(it, value);
    }, base);
    return { values, experiment: varied, key: JSON.stringify(varied) };
  });
}

export function startOf({ experiment }: Cell, start: number): Experiment {
  return { ...experiment, initSeed: experiment.initSeed + start };
}
