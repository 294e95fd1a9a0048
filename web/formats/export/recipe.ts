// How a table's columns become a network's inputs, and its outputs become answers. The engine fitted every number
// here. Weights files and ONNX models store it as JSON, and the exported Python spells it out.
import type { Description, Experiment, Preparation, PreparedTarget, Task, Tensor } from "../../engine/types.ts";
import { writeSafetensors } from "../saved/safetensors.ts";
import { readLoneNumber } from "../table/numbers.ts";
import { type Module, modulesOf, type Spellings } from "./layers.ts";

type Scaling = { mean: number; spread: number };

/** A date counts days since 1970. A category makes one input for each label. A feature is a formula in x1 and x2. */
export type Ingredient =
  | ({ kind: "number" | "date"; column: string; fill: number } & Scaling)
  | { kind: "category"; column: string; labels: string[] }
  | ({ kind: "feature"; formula: string } & Scaling);

export type Recipe = {
  version: 1;
  inputs: Ingredient[];
  /** Numbers that stand for "no value". */
  missing: number[];
  /** For images, in place of `inputs`. Input i is pixel order[i] / 255, or pixel i if there is no order. */
  pixels?: { count: number; order?: number[] };
  task: Task;
  link: Preparation["link"];
  /** What an output with no link aims at for "no". "Yes" is 1. */
  no: number;
  targets: PreparedTarget[];
};

/** What an export is made from, with the weights. `validates` says whether any rows are held out for validation. */
export type Model = {
  experiment: Experiment;
  recipe: Recipe;
  modules: Module[];
  spellings: Spellings;
  outputs: number;
  validates: boolean;
};

export function modelOf(
  { experiment, description }: { experiment: Experiment; description: Description },
  preparation: Preparation,
  spellings: Spellings,
): Model {
  const { task, link, no, targets, pixels, pixelOrder, outputs } = preparation;
  const recipe: Recipe = {
    version: 1,
    inputs: ingredientsOf(preparation),
    missing: (experiment.data.missing ?? []).map((text) => readLoneNumber(text.trim())).filter(Number.isFinite),
    ...(pixels > 0 && { pixels: { count: pixels, ...(pixelOrder.length > 0 && { order: [...pixelOrder] }) } }),
    ...{ task, link, no, targets },
  };
  return {
    experiment,
    recipe,
    spellings,
    outputs,
    validates: description.validationRows > 0,
    modules: modulesOf(experiment.network, pixels || preparation.inputs.length, outputs, spellings),
  };
}

function ingredientsOf({ inputs, columns }: Preparation): Ingredient[] {
  const ingredients: Ingredient[] = [];
  for (const { column: index, category, feature, fill, mean, spread } of inputs) {
    const { name: column = "", type, labels = [] } = columns[index] ?? {};
    const last = ingredients.at(-1);
    const label = String(labels[category]);
    if (feature) ingredients.push({ kind: "feature", formula: feature, mean, spread });
    else if (category < 0) ingredients.push({ kind: type === "date" ? "date" : "number", column, fill, mean, spread });
    else if (last?.kind === "category" && last.column === column) last.labels.push(label);
    else ingredients.push({ kind: "category", column, labels: [label] });
  }
  return ingredients;
}

/** The indices of the table's columns that the network reads. Hand-made features read the first two. */
export function columnsUsed({ inputs }: Preparation): number[] {
  return [...new Set(inputs.flatMap(({ column, feature }) => (feature ? [0, 1] : [column])))];
}

/** The same columns, by name. */
export function columnsRead({ inputs }: Recipe): string[] {
  return [...new Set(inputs.flatMap((input) => (input.kind === "feature" ? ["x1", "x2"] : [input.column])))];
}

/** An output above this says "yes". */
export function thresholdOf({ link, no }: Recipe): number {
  return link === "identity" ? (no + 1) / 2 : 0;
}

/** A safetensors file that also says which network it fits, and how that network's inputs are prepared. */
export function weightsFile({ experiment, recipe }: Model, tensors: Tensor[]): Uint8Array<ArrayBuffer> {
  return writeSafetensors(tensors, {
    network: JSON.stringify(experiment.network),
    preparation: JSON.stringify(recipe),
  });
}
