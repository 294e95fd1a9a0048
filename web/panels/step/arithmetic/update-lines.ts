// What the optimiser does to one number, from its gradient to its new value.
import type { ParameterStory } from "../../../engine/inside.ts";
import type { Experiment } from "../../../engine/types.ts";
import { digitsToTell } from "../../../plots/format.ts";
import {
  call,
  constant,
  type Expression,
  type Line,
  lineOf,
  type Name,
  over,
  plus,
  power,
  type Quantity,
  times,
} from "./expression.ts";

type Training = Experiment["training"];

/** The changes made to the gradient before the method gets it. */
function adjustments(
  story: ParameterStory,
  training: Training,
  weight: Quantity,
  raw: Quantity,
  penalized: boolean,
): Line[] {
  const { l1, l2, clipNorm, weightDecay, optimizer } = training;
  const lines: Line[] = [];
  let gradient: Expression = raw;
  if (penalized && l1 + l2 > 0) {
    const penalties = [
      ...(l1 > 0 ? [times(constant(l1, "L1"), call("sign", weight))] : []),
      ...(l2 > 0 ? [times(constant(l2, "L2"), weight)] : []),
    ];
    gradient = { value: story.penalized, name: { letter: "g" } };
    lines.push(lineOf("With the penalty", gradient, plus(raw, ...penalties)));
  }
  const clipped = clipNorm > 0 && story.norm > clipNorm;
  const decayed = weightDecay > 0 && optimizer !== "adamw";
  if (clipped)
    gradient = over(times(gradient, constant(clipNorm, "limit")), { value: story.norm, note: "norm of all" });
  if (decayed) gradient = plus(gradient, times(constant(weightDecay, "decay"), weight));
  const title = clipped ? (decayed ? "Clipped, with decay" : "Clipped") : "With decay";
  return clipped || decayed
    ? [...lines, lineOf(title, { value: story.applied, name: { letter: "g" } }, gradient)]
    : lines;
}

/** What the method remembers, and the direction that it then takes. The constants are PyTorch's. */
function method(
  story: ParameterStory,
  training: Training,
  gradient: Quantity,
): { memory: Line[]; direction: Expression } {
  const before = (kind: number, letter: string) => ({
    value: story.memoryBefore[kind] ?? 0,
    name: { letter },
    note: "old",
  });
  const after = (kind: number, letter: string) => ({ value: story.memoryAfter[kind] ?? 0, name: { letter } });
  const average = (title: string, kind: number, letter: string, keep: number, of: Expression) =>
    lineOf(
      title,
      after(kind, letter),
      plus(times(constant(keep), before(kind, letter)), times(constant(1 - keep), of)),
    );
  const square = power(gradient, constant(2));
  const root = (of: Expression, epsilon: number) => plus(call("√", of), constant(epsilon, "ε"));

  switch (training.optimizer) {
    case "sgd": {
      const momentum = constant(training.momentum, "momentum");
      if (training.momentum === 0) return { memory: [], direction: gradient };
      return {
        memory: [lineOf("Velocity", after(0, "v"), plus(times(momentum, before(0, "v")), gradient))],
        direction: training.nesterov ? plus(gradient, times(momentum, after(0, "v"))) : after(0, "v"),
      };
    }
    case "rmsprop":
      return {
        memory: [average("Mean square", 0, "v", 0.99, square)],
        direction: over(gradient, root(after(0, "v"), 1e-8)),
      };
    case "adagrad":
      return {
        memory: [lineOf("Sum of squares", after(0, "v"), plus(before(0, "v"), square))],
        direction: over(gradient, root(after(0, "v"), 1e-10)),
      };
    default: {
      // Both means start at zero, and so are too small by this factor at first.
      const corrected = (of: Quantity, keep: number) =>
        over(of, { value: 1 - keep ** story.number, note: `1 − ${keep}ᵗ` });
      return {
        memory: [average("Mean gradient", 0, "m", 0.9, gradient), average("Mean square", 1, "v", 0.999, square)],
        direction: over(corrected(after(0, "m"), 0.9), root(corrected(after(1, "v"), 0.999), 1e-8)),
      };
    }
  }
}

/** Only the weights of a sum are `penalized`. */
export function updateLines(story: ParameterStory, training: Training, name: Name, penalized: boolean): Line[] {
  const digits = digitsToTell(story.value, story.updated);
  const weight = { value: story.value, name, note: "old", digits };
  const raw = { value: story.gradient, name: { ...name, gradient: true } };
  const adjusted = adjustments(story, training, weight, raw, penalized);
  const gradient = adjusted.length > 0 ? { value: story.applied, name: { letter: "g" } } : raw;
  const { memory, direction } = method(story, training, gradient);
  const shrinks = training.optimizer === "adamw" && training.weightDecay > 0;
  const pull = shrinks ? plus(direction, times(constant(training.weightDecay, "decay"), weight)) : direction;
  const rate = constant(-story.rate, "−rate");
  // a × b ÷ c needs fewer brackets than a × (b ÷ c).
  const [top, bottom] = "operator" in pull && pull.operator === "÷" ? pull.parts : [];
  const change = { value: story.updated - story.value, name: { letter: "Δ" }, note: "change" };
  return [
    ...adjusted,
    ...memory,
    lineOf("Change", change, top && bottom ? over(times(rate, top), bottom) : times(rate, pull)),
    lineOf("New value", { value: story.updated, name, digits }, plus(weight, change)),
  ];
}
