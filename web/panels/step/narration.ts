// What each beat is called, and the one thing to understand about it.
import { catalogue } from "../../engine/types.ts";
import { countOf } from "../../plots/format.ts";
import type { Beat } from "../../state/looking/walk.ts";
import { stageName, valueLabel } from "../names.ts";
import type { Traced } from "./arithmetic/traced.ts";

export function titleOf({ run: { description } }: Traced, { phase, stage }: Beat): string {
  const layer = stageName(description, stage).toLowerCase();
  return {
    input: "Input",
    forward: `Forward: ${layer}`,
    loss: "Loss",
    backward: `Backward: ${layer}`,
    update: "Update",
  }[phase];
}

function forwardSentence(traced: Traced, stage: number): string {
  const { role, activation, layer } = traced.stage(stage);
  if (role === "projection") return "The block’s result is added to its input, which came round by the skip path.";
  if (activation === "softmax")
    return "Each class gets a score. Softmax turns the scores into probabilities that add up to 1.";
  if (role === "output" && activation === "sigmoid")
    return "One more weighted sum, and a sigmoid to turn it into a probability.";
  const units = traced.run.experiment.data.standardizeTarget ? ", in standardised units" : "";
  if (role === "output") return `One more weighted sum gives the prediction${units}.`;
  const { norm = "none", dropout = 0, residual = false } = traced.run.experiment.network.hidden[layer] ?? {};
  const applied = [
    norm !== "none" && !residual && `${norm} norm`,
    activation !== "linear" && valueLabel(catalogue.options.layer.activation, activation),
    dropout > 0 && traced.training && "dropout",
  ].filter(Boolean);
  const inputs = norm !== "none" && residual ? "normalised inputs" : "inputs";
  const then = applied.length > 0 ? `, then applies ${new Intl.ListFormat("en-GB").format(applied as string[])}` : "";
  return `Each neuron multiplies its ${inputs} by its weights and adds its bias${then}.`;
}

export function sentenceOf(traced: Traced, { phase, stage }: Beat): string {
  const { description, experiment } = traced.run;
  const { loss, optimizer } = catalogue.options.training;
  switch (phase) {
    case "input":
      if (traced.training && experiment.network.hidden.some(({ norm }) => norm === "batch")) {
        return `In training, batch norm needs a whole batch: here ${countOf(traced.examples, "example")}. The diagram follows one.`;
      }
      return traced.examples === 1
        ? "One example enters the network. Follow its numbers from left to right."
        : `A batch of ${countOf(traced.examples, "example")} enters together. The diagram follows one of them.`;
    case "forward":
      return forwardSentence(traced, stage);
    case "loss":
      return `${valueLabel(loss, description.loss)} measures how wrong the answer is, as the one number that training lowers.`;
    case "backward":
      return stage === traced.lastStage
        ? "Purple numbers are gradients: how fast the loss would rise if that sum or weight grew."
        : "Gradients return along the wires, multiplied by each slope on the way. No weight has moved yet.";
    case "update":
      return `Every gradient is known. Only now does ${valueLabel(optimizer, experiment.training.optimizer)} move the weights, all at once.`;
  }
}
