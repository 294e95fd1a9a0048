// The whole model as ONNX: from a table's own values, through the preparation and the network, to named answers.
// docs/export.md lists its inputs and outputs.
import type { Tensor } from "../../engine/types.ts";
import { type Module, NORM_EPSILON } from "./layers.ts";
import { Graph, TYPES } from "./onnx-graph.ts";
import { columnsRead, type Ingredient, type Model, type Recipe, thresholdOf } from "./recipe.ts";

type Numeric = Exclude<Ingredient, { kind: "category" }>;

class Builder extends Graph {
  float = (value: number) => this.constant(Float32Array.of(value), []);
  doubles = (values: number[]) => this.constant(Float64Array.from(values));
  integers = (values: number[]) => this.constant(BigInt64Array.from(values, BigInt));
  cast = (x: string, type: keyof typeof TYPES) => this.node("Cast", [x], { to: TYPES[type] });
  columns = (x: string, indices: number[]) => this.node("Gather", [x, this.integers(indices)], { axis: 1 });
  join = (parts: string[]) => this.node("Concat", parts, { axis: 1 });
}

/** Adds the nodes of a formula such as "Mul(z, Sigmoid(z))". */
function activate(graph: Builder, formula: string, z: string): string {
  const tokens = formula.match(/\w+\(|\)|[^\s,()]+/g) ?? [];
  const read = (): string => {
    const token = tokens.shift() ?? "";
    if (!token.endsWith("(")) return token === "z" ? z : graph.float(Number(token));
    const operands = [];
    while (tokens.length > 1 && tokens[0] !== ")") operands.push(read());
    tokens.shift();
    return graph.node(token.slice(0, -1), operands);
  };
  return read();
}

function through(graph: Builder, modules: Module[], input: string): string {
  return modules.reduce((x, module) => {
    const own = (...parts: string[]) => [x, ...parts.map((part) => `${module.name}.${part}`)];
    const epsilon = { float: NORM_EPSILON };
    if (module.kind === "linear") return graph.node("Gemm", own("weight", "bias"), { transB: 1 });
    if (module.kind === "activation") return activate(graph, module.onnx, x);
    if (module.kind === "residual") return graph.node("Add", [x, through(graph, module.body, x)]);
    if (module.kind === "dropout") return x;
    return module.norm === "layer"
      ? graph.node("LayerNormalization", own("weight", "bias"), { epsilon })
      : graph.node("BatchNormalization", own("weight", "bias", "running_mean", "running_var"), { epsilon });
  }, input);
}

/** A formula is a column, a column squared, the product of the two columns, or a column's sine. */
function feature(graph: Builder, numbers: string, formula: string): string {
  const [first = "", second = first] = [...formula.matchAll(/x(\d)/g)].map(([, n]) =>
    graph.columns(numbers, [Number(n) - 1]),
  );
  if (formula.startsWith("sin")) return graph.node("Sin", [first]);
  return /[*^]/.test(formula) ? graph.node("Mul", [first, second]) : first;
}

/** In doubles, as the engine works, so that large offsets keep their digits. */
function numericInputs(graph: Builder, inputs: Numeric[], width: number, missing: number[]): string {
  let x = graph.input("numbers", "double", width);
  const fills = inputs.flatMap((input) => (input.kind === "feature" ? [] : [input.fill]));
  if (fills.length > 0) {
    const fill = graph.doubles(fills);
    for (const value of missing) x = graph.node("Where", [graph.node("Equal", [x, graph.doubles([value])]), fill, x]);
    x = graph.node("Where", [graph.node("Equal", [x, x]), x, fill]); // only NaN differs from itself
  } else {
    x = graph.join(inputs.flatMap((input) => (input.kind === "feature" ? [feature(graph, x, input.formula)] : [])));
  }
  const centred = graph.node("Sub", [x, graph.doubles(inputs.map(({ mean }) => mean))]);
  return graph.cast(graph.node("Div", [centred, graph.doubles(inputs.map(({ spread }) => spread))]), "float");
}

/** The table's columns that each input of the model takes, in order. */
function onnxColumns(recipe: Recipe): { numbers: string[]; categories: string[] } {
  const categories = recipe.inputs.flatMap((input) => (input.kind === "category" ? [input.column] : []));
  return { numbers: columnsRead(recipe).filter((name) => !categories.includes(name)), categories };
}

function prepare(graph: Builder, recipe: Recipe): string {
  const { inputs, pixels, missing } = recipe;
  if (pixels) {
    const x = graph.node("Div", [graph.cast(graph.input("pixels", "uint8", pixels.count), "float"), graph.float(255)]);
    return pixels.order ? graph.columns(x, pixels.order) : x;
  }
  const numeric = inputs.filter((input) => input.kind !== "category");
  const categorical = inputs.filter((input) => input.kind === "category");
  const numbers = numeric.length > 0 && numericInputs(graph, numeric, onnxColumns(recipe).numbers.length, missing);
  if (categorical.length === 0 && numbers) return numbers;

  const categories = graph.input("categories", "string", categorical.length);
  const repeated = graph.columns(
    categories,
    categorical.flatMap(({ labels }, column) => labels.map(() => column)),
  );
  const oneHot = graph.cast(
    graph.node("Equal", [repeated, graph.constant(categorical.flatMap(({ labels }) => labels))]),
    "float",
  );
  if (!numbers) return oneHot;
  // The network takes the two kinds mixed, in the table's order.
  let [number, label] = [0, numeric.length];
  const order = inputs.flatMap((input) => (input.kind === "category" ? input.labels.map(() => label++) : [number++]));
  return graph.columns(graph.join([numbers, oneHot]), order);
}

function probabilitiesOf(graph: Builder, { link, no }: Recipe, z: string): string {
  if (link !== "identity") return graph.node(link === "softmax" ? "Softmax" : "Sigmoid", [z]);
  const share = graph.node("Div", [graph.node("Sub", [z, graph.float(no)]), graph.float(1 - no)]);
  return graph.node("Clip", [share, graph.float(0), graph.float(1)]);
}

function answer(graph: Builder, { recipe, outputs }: Model, z: string): void {
  const { task, targets } = recipe;
  if (task === "regression") {
    const stretched = graph.node("Mul", [graph.cast(z, "double"), graph.doubles(targets.map(({ spread }) => spread))]);
    graph.output(
      "values",
      graph.node("Add", [stretched, graph.doubles(targets.map(({ mean }) => mean))]),
      "double",
      outputs,
    );
    return;
  }
  const names = targets.flatMap(({ labels }) => labels as string[]);
  const oneOfMany = task === "classification" && outputs > 1;
  const chosen = oneOfMany
    ? graph.node("ArgMax", [z], { axis: 1 })
    : graph.node("Add", [
        graph.cast(graph.node("Greater", [z, graph.float(thresholdOf(recipe))]), "int64"),
        graph.integers(targets.map((_, k) => 2 * k)),
      ]);
  graph.output("labels", graph.node("Gather", [graph.constant(names), chosen]), "string", targets.length);
  const p = probabilitiesOf(graph, recipe, z);
  if (task === "multilabel" || oneOfMany) graph.output("probabilities", p, "float", outputs);
  else graph.output("probabilities", graph.join([graph.node("Sub", [graph.float(1), p]), p]), "float", 2);
}

export function onnxFile(model: Model, tensors: Tensor[]): Uint8Array<ArrayBuffer> {
  const graph = new Builder();
  for (const { name, shape, values } of tensors) graph.constant(values, shape, name);
  answer(graph, model, through(graph, model.modules, prepare(graph, model.recipe)));
  return graph.toModel({
    columns: JSON.stringify(onnxColumns(model.recipe)),
    preparation: JSON.stringify(model.recipe),
  });
}
