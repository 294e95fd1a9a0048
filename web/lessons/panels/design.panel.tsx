// The eight decisions that make a network, as the run has them now.
import type { Run } from "../../engine/trainer/protocol.ts";
import { catalogue } from "../../engine/types.ts";
import { valueLabel } from "../../panels/names.ts";
import { countOf, formatCount, formatSetting } from "../../plots/format.ts";
import { list, whole } from "../format/rules.ts";
import "./design.css";
import { definePanel, type PanelProps } from "./panel.ts";

/** `focus` lists the decisions in hand, counted from 1. */
type State = { focus: number[] };
type Measured = { decisions: Record<string, string> };

function decisionsOf({ experiment: { data, network, training }, description }: Run): Record<string, string> {
  const { task, targets, stages, inputs, trainRows, validationRows, testRows } = description;
  const { options } = catalogue;
  const activations = new Set(network.hidden.map((it) => valueLabel(options.layer.activation, it.activation)));
  return {
    Task: `${valueLabel(options.data.task, task)}: ${targets.join(", ")}`,
    Preparation: `${countOf(inputs.length, "input")}, ${data.standardize ? "standardised" : "unscaled"}`,
    Architecture: stages.map(({ width }) => width).join("→"),
    Activation: [...activations].join(", ") || "None",
    Loss: valueLabel(options.training.loss, description.loss),
    Optimiser: `${valueLabel(options.training.optimizer, training.optimizer)}, rate ${formatSetting(training.learningRate)}`,
    Training: `${countOf(training.epochs, "epoch")} on ${countOf(trainRows, "row")}`,
    Evaluation: `${task === "regression" ? "R²" : "Accuracy"} on ${formatCount(validationRows + testRows)} other rows`,
  };
}

function View({ state: { focus }, measured: { decisions } }: PanelProps<State, Measured>) {
  return (
    <ol class="decisions">
      {Object.entries(decisions).map(([name, choice], index) => (
        <li key={name} aria-current={focus.includes(index + 1) && "step"}>
          <i>{index + 1}</i>
          <b>{name}</b>
          <span>{choice}</span>
        </li>
      ))}
    </ol>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Eight decisions",
  initial: { focus: [] },
  rules: { focus: list(whole(1, 8), 0, 8) },
  measure: async (_, { run }) => ({ decisions: decisionsOf(run) }),
  View,
});
