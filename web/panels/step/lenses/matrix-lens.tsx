// A whole layer at once. A row of W is a neuron, and a column of a batch is an example.
import type { Beat } from "../../../state/looking/walk.ts";
import { activationAt } from "../arithmetic/forward-lines.ts";
import type { Term, Traced } from "../arithmetic/traced.ts";
import { Sign } from "../equation.tsx";
import { type Grid, MatrixRow } from "../matrix.tsx";

type Row = (Grid | string)[];

/** Splits a chain of steps into equations. One that starts with an operator takes up the result of the one before. */
function equationsOf(steps: Row[]): Row[] {
  const rows: Row[] = [];
  for (const step of steps) {
    const [first] = step;
    const before = rows.at(-1) ?? [];
    if (typeof first === "string" && first.endsWith("→")) before.push(...step);
    else if (first) rows.push(typeof first === "string" ? [...before.slice(-1), ...step] : step);
  }
  return rows;
}

/** Values laid out like an operation's, as units × examples. */
function batchOf(traced: Traced, values: Float32Array, rows: number, label: Grid["label"], row?: number): Grid {
  const { first, count, focus } = traced.trace;
  const at = (unit: number, example: number) => values[(example - first) * rows + unit] ?? 0;
  const column = traced.examples > 1 || row !== undefined ? first + focus : undefined;
  return { label, rows, columns: traced.examples, known: [first, count], at, row, column };
}

function unitsOf(traced: Traced, at: number, field: "values" | "gradients", row?: number): Grid {
  const { width, [field]: values } = traced.operation(at);
  const gradient = field === "gradients";
  return { ...batchOf(traced, values, width, <Sign name={{ ...traced.nameOf(at), gradient }} />, row), gradient };
}

function slopesOf(traced: Traced, at: number, row: number): Grid {
  const { slopes, width, kind } = traced.operation(at);
  return batchOf(traced, slopes, width, kind === "dropout" ? "mask" : "slopes", row);
}

type Field = "values" | "gradients" | "updated" | "change";

function parametersOf(traced: Traced, { stage, unit, term }: Term, part: "weight" | "bias", field: Field): Grid {
  const { width, inputs } = traced.stage(stage);
  const columns = part === "weight" ? inputs : 1;
  const tensor = traced.tensor(traced.linear(stage), part);
  const read = (index: number) =>
    field === "change" ? (tensor.updated[index] ?? 0) - (tensor.values[index] ?? 0) : (tensor[field][index] ?? 0);
  const { letter = "", layer } = traced.parameter({ stage, unit, term: part === "bias" ? part : 0 }).name ?? {};
  const name = { letter: part === "weight" ? letter.toUpperCase() : letter, layer, gradient: field === "gradients" };
  return {
    label: (
      <>
        {field === "change" ? "change in " : field === "updated" && "new "}
        <Sign name={name} />
      </>
    ),
    rows: width,
    columns,
    at: (row, column) => read(row * columns + column),
    row: unit,
    near: part === "weight" && term !== "bias" ? term : 0,
    wire: (row, column) => ({ stage, unit: row, term: part === "bias" ? part : column }),
    gradient: name.gradient,
  };
}

function transposed({ label, rows, columns, at, wire, row, column, near, nearRow, known, gradient }: Grid): Grid {
  return {
    label: (
      <>
        {label}
        <sup>T</sup>
      </>
    ),
    rows: columns,
    columns: rows,
    knownRows: known,
    at: (a, b) => at(b, a),
    wire: wire && ((a, b) => wire(b, a)),
    row: column,
    column: row,
    near: nearRow,
    nearRow: near,
    gradient,
  };
}

function forwardRows(traced: Traced, focus: Term): Row[] {
  const { stage, unit } = focus;
  const linear = traced.linear(stage);
  const term = focus.term === "bias" ? 0 : focus.term;
  const steps = traced.within(stage).map((at): Row => {
    const { kind } = traced.operation(at);
    const result = unitsOf(traced, at, "values", at < linear ? undefined : unit);
    if (kind === "fork") return [];
    if (kind === "linear") {
      const inputs = { ...unitsOf(traced, at - 1, "values"), nearRow: term };
      return [
        parametersOf(traced, focus, "weight", "values"),
        "×",
        inputs,
        "+",
        parametersOf(traced, focus, "bias", "values"),
        "=",
        result,
      ];
    }
    if (at < linear) return [unitsOf(traced, at - 1, "values"), "norm →", result];
    if (kind === "add") return ["+", unitsOf(traced, traced.otherEnd(at), "values", unit), "=", result];
    if (kind === "dropout") return traced.training ? ["⊙", slopesOf(traced, at, unit), "=", result] : [];
    return [`${kind === "activation" ? activationAt(traced, at) : "norm"} →`, result];
  });
  const { activation, width } = traced.stage(stage);
  const linked = stage === traced.lastStage && ["bce", "cross-entropy"].includes(traced.run.description.loss);
  const probabilities = batchOf(traced, traced.trace.predictions, width, <Sign name={{ letter: "p" }} />, unit);
  return equationsOf(linked ? [...steps, [`${activation} →`, probabilities]] : steps);
}

function answers(traced: Traced, unit?: number): [predictions: Grid, targets: Grid] {
  const { width } = traced.stage(traced.lastStage);
  const { predictions, targets } = traced.trace;
  return [batchOf(traced, predictions, width, "prediction", unit), batchOf(traced, targets, width, "target", unit)];
}

function backwardRows(traced: Traced, focus: Term): Row[] {
  const { stage, unit } = focus;
  const linear = traced.linear(stage);
  const isOutput = stage === traced.lastStage;
  const top = isOutput ? traced.last(stage) : traced.linear(stage + 1) - 1;
  const gradientsAt = (at: number) => unitsOf(traced, at, "gradients", unit);
  const steps: Row[] = [];
  if (isOutput) {
    const [predictions, targets] = answers(traced, unit);
    steps.push([predictions, "against", targets, "→", gradientsAt(top)]);
  } else {
    const next = parametersOf(traced, { stage: stage + 1, unit: 0, term: unit }, "weight", "values");
    steps.push([
      transposed({ ...next, row: undefined, column: unit }),
      "×",
      unitsOf(traced, top + 1, "gradients"),
      "=",
      gradientsAt(top),
    ]);
  }
  for (let at = top; at > linear; at--) {
    const { kind } = traced.operation(at);
    const result = gradientsAt(at - 1);
    if (kind === "activation" || kind === "dropout") steps.push(["⊙", slopesOf(traced, at, unit), "=", result]);
    else if (kind === "fork") steps.push(["+", gradientsAt(traced.otherEnd(at)), "=", result]);
    else steps.push([kind === "add" ? "→" : "norm →", result]);
  }
  const inputs = transposed({
    ...unitsOf(traced, linear - 1, "values"),
    nearRow: focus.term === "bias" ? 0 : focus.term,
  });
  const gradients = (part: "weight" | "bias") => parametersOf(traced, focus, part, "gradients");
  return [...equationsOf([...steps, ["×", inputs, "=", gradients("weight")]]), [gradients("bias")]];
}

function rowsOf(traced: Traced, { phase }: Beat, focus: Term): Row[] {
  const [predictions, targets] = answers(traced);
  switch (phase) {
    case "input":
      return [[unitsOf(traced, 0, "values")], ...(traced.training ? [[targets]] : [])];
    case "forward":
      return forwardRows(traced, focus);
    case "loss": {
      const losses = batchOf(traced, traced.trace.losses, 1, "loss");
      const mean = { label: "loss", rows: 1, columns: 1, at: () => traced.trace.loss };
      return [[predictions, "against", targets, "→", losses, ...(traced.examples > 1 ? ["mean →", mean] : [])]];
    }
    case "backward":
      return backwardRows(traced, focus);
    case "update":
      return (["weight", "bias"] as const).map((part) => {
        const grid = (field: Field) => parametersOf(traced, focus, part, field);
        return [grid("values"), "+", grid("change"), "=", grid("updated")];
      });
  }
}

export function MatrixLens({ traced, beat, focus }: { traced: Traced; beat: Beat; focus: Term }) {
  return (
    <div class="matrices">
      {rowsOf(traced, beat, focus).map((items, place) => (
        <MatrixRow key={place} items={items} />
      ))}
    </div>
  );
}
