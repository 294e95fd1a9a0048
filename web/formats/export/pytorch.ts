// The network in PyTorch, as an nn.Sequential or an nn.Module, with the loop that trains it as the page does.
import type { Experiment } from "../../engine/types.ts";
import { flatten, type Module, sequentialLines, torchCall, torchClass } from "./layers.ts";
import {
  columnOf,
  forwardLines,
  indent,
  type Lines,
  literal,
  ONE_HOT,
  predicting,
  preparing,
  program,
  reportCalls,
  reporting,
  scaled,
  stacked,
} from "./python-shared.ts";
import type { Model } from "./recipe.ts";

type Training = Experiment["training"];

const RESIDUAL = `class Residual(nn.Module):
    def __init__(self, *layers):
        super().__init__()
        self.body = nn.Sequential(*layers)

    def forward(self, x):
        return x + self.body(x)`;

export const LOSSES: Record<Exclude<Training["loss"], "auto">, string> = {
  mse: "F.mse_loss(outputs, targets)",
  "half-mse": "F.mse_loss(outputs, targets) / 2",
  l1: "F.l1_loss(outputs, targets)",
  huber: "F.huber_loss(outputs, targets)",
  bce: "F.binary_cross_entropy_with_logits(outputs, targets)",
  "cross-entropy": "F.cross_entropy(outputs, targets)",
};
const USUAL_LOSS = { identity: "mse", sigmoid: "bce", softmax: "cross-entropy" } as const;

export const OPTIMIZERS: Record<Training["optimizer"], string> = {
  sgd: "SGD",
  adam: "Adam",
  adamw: "AdamW",
  rmsprop: "RMSprop",
  adagrad: "Adagrad",
};

const SCHEDULES: Record<Training["schedule"], string | undefined> = {
  constant: undefined,
  cosine: "CosineAnnealingLR(optimizer, steps)",
  step: "MultiStepLR(optimizer, [-(-steps // 3), -(-2 * steps // 3)], gamma=0.1)",
};

function asSequential(modules: Module[]): Lines {
  return [
    modules.some(({ kind }) => kind === "residual") && RESIDUAL,
    sequentialLines(modules).map(({ text }) => text),
    ["def load(file):", indent(["model.load_state_dict(load_file(FOLDER / file))"])],
  ];
}

function asModule(modules: Module[]): Lines {
  const parts = flatten(modules).filter(({ kind }) => kind !== "residual");
  const nameOf = (module: Module) => {
    const { kind, layer } = module;
    if (layer < 0) return kind === "linear" ? "output" : "output_activation";
    const isSecond = parts.find((other) => other.layer === layer && other.kind === kind) !== module;
    return `${isSecond ? "projection" : kind}${layer + 1}`;
  };
  const weighted = parts.filter(({ kind }) => kind === "linear" || kind === "norm");
  return [
    [
      "class Network(nn.Module):",
      indent([
        "def __init__(self):",
        indent(["super().__init__()", parts.map((module) => `self.${nameOf(module)} = ${torchCall(module)}`)]),
        "",
        "def forward(self, x):",
        indent(forwardLines(modules, (module, x) => `self.${nameOf(module)}(${x})`)),
      ]),
    ],
    "model = Network()",
    [
      "def load(file):",
      indent([
        `"""The file numbers its layers, as an nn.Sequential does."""`,
        `names = {${weighted.map((module) => `"${module.name}": "${nameOf(module)}"`).join(", ")}}`,
        "state = {}",
        "for key, tensor in load_file(FOLDER / file).items():",
        indent(['layer, part = key.rsplit(".", 1)', 'state[f"{names[layer]}.{part}"] = tensor']),
        "model.load_state_dict(state)",
      ]),
    ],
  ];
}

function preparingTargets({ recipe: { task, targets, no }, outputs }: Model): Lines {
  const columns = targets.map(({ name, labels, mean, spread }) => {
    if (task === "regression") return scaled(`np.array(${columnOf(name)}, dtype=np.float64)`, { mean, spread });
    const coded = `one_hot(${columnOf(name)}, ${task === "classification" ? "CLASSES" : literal(labels as string[])})`;
    const marks = task === "classification" && outputs > 1 ? coded : `${coded}[:, 1]`;
    return no === 0 ? marks : `np.where(${marks}, 1, ${no})`;
  });
  return ["def prepare_targets(table):", indent([`"""What the outputs should be."""`, stacked(columns)])];
}

function optimizerCall({ optimizer, learningRate, momentum, nesterov, weightDecay }: Training): string {
  const hasMomentum = optimizer === "sgd" && momentum > 0;
  const settings = [
    `lr=${learningRate}`,
    hasMomentum && `momentum=${momentum}`,
    hasMomentum && nesterov && "nesterov=True",
    (weightDecay > 0 || optimizer === "adamw") && `weight_decay=${weightDecay}`,
  ];
  return `torch.optim.${OPTIMIZERS[optimizer]}(model.parameters(), ${settings.filter(Boolean).join(", ")})`;
}

export function penaltyLines({ l1, l2 }: Training): string[] {
  return [
    l1 > 0 && `loss = loss + ${l1} * sum(w.abs().sum() for w in matrices)`,
    l2 > 0 && `loss = loss + ${l2} / 2 * sum(w.square().sum() for w in matrices)`,
  ].filter((line) => line !== false);
}

function trainingLoop({ experiment: { training, network, edits }, recipe }: Model): Lines {
  const { loss, epochs, batchSize, shuffle, l1, l2, clipNorm, patience } = training;
  const schedule = SCHEDULES[training.schedule];
  const batchNorm = network.hidden.some(({ norm }) => norm === "batch");
  const tensors = (split: string) => `torch.from_numpy(prepare(${split})), torch.from_numpy(prepare_targets(${split}))`;
  const step = [
    "optimizer.zero_grad()",
    "loss = loss_of(model(x[rows]), y[rows])",
    ...penaltyLines(training),
    "loss.backward()",
    clipNorm > 0 && `nn.utils.clip_grad_norm_(model.parameters(), ${clipNorm})`,
    "optimizer.step()",
    schedule && "schedule.step()",
  ];
  const stopping = [
    "model.eval()",
    "with torch.no_grad():",
    indent(["validation_loss = loss_of(model(held_x), held_y).item()"]),
    "best, waited = (validation_loss, 0) if validation_loss < best else (best, waited + 1)",
    `if waited == ${patience}:`,
    indent(["break"]),
  ];
  return [
    ["def loss_of(outputs, targets):", indent([`return ${LOSSES[loss === "auto" ? USUAL_LOSS[recipe.link] : loss]}`])],
    [
      "def batches(count):",
      indent([
        `rows = list(torch.${shuffle ? "randperm" : "arange"}(count).split(${batchSize === "full" ? "count" : batchSize}))`,
        batchNorm && [
          "if len(rows[-1]) == 1:  # batch norm needs two rows",
          indent(["rows[-2:] = [torch.cat(rows[-2:])]"]),
        ],
        "return rows",
      ]),
    ],
    [
      `def train(table, ${patience > 0 ? "held_out, " : ""}epochs=${epochs}):`,
      indent([
        edits.length > 0 && "# The changes made by hand during the page's run are not repeated here.",
        `x, y = ${tensors("table")}`,
        patience > 0 && [`held_x, held_y = ${tensors("held_out")}`, 'best, waited = float("inf"), 0'],
        `optimizer = ${optimizerCall(training)}`,
        schedule && ["steps = epochs * len(batches(len(x)))", `schedule = torch.optim.lr_scheduler.${schedule}`],
        l1 + l2 > 0 && "matrices = [layer.weight for layer in model.modules() if isinstance(layer, nn.Linear)]",
        "for epoch in range(epochs):",
        indent([
          "model.train()",
          "for rows in batches(len(x)):",
          indent(step),
          'print(f"epoch {epoch + 1}: loss {loss.item():.4f} on its last batch")',
          patience > 0 && stopping,
        ]),
      ]),
    ],
  ];
}

export function pytorchCode(model: Model, style: "sequential" | "module"): string {
  const { modules, recipe, experiment } = model;
  const ownClasses = flatten(modules).map((m) => (m.kind === "activation" && torchClass(m).definition) || false);
  const preparation = preparing(recipe, recipe.task !== "regression");
  const outputs = "outputs_for(table)";
  return program([
    `"""A network from MLP Playground. It needs: pip install torch numpy safetensors

python model.py        scores the weights that the page trained
python model.py train  trains again, from the weights that the page started with
"""

import json
import sys${preparation.includes(ONE_HOT) ? "\nimport unicodedata" : ""}
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from torch import nn

FOLDER = Path(__file__).parent`,
    ...new Set(ownClasses),
    ...(style === "sequential" ? asSequential(modules) : asModule(modules)),
    'load("weights.safetensors")',
    ...trainingLoop(model),
    ...preparation,
    preparingTargets(model),
    [
      "@torch.no_grad()",
      "def outputs_for(table):",
      indent(["model.eval()", "return model(torch.from_numpy(prepare(table)))"]),
    ],
    ...predicting(model, {
      identity: `${outputs}.numpy()`,
      sigmoid: `torch.sigmoid(${outputs}).numpy()`,
      softmax: `torch.softmax(${outputs}, dim=1).numpy()`,
    }),
    ...reporting(model),
    [
      'if __name__ == "__main__":',
      indent([
        'if sys.argv[1:] == ["train"]:',
        indent([
          'load("start.safetensors")',
          `train(read_rows("train")${experiment.training.patience > 0 ? ', read_rows("validation")' : ""})`,
        ]),
        reportCalls(model),
      ]),
    ],
  ]);
}
