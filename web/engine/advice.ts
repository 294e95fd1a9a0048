// A diagnosis in words, and the one change that is most likely to cure it. The page and the command both say these.
import { catalogue, type Description, type Diagnosis, type Experiment, type Layer } from "./types.ts";

export type Case = { experiment: Experiment; description: Description; divergedAt: number };
export type Fix = { label: string; apply(experiment: Experiment): Experiment };
export type Advice = { sentence: string; fix: Fix };

type Training = Experiment["training"];

const rounded = (value: number, digits = 2) =>
  value
    .toLocaleString("en-US", {
      maximumSignificantDigits: digits,
      notation: Math.abs(value) >= 1e9 || Math.abs(value) < 1e-5 ? "scientific" : "standard",
    })
    .replace("E", "e")
    .replaceAll("-", "−");
const setting = (value: number) => rounded(value, 6);
const count = (value: number) => value.toLocaleString("en-US");
const scaled = (value: number, factor: number) => Number((value * factor).toPrecision(6));

function retrain(label: string, change: (training: Training) => Partial<Training>): Fix {
  return { label, apply: (it) => ({ ...it, training: { ...it.training, ...change(it.training) } }) };
}

function rebuild(label: string, change: (layer: Layer) => Partial<Layer>, others = {}): Fix {
  const apply = ({ network, ...rest }: Experiment) => ({
    ...rest,
    network: { ...network, ...others, hidden: network.hidden.map((layer) => ({ ...layer, ...change(layer) })) },
  });
  return { label, apply };
}

function prepare(label: string, change: Partial<Experiment["data"]>): Fix {
  return { label, apply: (it) => ({ ...it, data: { ...it.data, ...change } }) };
}

const USUAL_START = { init: "auto", initScale: 1 };
const restart = rebuild("Use the automatic start", () => ({}), USUAL_START);
const rectify = rebuild("Try ReLU with He’s start", () => ({ activation: "relu" }), USUAL_START);
const standardize = prepare("Standardise the inputs", { standardize: true });

const addBends: Fix = {
  label: "Try a tanh layer",
  apply(it) {
    const layer: Layer = { width: 16, activation: "tanh", norm: "none", dropout: 0, residual: false };
    const bent = it.network.hidden.map((old) => ({ ...old, activation: layer.activation }));
    return { ...it, network: { ...it.network, hidden: bent.length > 0 ? bent : [layer] } };
  },
};

function changeRate(factor: number): Fix {
  const label = factor < 1 ? `Try rate ÷ ${count(1 / factor)}` : `Try rate × ${count(factor)}`;
  return retrain(label, ({ learningRate }) => ({ learningRate: scaled(learningRate, factor) }));
}

/** The power of ten, at least 10, that brings a rate near one that the optimiser is usually given. */
function ratesAway({ optimizer, learningRate }: Training, direction: 1 | -1): number {
  const usual = direction > 0 && (optimizer === "sgd" || optimizer === "adagrad") ? 0.1 : 0.02;
  return 10 ** (direction * Math.max(1, Math.round(direction * Math.log10(usual / learningRate))));
}

/** Each cause as the end of a sentence, and its fix. */
function cure({ cause, stage }: Diagnosis, { training, network }: Experiment): [string, Fix] {
  const penalty = (name: string, key: "l1" | "l2" | "weightDecay"): [string, Fix] => [
    `${name} of ${setting(training[key])} is too strong`,
    retrain(key === "weightDecay" ? "Remove the decay" : "Remove the penalty", () => ({ [key]: 0 })),
  ];
  switch (cause) {
    case "rate-high":
      return ["the learning rate is too high", changeRate(ratesAway(training, -1))];
    case "rate-low":
      return training.learningRate > 0
        ? ["the learning rate is so low that the weights barely move", changeRate(ratesAway(training, 1))]
        : ["the learning rate is 0", retrain("Try rate 0.01", () => ({ learningRate: 0.01 }))];
    case "momentum":
      return [
        `momentum of ${training.momentum} never slows down`,
        retrain("Try momentum 0.5", () => ({ momentum: 0.5 })),
      ];
    case "l1":
      return penalty("the L1 penalty", "l1");
    case "l2":
      return penalty("the L2 penalty", "l2");
    case "decay":
      return penalty("weight decay", "weightDecay");
    case "clipping":
      return ["clipping leaves almost nothing of each gradient", retrain("Stop clipping", () => ({ clipNorm: 0 }))];
    case "edit":
      return ["a weight was set very high by hand", { label: "Drop the edits", apply: (it) => ({ ...it, edits: [] }) }];
    case "inputs":
    case "uneven":
    case "large":
    case "small":
      return ["the inputs are not standardised", standardize];
    case "target":
      return ["the target’s values are very large", prepare("Standardise the target", { standardizeTarget: true })];
    case "start-zero":
      return ["every weight starts at zero, so no neuron can become different from the next", restart];
    case "start-small":
      return ["the starting weights are too small to carry a signal", restart];
    case "start-large":
      return ["the starting weights are too large", restart];
    case "dropout":
      return ["dropout silences most of the neurons", rebuild("Remove dropout", () => ({ dropout: 0 }))];
    case "linear":
      return ["with no activation, the network can only draw straight lines", addBends];
    case "narrow":
      return [
        `layer ${stage} may be too narrow for this data`,
        rebuild("Try wider layers", ({ width }) => ({ width: Math.max(16, Math.min(2 * width, width + 128)) })),
      ];
    case "step":
      return ["a step has no slope to pass back", rectify];
    case "depth":
      return [
        network.initScale < 1
          ? "small weights weaken the signal at each layer"
          : "the signal fades at each layer on its way back",
        rectify,
      ];
    case "rectifier":
      return [
        "with no slope they cannot recover",
        rebuild("Try Leaky ReLU", ({ activation }) =>
          catalogue.activations[activation].rectifier ? { activation: "leaky-relu" } : {},
        ),
      ];
    case "memorising":
      return ["the network is memorising its training examples", retrain("Add weight decay", moreDecay)];
  }
}

/** AdamW's decay is multiplied by the rate alone, where the others' joins the gradient. */
function moreDecay({ optimizer, weightDecay, learningRate }: Training): Partial<Training> {
  const usual = optimizer === "adamw" ? Number(Math.min(10, 0.005 / learningRate).toPrecision(1)) : 0.01;
  return { weightDecay: Math.max(usual, scaled(weightDecay, 3)) };
}

function inputSentence({ cause, amount, units }: Diagnosis, { inputs }: Description): string {
  const name = `“${inputs[units[0] ?? 0]}”`;
  if (cause === "uneven") return `${name} dwarfs the other inputs: its values are ${rounded(amount)}× as large.`;
  return `The inputs are far from the size of 1 that the starting weights expect: ${name} is around ${rounded(amount)}.`;
}

export function adviceFor(diagnosis: Diagnosis, { experiment, description, divergedAt }: Case): Advice {
  const { id, cause, since, amount, units } = diagnosis;
  const { layer = 0, width = 0 } = description.stages[diagnosis.stage] ?? {};
  const [reason, fix] = cure({ ...diagnosis, stage: layer + 1 }, experiment);
  const overshoot = id === "diverged" && (cause === "l2" || cause === "decay");
  const pull = overshoot ? ` for this rate, and multiplies each weight by ${rounded(amount)} at every update` : "";
  const saturated = cause === "rate-high" || cause === "start-large" ? ", which has saturated the units" : "";
  const gradient = Number.isFinite(amount) ? `${rounded(amount, 1)}× smaller than the output’s` : "zero";
  const never =
    width === 1 ? "The only unit" : units.length === width ? `All ${width} units` : `${units.length} of ${width} units`;
  const sentences = {
    diverged: `The loss exploded at step ${count(divergedAt)}: ${reason}${pull}.`,
    "dead-units": `${never} in layer ${layer + 1} never ${units.length > 1 ? "fire" : "fires"}: ${reason}.`,
    "vanishing-gradients": `Layer 1’s gradient is ${gradient}: ${reason}${saturated}.`,
    overfitting: `Validation has worsened since step ${count(since)}: ${reason}.`,
    stalled: `The loss is stuck, little or no better than guessing: ${reason}.`,
    "unscaled-inputs": inputSentence(diagnosis, description),
  };
  return { sentence: sentences[id], fix };
}
