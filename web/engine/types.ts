// What crosses the engine's boundary. The shapes are generated from the C++; this file narrows their strings, and
// assembles the experiment from the catalogue's options. It loads no WebAssembly.
import { catalogue as generated, type Options } from "../../build/wasm/catalogue.ts";
import type * as Wasm from "../../build/wasm/engine.js";

export type { Bounds, Examples, Histograms, History, Score, Scores, Units } from "../../build/wasm/engine.js";

/** Embind also accepts bytes where C++ has a string, but only ever returns text. */
type Plain<T> = { [Key in keyof T]: Wasm.Problem["path"] extends T[Key] ? string : T[Key] };
export type Narrowed<T, Fields> = Omit<Plain<T>, keyof Fields> & Fields;
type DeepPartial<T> = T extends (infer Item)[]
  ? DeepPartial<Item>[]
  : T extends object
    ? { [Key in keyof T]?: DeepPartial<T[Key]> }
    : T;

export type Source = Options["data"]["source"];
export type Task = Exclude<Options["data"]["task"], "auto">;
export type Activation = Options["layer"]["activation"];
export type Layer = Options["layer"];

/** A change by hand, made once `step` updates are done. `index` counts row by row through the named tensor. */
export type Edit =
  { step: number; learningRate: number } | { step: number; parameter: string; index: number; value: number };

/** Names a table of the user's. The digest is of its cells. */
export type TableFile = { name: string; digest: string; sheet?: string };

/** The canonical document, as docs/experiment.md describes it. Options that do not apply to the source are absent. */
export type Experiment = {
  version: 1;
  seed: number;
  initSeed: number;
  data: Partial<Options["data"]> & {
    source: Source;
    textSeed?: string;
    target?: string[];
    inputs?: string[];
    points?: number[][];
    missing?: string[];
    types?: { name: string; type: Column["type"] }[];
    file?: TableFile;
  };
  network: Options["network"] & { hidden: Layer[] };
  training: Options["training"];
  edits: Edit[];
};
export type Draft = DeepPartial<Experiment>;
export type Problem = Plain<Wasm.Problem>;

export type Option = {
  label: string;
  kind: "integer" | "number" | "flag" | "choice";
  default: unknown;
  min?: number;
  max?: number;
  choices?: { id: string; label: string }[];
};

export type Dataset = {
  id: Source;
  label: string;
  group: "classes" | "regression" | "curve" | "generated" | "real" | "own";
  summary: string;
  /** The keys of `defaults.data` are the options that apply. */
  defaults: Experiment;
  /** Where this dataset's ranges differ from those in `catalogue.options.data`. */
  ranges: Partial<Record<string, { min: number; max: number }>>;
};

/** How the exports write an activation: see cpp/nn/activations.hpp. */
export type Spelling = { torch: string; numpy: string; onnx: string };

export const catalogue = generated as {
  options: { [Section in keyof Options]: Record<keyof Options[Section], Option> };
  activations: Record<Activation, Spelling & { rectifier: boolean }>;
  features: { id: string; label: string }[];
  datasets: Dataset[];
  limits: Record<"layers" | "parameters" | "points" | "edits", number>;
};

export type ColumnProfile = Wasm.ColumnProfile;
export type Column = Narrowed<Wasm.Column, Options["column"]>;
export type Table = { columns: Column[]; images?: Wasm.Images };
export type Tensor = Narrowed<Wasm.Tensor, { shape: number[] }>;
export type Stage = Narrowed<Wasm.Stage, { role: "input" | "hidden" | "projection" | "output" }>;
export type Progress = Narrowed<Wasm.Progress, { status: "training" | "finished" | "diverged" }>;
export type Diagnosis = Narrowed<
  Wasm.Diagnosis,
  {
    id: "diverged" | "dead-units" | "vanishing-gradients" | "overfitting" | "stalled" | "unscaled-inputs";
    cause:
      | `rate-${"high" | "low"}`
      | `start-${"zero" | "small" | "large"}`
      | ("momentum" | "l1" | "l2" | "decay" | "clipping" | "edit" | "dropout")
      | ("inputs" | "uneven" | "large" | "small" | "target")
      | ("linear" | "narrow" | "step" | "depth" | "rectifier" | "memorising");
  }
>;
export type Description = Narrowed<
  Wasm.Description,
  {
    view: "plane" | "curve" | "table";
    task: Task;
    stages: Stage[];
    columns: Narrowed<Wasm.ColumnSummary, Options["column"]>[];
  }
>;

export type { Baseline, Mistakes, Predictions, Report } from "../../build/wasm/engine.js";
export type Split = "train" | "validation" | "test";
export type BaselineKind = "constant" | "linear" | "forest";
export type PreparedInput = Plain<Wasm.PreparedInput>;
export type PreparedTarget = Plain<Wasm.PreparedTarget>;
export type Preparation = Narrowed<
  Wasm.Preparation,
  {
    task: Task;
    link: "identity" | "sigmoid" | "softmax";
    columns: Column[];
    inputs: PreparedInput[];
    targets: PreparedTarget[];
  }
>;
