// Translates a TensorFlow Playground link into an ordinary experiment. docs/links.md has the rules.
import type { Draft, Problem } from "../../engine/types.ts";
import type { DecodedLink } from "./link.ts";

/** TensorFlow Playground would pick one at random. With ours, a link opens the same run every time. */
const USUAL_SEED = "0.12345";
/** It trains until it is stopped, and a run of ours has a budget. */
const EPOCHS = 1000;
/** A list of widths this long is refused already, so the rest need not be read. */
const MOST_LISTED = 1000;

// In each of these, the first is the default.
const ACTIVATIONS = ["tanh", "relu", "sigmoid", "linear"] as const;
const CLASSES = ["circle", "xor", "gauss", "spiral"] as const;
const SURFACES = ["reg-plane", "reg-gauss"] as const;
const PENALTIES = ["none", "L1", "L2"] as const;
const PROBLEMS = ["classification", "regression"] as const;

/** Its inputs and ours, in the order in which they enter the network. */
const INPUTS = {
  x: "x1",
  y: "x2",
  xSquared: "x1^2",
  ySquared: "x2^2",
  xTimesY: "x1*x2",
  sinX: "sin(x1)",
  sinY: "sin(x2)",
};

/** Its `NAME_hide` flags, and the controls of ours that each hides. */
const HIDDEN = {
  playButton: ["play"],
  stepButton: ["step"],
  resetButton: ["restart", "newStart"],
  learningRate: ["learningRate"],
  activation: ["activation"],
  regularizationRate: ["l1", "l2"],
  dataset: ["dataset"],
  noise: ["noise"],
  batchSize: ["batchSize"],
  percTrainData: ["validation"],
  numHiddenLayers: ["layers"],
};

/** The `key=value` pairs of a link, read by TensorFlow Playground's rules. */
class Settings {
  readonly problems: Problem[] = [];
  /** Pairs that name a choice it does not have, as its forks' links do. */
  readonly ignored: string[] = [];
  private readonly pairs: Map<string, string | undefined>;

  constructor(fragment: string) {
    this.pairs = new Map(fragment.split("&").map((pair) => pair.split("=") as [string, string | undefined]));
  }

  text(key: string): string | undefined {
    return this.pairs.get(key) || undefined;
  }

  choice<Id extends string>(key: string, ids: readonly [Id, ...Id[]]): Id {
    const chosen = ids.find((id) => id === this.text(key));
    if (!chosen && this.text(key)) this.ignored.push(`${key}=${this.text(key)?.slice(0, 20)}`);
    return chosen ?? ids[0];
  }

  flag(key: string, usual = false): boolean {
    return this.text(key) ? this.text(key) !== "false" : usual;
  }

  hides(name: string): boolean {
    return this.text(`${name}_hide`) === "true";
  }

  number(key: string, usual: number): number {
    return this.valid(key, "a number", [Number(this.text(key) ?? usual)])?.[0] ?? usual;
  }

  /** Here alone an empty value is not the default: it is an empty list. */
  numbers(key: string, usual: number[]): number[] {
    if (this.pairs.get(key) === undefined) return usual;
    return (
      this.valid(key, "numbers joined by commas", this.text(key)?.split(",", MOST_LISTED).map(Number) ?? []) ?? usual
    );
  }

  private valid(key: string, allowed: string, values: number[]): number[] | undefined {
    if (values.every(Number.isFinite)) return values;
    this.problems.push({ path: "link", message: `This TensorFlow Playground link's ${key} must be ${allowed}.` });
    return undefined;
  }
}

/** The part after "#" as a browser would give it, without what HTML, Markdown, mail and a sentence's end add. */
function fragmentOf(link: string): string {
  const repaired = link
    .replace(/[\r\n]+[\s>]*|\\(?=[&_=#])|[\u00ad\u200b]|%0[ad]/gi, "")
    .replace(/%(26|2c|3d|23)/gi, (escaped) => decodeURIComponent(escaped))
    .replace(/&(amp;|#0*38;)+/g, "&");
  const start = repaired.indexOf("#");
  const fragment = start < 0 && /^\s*(https?:|playground\.)/.test(repaired) ? "" : repaired.slice(start + 1);
  // The lookbehind keeps a long run of these characters from being tried at every place in it.
  const trimmed = fragment.trim().replace(/(?<![\s/.,;)>"']|%20)([\s/.,;)>"']|%20)+$/, "");
  return new URL(`about:blank#${trimmed}`).hash.slice(1);
}

/** Keeps 0.07 from becoming 0.07000000000000001 in the controls. */
const fraction = (percent: number) => Number((percent / 100).toPrecision(15));

function experimentOf(link: Settings) {
  const regression = link.choice("problem", PROBLEMS) === "regression";
  const surface = () => (link.choice("regDataset", SURFACES) === "reg-plane" ? "plane" : "bumps");
  const activation = link.choice("activation", ACTIVATIONS);
  const penalty = link.choice("regularization", PENALTIES);
  const strength = link.number("regularizationRate", 0);
  const inputs = Object.entries(INPUTS).filter(
    ([key]) => link.flag(key, key === "x" || key === "y") && !link.hides(key),
  );
  return {
    version: 1,
    data: {
      source: regression ? surface() : link.choice("dataset", CLASSES),
      textSeed: link.text("seed") ?? USUAL_SEED,
      samples: regression ? 1200 : 500,
      noise: fraction(link.number("noise", 0)),
      validation: fraction(100 - link.number("percTrainData", 50)),
      inputs: inputs.map(([, id]) => id),
    },
    network: {
      hidden: link.numbers("networkShape", [4, 2]).map((width) => ({ width: Math.ceil(width), activation })),
      init: link.flag("initZero") ? "zeros" : "tf-playground",
      output: regression ? "linear" : "tanh",
    },
    training: {
      loss: "half-mse",
      optimizer: "sgd",
      learningRate: link.number("learningRate", 0.03),
      batchSize: link.number("batchSize", 10),
      epochs: EPOCHS,
      shuffle: false,
      l1: penalty === "L1" ? strength : 0,
      l2: penalty === "L2" ? strength : 0,
    },
  } satisfies Draft;
}

function hiddenControls(link: Settings, layers: unknown[]): string[] {
  const named = Object.entries(HIDDEN).flatMap(([name, ids]) => (link.hides(name) ? ids : []));
  // With the menu of penalties gone, only the chosen one can be given a strength.
  const unchosen = ["L1", "L2"].filter((it) => link.hides("regularization") && link.text("regularization") !== it);
  // We have one control for all the inputs and one for all the widths.
  const inputs = Object.keys(INPUTS)
    .slice(2)
    .every((key) => link.hides(key));
  const widths = layers.length > 0 && layers.every((_, index) => link.hides(`numNodes${index + 1}`));
  return [
    ...named,
    ...unchosen.map((it) => it.toLowerCase()),
    ...(inputs ? ["inputs"] : []),
    ...(widths ? ["width"] : []),
  ];
}

/** One line on where our usual rules will train this experiment differently, if they will. */
function noteOn({ data, training }: ReturnType<typeof experimentOf>, ignored: string[]): string | undefined {
  const rows = Math.floor(data.samples * (1 - data.validation) + 1e-7);
  const leftover = rows % training.batchSize;
  const differences = [
    training.l1 > 0 && "L1 does not freeze weights at zero",
    leftover > 0 && `each epoch ends with a shorter batch of ${leftover}`,
  ].filter(Boolean);
  const sentences = [
    differences.length > 0 && `Training will differ from TensorFlow Playground’s: here ${differences.join(", and ")}.`,
    ignored.length > 0 && `TensorFlow Playground has no ${ignored.join(" or ")}, so the default is used.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

/** As in TensorFlow Playground, the link opens paused at its start. */
export function translateLink(text: string): DecodedLink {
  const link = new Settings(fragmentOf(text));
  const document = experimentOf(link);
  const hidden = hiddenControls(link, document.network.hidden);
  const view = hidden.length > 0 ? { controls: Object.fromEntries(hidden.map((id) => [id, "hidden"])) } : {};
  return { document, step: 0, view, note: noteOn(document, link.ignored), problems: link.problems };
}
