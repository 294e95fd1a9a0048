// The forward pass in plain NumPy.
import type { Activation } from "../../engine/types.ts";
import { flatten, type Module, NORM_EPSILON } from "./layers.ts";
import {
  forwardLines,
  indent,
  ONE_HOT,
  predicting,
  preparing,
  program,
  reportCalls,
  reporting,
} from "./python-shared.ts";
import type { Model } from "./recipe.ts";

const LAYERS = {
  linear: `def linear(x, name):
    return x @ weights[name + ".weight"].T + weights[name + ".bias"]`,
  batch: `def batch_norm(x, name):
    normalized = (x - weights[name + ".running_mean"]) / np.sqrt(weights[name + ".running_var"] + ${NORM_EPSILON})
    return normalized * weights[name + ".weight"] + weights[name + ".bias"]`,
  layer: `def layer_norm(x, name):
    normalized = (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + ${NORM_EPSILON})
    return normalized * weights[name + ".weight"] + weights[name + ".bias"]`,
};

const SOFTMAX = `def softmax(z):
    powers = np.exp(z - z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)`;

const nameOf = (activation: Activation) => activation.replaceAll("-", "_");
const define = (activation: Activation, formula: string) => `def ${nameOf(activation)}(z):\n    return ${formula}`;

function definitionOf(module: Module): string | false {
  if (module.kind === "activation") return define(module.activation, module.numpy);
  return module.kind === "norm" ? LAYERS[module.norm] : module.kind === "linear" && LAYERS.linear;
}

/** Dropout does nothing outside training. */
function call(module: Module, x: string): string {
  if (module.kind === "activation") return `${nameOf(module.activation)}(${x})`;
  if (module.kind === "norm") return `${module.norm}_norm(${x}, "${module.name}")`;
  return module.kind === "linear" ? `linear(${x}, "${module.name}")` : x;
}

export function numpyCode(model: Model): string {
  const { modules, recipe, spellings } = model;
  const link = { identity: false as const, sigmoid: define("sigmoid", spellings.sigmoid.numpy), softmax: SOFTMAX }[
    recipe.link
  ];
  const definitions = new Set([...flatten(modules).map(definitionOf), link]);
  const preparation = preparing(recipe);
  const outputs = "forward(prepare(table))";
  return program([
    [
      `"""A trained network from MLP Playground. It needs: pip install numpy safetensors"""`,
      "",
      "import json",
      [...definitions].join().includes("math.") && "import math",
      preparation.includes(ONE_HOT) && "import unicodedata",
      "from pathlib import Path",
      "",
      "import numpy as np",
      "from safetensors.numpy import load_file",
      "",
      "FOLDER = Path(__file__).parent",
      `weights = load_file(FOLDER / "weights.safetensors")`,
    ],
    ["def forward(x):", indent([`"""x has a row for each example."""`, forwardLines(modules, call)])],
    ...definitions,
    ...preparation,
    ...predicting(model, { identity: outputs, sigmoid: `sigmoid(${outputs})`, softmax: `softmax(${outputs})` }),
    ...reporting(model),
    ['if __name__ == "__main__":', indent(reportCalls(model))],
  ]);
}
