// Finds the numbers of a trace, and gives each its name.
import type { Operation, Trace, TracedParameter } from "../../../engine/inside.ts";
import type { Run } from "../../../engine/trainer/protocol.ts";
import type { Stage } from "../../../engine/types.ts";
import type { Beat } from "../../../state/looking/walk.ts";
import type { Selection } from "../../../state/view.ts";
import type { Name, Quantity } from "./expression.ts";

/** In PyTorch's words, a norm's scale γ is its weight and its shift β is its bias. */
export type Part = "weight" | "bias";
export const NORM_PARTS = { weight: "scale", bias: "shift" };
/** A weight or a bias of a neuron's sum or, with `norm`, a parameter of the norm that the term passes through. */
export type Term = Required<Selection> & { norm?: Part };
type Field = "values" | "gradients" | "slopes" | "normalized" | "means" | "spreads";
type ParameterField = "values" | "gradients" | "updated";

const LETTERS = {
  input: "x",
  linear: "z",
  activation: "a",
  "batch-norm": "n",
  "layer-norm": "n",
  dropout: "d",
  add: "s",
};

const SMALL = 8;

/** The first of a few values that is not zero, or the largest of many. */
function lively(values: Float32Array): number {
  if (values.length <= SMALL) return Math.max(0, values.findIndex(Boolean));
  let best = 0;
  for (let index = 1; index < values.length; index++) {
    if (Math.abs(values[index] ?? 0) > Math.abs(values[best] ?? 0)) best = index;
  }
  return best;
}

/** Operations are known by their position in the trace. Numbers are the followed example's, unless another is named. */
export class Traced {
  readonly stages: Stage[];
  readonly lastStage: number;
  readonly examples: number;
  readonly training: boolean;
  readonly run: Run;
  readonly trace: Trace;

  constructor(run: Run, trace: Trace) {
    this.run = run;
    this.trace = trace;
    this.stages = run.description.stages;
    this.lastStage = this.stages.length - 1;
    this.examples = trace.rows.length;
    this.training = this.operation(this.last(this.lastStage)).gradients.length > 0;
  }

  get row(): number {
    return this.trace.rows[this.trace.first + this.trace.focus] ?? 0;
  }

  operation(at: number): Operation {
    return this.trace.operations[at] as Operation;
  }

  stage(index: number): Stage {
    return this.stages[index] as Stage;
  }

  /** The positions of a stage's operations. */
  within(stage: number): number[] {
    return [...this.trace.operations.keys()].filter((at) => this.operation(at).stage === stage);
  }

  linear(stage: number): number {
    return this.trace.operations.findIndex((it) => it.stage === stage && it.kind === "linear");
  }

  last(stage: number): number {
    return this.within(stage).at(-1) ?? 0;
  }

  /** The fork of a block's add, or the add of its fork. */
  otherEnd(at: number): number {
    return this.trace.operations.findIndex((it, index) => index !== at && it.name === this.operation(at).name);
  }

  units(at: number, field: Field, example = this.trace.focus): Float32Array {
    const { width, [field]: values } = this.operation(at);
    return values.subarray(example * width, (example + 1) * width);
  }

  number(at: number, field: Field, unit: number, example = this.trace.focus): number {
    return this.units(at, field, example)[unit] ?? 0;
  }

  /** The output layer counts as the one after the last hidden layer. */
  layerOf(stage: number): number {
    return (
      (this.stage(stage).role === "output" ? this.run.experiment.network.hidden.length : this.stage(stage).layer) + 1
    );
  }

  nameOf(at: number, unit?: number): Name {
    const { kind, stage, width } = this.operation(at);
    if (kind === "fork") return this.nameOf(at - 1, unit);
    const index = unit === undefined || width === 1 ? undefined : String(unit + 1);
    if (kind === "input") return { letter: "x", index };
    const letter = kind === "linear" && this.stage(stage).role === "projection" ? "r" : LETTERS[kind];
    return { letter, index, layer: this.layerOf(stage) };
  }

  value(at: number, unit: number, note?: string, example?: number): Quantity {
    return { value: this.number(at, "values", unit, example), name: this.nameOf(at, unit), note };
  }

  gradient(at: number, unit: number, note?: string, example?: number): Quantity {
    const name = { ...this.nameOf(at, unit), gradient: true };
    return { value: this.number(at, "gradients", unit, example), name, note };
  }

  tensor(at: number, part: Part): TracedParameter {
    const name = `${this.operation(at).name}.${part}`;
    return this.trace.parameters.find((it) => it.name === name) as TracedParameter;
  }

  /** The stage's norm, if it has one, and which of its units the term meets. A block's norm works on the inputs. */
  normOf({ stage, unit, term }: Term): { at: number; unit: number } | undefined {
    const at = this.within(stage).find((it) => this.operation(it).kind.endsWith("norm"));
    if (at === undefined) return undefined;
    return { at, unit: at > this.linear(stage) ? unit : term === "bias" ? 0 : term };
  }

  normParameter(at: number, unit: number, part: Part, field: ParameterField = "values"): Quantity {
    const name = { ...this.nameOf(at, unit), letter: part === "weight" ? "γ" : "β", gradient: field === "gradients" };
    return { value: this.tensor(at, part)[field][unit] ?? 0, name };
  }

  /** A term's tensor, and its place there. */
  locate(of: Term): { tensor: TracedParameter; index: number } {
    const { stage, unit, term } = of;
    const norm = of.norm && this.normOf(of);
    if (of.norm && norm) return { tensor: this.tensor(norm.at, of.norm), index: norm.unit };
    const tensor = this.tensor(this.linear(stage), term === "bias" ? "bias" : "weight");
    return { tensor, index: term === "bias" ? unit : unit * this.stage(stage).inputs + term };
  }

  parameter(of: Term, field: ParameterField = "values"): Quantity {
    const { stage, unit, term } = of;
    const norm = of.norm && this.normOf(of);
    if (of.norm && norm) return this.normParameter(norm.at, norm.unit, of.norm, field);
    const { tensor, index } = this.locate(of);
    const letters = this.stage(stage).role === "projection" ? "vc" : "wb";
    const name = {
      letter: letters.charAt(term === "bias" ? 1 : 0),
      index: term === "bias" ? String(unit + 1) : `${unit + 1},${term + 1}`,
      layer: this.layerOf(stage),
      gradient: field === "gradients",
    };
    return { value: tensor[field][index] ?? 0, name };
  }

  /** The followed example's targets or predictions, one for each output. */
  outputs(field: "targets" | "predictions"): Float32Array {
    const { width } = this.stage(this.lastStage);
    return this.trace[field].subarray(this.trace.focus * width, (this.trace.focus + 1) * width);
  }

  /** The term whose arithmetic a beat shows: the selected one, or else one with something to see. */
  focusOf({ phase, stage: own }: Beat, selection: Selection | undefined): Term {
    const stage = phase === "update" && selection?.stage ? Math.min(selection.stage, this.lastStage) : own;
    const { width, inputs } = this.stage(stage);
    const at = this.linear(stage);
    const forward = phase === "input" || phase === "forward" || !this.training;
    const values = this.units(this.last(stage), "values");
    // In a small layer, the walk meets the same neuron in both directions.
    let unit = lively(forward || (width <= SMALL && stage < this.lastStage) ? values : this.units(at, "gradients"));
    if (selection?.stage === stage + 1 && typeof selection.term === "number") unit = selection.term;
    if (selection?.stage === stage) unit = selection.unit;
    const chosen = selection?.stage === stage ? selection.term : undefined;
    const term = chosen ?? (stage === 0 ? 0 : lively(this.units(at - 1, "values")));
    return {
      stage,
      unit: Math.min(unit, width - 1),
      term: term === "bias" ? term : Math.min(term, Math.max(inputs - 1, 0)),
    };
  }
}
