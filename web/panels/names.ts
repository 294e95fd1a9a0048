// What the parts of a network are called.
import type { Unit } from "../engine/trainer/protocol.ts";
import { catalogue, type Description, type Option } from "../engine/types.ts";
import { formatSetting } from "../plots/format.ts";

export const subscript = (number: number) =>
  String(number).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)] ?? "");

export function inputNames({ inputs, view }: Description): string[] {
  if (view === "curve") return inputs.map(() => "x");
  return inputs.map(
    (name) =>
      (view === "plane" && catalogue.features.find(({ id }) => id === name)?.label) ||
      name.replace(/^x(\d+)$/, (_, index) => `x${subscript(index)}`).replaceAll("_", " "),
  );
}

/** A class that is only a number says what it counts. Where more than `mostSpelled` must fit, numbers stand alone. */
export function classNames({ classes, targets, task }: Description, mostSpelled = Number.POSITIVE_INFINITY): string[] {
  const names = task === "multilabel" ? targets : classes;
  const prefix = task === "multilabel" || targets[0] === "class" ? "class" : `${targets[0]} =`;
  return names.map((name) => (/^\d+$/.test(name) && names.length <= mostSpelled ? `${prefix} ${name}` : name));
}

export function outputNames(description: Description): string[] {
  const { task, stages, targets } = description;
  if (task === "regression") return targets;
  // One unit gives the probability of the second of two classes.
  return classNames(description, description.imageSide > 0 ? 0 : undefined).slice(-(stages.at(-1)?.width ?? 0));
}

export function stageName({ stages }: Description, stage: number): string {
  const { role, layer = 0 } = stages[stage] ?? {};
  if (role === "input") return "Inputs";
  if (role === "output") return "Output layer";
  return role === "projection" ? `Layer ${layer + 1} sum` : `Layer ${layer + 1}`;
}

export function unitName(description: Description, { stage, unit }: Unit): string {
  const side = description.imageSide;
  if (stage === 0 && side > 0) return `Pixel in row ${Math.floor(unit / side) + 1}, column ${(unit % side) + 1}`;
  if (stage === 0) return `Input ${inputNames(description)[unit] ?? unit + 1}`;
  if (stage === description.stages.length - 1) return `Output for ${outputNames(description)[unit]}`;
  return `${stageName(description, stage)}, neuron ${unit + 1}`;
}

/** What a unit's value is called in the sums of the next stage. */
export function symbolOf(description: Description, { stage, unit }: Unit): string {
  return (stage === 0 && inputNames(description)[unit]) || `${stage === 0 ? "x" : "a"}${subscript(unit + 1)}`;
}

export function valueLabel(option: Option | undefined, value: unknown): string {
  if (typeof value === "number") return formatSetting(value);
  if (typeof value === "boolean") return value ? "on" : "off";
  return option?.choices?.find(({ id }) => id === value)?.label ?? String(value);
}

/** What one example of this data is called. */
export function exampleNoun({ imageSide, view }: Description): string {
  return imageSide > 0 ? "digit" : view === "table" ? "row" : "point";
}
