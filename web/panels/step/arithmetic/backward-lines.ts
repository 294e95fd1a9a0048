// One neuron's arithmetic on the way back: the chain rule, a factor at a time.
import {
  call,
  constant,
  difference,
  type Expression,
  type Line,
  lineOf,
  over,
  plus,
  termsOf,
  times,
} from "./expression.ts";
import { activationAt, answerOf, maskAt } from "./forward-lines.ts";
import { NORM_PARTS, type Part, type Term, type Traced } from "./traced.ts";

const INCOMING = "incoming";

function lossSlope(traced: Traced, unit: number): Expression {
  const { output, prediction, target } = answerOf(traced, unit);
  const error = difference(output, target);
  switch (traced.run.description.loss) {
    case "mse":
      return times(constant(2), error);
    case "half-mse":
      return error;
    case "l1":
      return call("sign", error);
    case "huber":
      return Math.abs(output.value - target.value) <= 1 ? error : call("sign", error);
    default:
      return difference(prediction, target);
  }
}

function fromLoss(traced: Traced, unit: number): Line {
  const outputs = traced.run.description.loss === "cross-entropy" ? 1 : traced.stage(traced.lastStage).width;
  const shares = [constant(outputs, "outputs"), constant(traced.examples, "examples")].filter(({ value }) => value > 1);
  const gradient = traced.gradient(traced.last(traced.lastStage), unit);
  return lineOf("From the loss", gradient, over(lossSlope(traced, unit), ...shares));
}

/** Every neuron that this one feeds sends its own gradient back along the wire. */
function fromNextStage(traced: Traced, { stage, unit }: Term): Line {
  const at = traced.linear(stage + 1);
  const wire = (reader: number) => ({ stage: stage + 1, unit: reader, term: unit });
  const weights = traced.tensor(at, "weight").values;
  const { width } = traced.operation(at - 1);
  const gradient = traced.gradient(at - 1, unit);
  const terms = termsOf({
    sizes: Array.from(traced.units(at, "gradients"), (it, reader) => it * (weights[reader * width + unit] ?? 0)),
    total: gradient.value,
    chosen: -1,
    term: (reader) => ({ ...times(traced.gradient(at, reader), traced.parameter(wire(reader))), wire: wire(reader) }),
  });
  return lineOf("Along its wires", gradient, plus(...terms));
}

const slopeAt = (traced: Traced, at: number, unit: number) => ({
  value: traced.number(at, "slopes", unit),
  note: "local slope",
});

/** A sum over the batch, of which each example's share is incoming gradient × `factor`. */
function overExamples(traced: Traced, at: number, unit: number, total: number, factor?: (example: number) => number) {
  const { count, first, focus } = traced.trace;
  const gradient = (example: number) => traced.number(at, "gradients", unit, example);
  const terms = termsOf({
    sizes: Array.from({ length: count }, (_, example) => gradient(example) * (factor?.(example) ?? 1)),
    count: traced.examples,
    total,
    chosen: focus,
    term(example) {
      const own = {
        value: gradient(example),
        gradient: true,
        note: example === focus ? "this example" : `no. ${first + example + 1}`,
      };
      return factor ? times(own, { value: factor(example), note: "input" }) : own;
    },
  });
  return plus(...terms);
}

function throughNorm(traced: Traced, at: number, unit: number): Line {
  const [incoming, result] = [traced.gradient(at, unit, INCOMING), traced.gradient(at - 1, unit)];
  const scale = traced.normParameter(at, unit, "weight");
  const spread = { value: traced.number(at, "spreads", unit), note: "spread" };
  const indirect = { value: result.value - (incoming.value * scale.value) / spread.value, note: "via mean and spread" };
  return lineOf("Through the norm", result, plus(over(times(incoming, scale), spread), indirect));
}

function normParameterLine(traced: Traced, at: number, unit: number, part: Part): Line {
  const gradient = traced.normParameter(at, unit, part, "gradients");
  const normalized = (example: number) => traced.number(at, "normalized", unit, example);
  const sum = overExamples(traced, at, unit, gradient.value, part === "weight" ? normalized : undefined);
  return lineOf(`Norm’s ${NORM_PARTS[part]}`, gradient, sum);
}

/** From the gradient after an operation to the gradient before it. */
function through(traced: Traced, at: number, unit: number): Line {
  const [incoming, result] = [traced.gradient(at, unit, INCOMING), traced.gradient(at - 1, unit)];
  switch (traced.operation(at).kind) {
    case "activation":
      return lineOf(`Through ${activationAt(traced, at)}`, result, times(incoming, slopeAt(traced, at, unit)));
    case "dropout":
      return lineOf("Through dropout", result, times(incoming, maskAt(traced, at, unit)));
    case "add":
      return lineOf("Into the block", result, times(incoming, constant(1, "a sum’s slope")));
    case "fork": {
      const paths = [
        { ...incoming, note: "through the block" },
        traced.gradient(traced.otherEnd(at), unit, "skip path"),
      ];
      return lineOf("Both paths", result, plus(...paths));
    }
    default:
      return throughNorm(traced, at, unit);
  }
}

function parameterLine(traced: Traced, wire: Term): Line {
  const { stage, unit, term } = wire;
  const at = traced.linear(stage);
  const gradient = traced.parameter(wire, "gradients");
  const noun = term === "bias" ? "Bias" : "Weight";
  if (traced.examples > 1) {
    const input = term === "bias" ? undefined : (example: number) => traced.number(at - 1, "values", term, example);
    return lineOf(`${noun}, whole batch`, gradient, overExamples(traced, at, unit, gradient.value, input));
  }
  const activated = term !== "bias" && traced.trace.operations[at + 1]?.kind === "activation";
  const chain = activated
    ? [traced.gradient(at + 1, unit, INCOMING), slopeAt(traced, at + 1, unit)]
    : [traced.gradient(at, unit, INCOMING)];
  const input = term === "bias" ? constant(1, "a bias’s input") : traced.value(at - 1, term, "input");
  return lineOf(`${noun}, one example`, gradient, { ...times(...chain, input), wire });
}

export function backwardLines(traced: Traced, focus: Term): Line[] {
  const { stage, unit, term } = focus;
  const isOutput = stage === traced.lastStage;
  const top = isOutput ? traced.last(stage) : traced.linear(stage + 1) - 1;
  const passed = Array.from({ length: top - traced.linear(stage) }, (_, index) => top - index);
  const chain = [
    isOutput ? fromLoss(traced, unit) : fromNextStage(traced, focus),
    ...passed.map((at) => through(traced, at, unit)),
  ];
  const norm = traced.normOf(focus);
  if (focus.norm && norm) {
    // A block's norm comes before the weights, so its gradient has their wires still to cross.
    const way =
      norm.at < traced.linear(stage) ? [fromNextStage(traced, { stage: stage - 1, unit: norm.unit, term })] : chain;
    return [...way, normParameterLine(traced, norm.at, norm.unit, focus.norm)];
  }
  const bias = parameterLine(traced, { stage, unit, term: "bias" });
  return [...chain, ...(term === "bias" ? [] : [parameterLine(traced, focus)]), bias];
}
