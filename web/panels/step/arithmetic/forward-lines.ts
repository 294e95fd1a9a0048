// One neuron's arithmetic on the way forward, and the loss.
import {
  call,
  constant,
  difference,
  type Expression,
  type Line,
  lineOf,
  minus,
  over,
  plus,
  power,
  type Quantity,
  termsOf,
  times,
} from "./expression.ts";
import type { Term, Traced } from "./traced.ts";

/** What an activation at this position is called. The output's own is only ever tanh. */
export function activationAt(traced: Traced, at: number) {
  const { network } = traced.run.experiment;
  return network.hidden[traced.stage(traced.operation(at).stage).layer]?.activation ?? network.output;
}

export function maskAt(traced: Traced, at: number, unit: number): Quantity {
  if (!traced.training) return constant(1, "off in prediction");
  const value = traced.number(at, "slopes", unit);
  return { value, note: value === 0 ? "dropped" : "kept, scaled up" };
}

function weightedSum(traced: Traced, { stage, unit, term }: Term): Line {
  const at = traced.linear(stage);
  const inputs = traced.units(at - 1, "values");
  const weights = traced.tensor(at, "weight").values.subarray(unit * inputs.length);
  const bias = traced.parameter({ stage, unit, term: "bias" });
  const z = traced.value(at, unit);
  const terms = termsOf({
    sizes: Array.from(inputs, (input, index) => input * (weights[index] ?? 0)),
    total: z.value - bias.value,
    chosen: Number(term),
    term(index) {
      const wire = { stage, unit, term: index };
      return { ...times(traced.parameter(wire), traced.value(at - 1, index)), wire };
    },
  });
  return lineOf("Weighted sum", z, plus(...terms, { ...plus(bias), wire: { stage, unit, term: "bias" } }));
}

function normLine(traced: Traced, at: number, unit: number): Line {
  const byBatch = traced.operation(at).kind === "batch-norm";
  const whose = byBatch ? (traced.training ? "batch" : "running") : "layer";
  const mean = { value: traced.number(at, "means", unit), note: `${whose} mean` };
  const spread = { value: traced.number(at, "spreads", unit), note: `${whose} spread` };
  const scaled = times(traced.normParameter(at, unit, "weight"), minus(traced.value(at - 1, unit), mean));
  const expression = plus(over(scaled, spread), traced.normParameter(at, unit, "bias"));
  return lineOf(byBatch ? "Batch norm" : "Layer norm", traced.value(at, unit), expression);
}

function operationLines(traced: Traced, at: number, focus: Term): Line[] {
  const { unit } = focus;
  const [result, input] = [traced.value(at, unit), traced.value(at - 1, unit)];
  switch (traced.operation(at).kind) {
    case "linear":
      return [weightedSum(traced, focus)];
    case "activation":
      return [lineOf("Activation", result, call(activationAt(traced, at), input))];
    case "batch-norm":
    case "layer-norm":
      return [normLine(traced, at, traced.normOf(focus)?.unit ?? unit)];
    case "dropout":
      return [lineOf("Dropout", result, times(input, maskAt(traced, at, unit)))];
    case "add":
      return [lineOf("Add back", result, plus(traced.value(traced.otherEnd(at), unit, "skip path"), input))];
    default:
      return [];
  }
}

/** An output as the loss sees it, and what it should be. */
export function answerOf(traced: Traced, unit: number): { output: Quantity; prediction: Quantity; target: Quantity } {
  const at = traced.last(traced.lastStage);
  const { index } = traced.nameOf(at, unit);
  return {
    output: traced.value(at, unit),
    prediction: { value: traced.outputs("predictions")[unit] ?? 0, name: { letter: "p", index } },
    target: { value: traced.outputs("targets")[unit] ?? 0, name: { letter: "y", index }, note: "target" },
  };
}

function softmaxLines(traced: Traced, unit: number): Line[] {
  const probabilities = traced.outputs("predictions");
  const likeliest = Math.max(...probabilities);
  const top = { value: answerOf(traced, probabilities.indexOf(likeliest)).output.value, note: "largest" };
  const raised = (of: number) => call("exp", minus(answerOf(traced, of).output, top));
  // The largest logit's term is exp(0) = 1, so its probability is 1 ÷ total.
  const total = { value: 1 / likeliest, name: { letter: "S" } };
  const sizes = Array.from(probabilities, (probability) => probability * total.value);
  return [
    lineOf("Softmax total", total, plus(...termsOf({ sizes, total: total.value, chosen: unit, term: raised }))),
    lineOf("Probability", answerOf(traced, unit).prediction, over(raised(unit), total)),
  ];
}

export function forwardLines(traced: Traced, focus: Term): Line[] {
  const lines = traced.within(focus.stage).flatMap((at) => operationLines(traced, at, focus));
  if (focus.stage < traced.lastStage) return lines;
  const { loss } = traced.run.description;
  const { output, prediction } = answerOf(traced, focus.unit);
  if (loss === "bce") lines.push(lineOf("Probability", prediction, call("sigmoid", output)));
  return loss === "cross-entropy" ? [...lines, ...softmaxLines(traced, focus.unit)] : lines;
}

const squared = (of: Expression) => power(of, constant(2));
const half = constant(0.5);

/** Nearer to 0 or 1 than this, a probability's three digits no longer give its logarithm. */
const CERTAIN = 0.1;

/** What one output adds to the loss. */
function penaltyOf(traced: Traced, unit: number): Expression {
  const { output, prediction, target } = answerOf(traced, unit);
  const error = difference(output, target);
  switch (traced.run.description.loss) {
    case "mse":
      return squared(error);
    case "half-mse":
      return times(half, squared(error));
    case "l1":
      return call("abs", error);
    case "huber":
      return Math.abs(output.value - target.value) <= 1 ? times(half, squared(error)) : minus(call("abs", error), half);
    default: {
      const yes = target.value === 1;
      if (prediction.value > 1 - CERTAIN || prediction.value < 1e-6) {
        return call("ln", plus(constant(1), call("exp", yes ? call("−", output) : output)));
      }
      return call("−ln", yes ? prediction : difference(constant(1), prediction));
    }
  }
}

function exampleLoss(traced: Traced): Expression {
  const targets = traced.outputs("targets");
  if (traced.run.description.loss === "cross-entropy") {
    const { prediction, output } = answerOf(traced, targets.indexOf(1));
    if (prediction.value > 1e-30) return call("−ln", { ...prediction, note: "true class" });
    // So small a probability does not fit in a float. The engine never forms it either.
    const best = answerOf(traced, traced.outputs("predictions").indexOf(Math.max(...traced.outputs("predictions"))));
    return minus(best.output, { ...output, note: "true class" }, call("ln", best.prediction));
  }
  if (targets.length === 1) return penaltyOf(traced, 0);
  return over(plus(...Array.from(targets, (_, unit) => penaltyOf(traced, unit))), constant(targets.length, "outputs"));
}

export function lossLines(traced: Traced): Line[] {
  const { trace, examples } = traced;
  const lossOf = (example: number) => ({
    value: trace.losses[example] ?? 0,
    name: { letter: "L", index: examples > 1 ? String(trace.first + example + 1) : undefined },
  });
  const own = lineOf("This example", lossOf(trace.focus), exampleLoss(traced));
  if (examples === 1) return [own];
  const terms = termsOf({
    sizes: [...trace.losses],
    count: examples,
    total: trace.loss * examples,
    chosen: trace.focus,
    term: lossOf,
  });
  return [
    own,
    lineOf(
      "Batch mean",
      { value: trace.loss, name: { letter: "L" } },
      over(plus(...terms), constant(examples, "examples")),
    ),
  ];
}
