// Every control that a teacher can lock or hide, and what it can change. Links store these ids, so they are frozen.
import type { Experiment, Layer } from "../../engine/types.ts";

/**
 * `paths` are the parts of the document that a control sets; with none, it changes no experiment. `brings` are
 * further paths, or beginnings of paths, that may follow when it is used.
 */
export type Control = { label: string; paths: string[]; brings?: string[] };

const action = (label: string): Control => ({ label, paths: [] });
const setting = (label: string, ...paths: string[]): Control => ({ label, paths });

/** A setting's id is its key in the document. */
export const CONTROL_GROUPS = {
  Running: {
    play: action("Play and pause"),
    step: action("One step"),
    restart: action("Restart"),
    newStart: setting("New random start", "initSeed"),
    speed: action("Speed"),
    rewind: action("Rewind"),
    mode: action("Mode switch"),
    inspect: action("Inspect"),
    judge: action("Judge"),
    vary: action("What Compare varies"),
  },
  Data: {
    dataset: {
      ...setting("Dataset", "data.source", "data.file"),
      brings: ["data.", "training.loss", "network.output"],
    },
    paint: setting("Paint", "data.points"),
    shape: setting("Curve shape", "data.shape"),
    samples: setting("Examples", "data.samples"),
    noise: setting("Noise", "data.noise"),
    classes: setting("Classes", "data.classes"),
    dimensions: { ...setting("Dimensions", "data.dimensions"), brings: ["data.inputs", "data.task", "data.points"] },
    outputs: setting("Outputs", "data.outputs"),
    separation: setting("Separation", "data.separation"),
    validation: setting("Validation share", "data.validation"),
    test: setting("Test share", "data.test"),
    inputs: setting("Input features", "data.inputs"),
    columns: {
      ...setting("Target and column types", "data.target", "data.task", "data.missing", "data.types"),
      brings: ["data.inputs", "training.loss", "network.output"],
    },
    standardize: setting("Standardise inputs", "data.standardize"),
    standardizeTarget: setting("Standardise target", "data.standardizeTarget"),
    shift: setting("Shift digits", "data.shift"),
    shufflePixels: setting("Shuffle pixels", "data.shufflePixels"),
  },
  Network: {
    layers: setting("Add and remove layers", "network.hidden.length"),
    width: setting("Width", "network.hidden.width"),
    activation: setting("Activation", "network.hidden.activation"),
    norm: setting("Normalisation", "network.hidden.norm"),
    dropout: setting("Dropout", "network.hidden.dropout"),
    residual: setting("Residual block", "network.hidden.residual"),
    weights: setting("Weights by hand", "edits.parameter"),
    init: setting("Initialisation", "network.init"),
    initScale: setting("Initial scale", "network.initScale"),
    output: setting("Output squashing", "network.output"),
  },
  Training: {
    learningRate: setting("Learning rate", "training.learningRate"),
    optimizer: setting("Optimiser", "training.optimizer"),
    batchSize: setting("Batch size", "training.batchSize"),
    loss: setting("Loss", "training.loss"),
    momentum: { ...setting("Momentum", "training.momentum"), brings: ["training.nesterov"] },
    nesterov: setting("Nesterov", "training.nesterov"),
    epochs: setting("Epochs and Keep going", "training.epochs"),
    schedule: setting("Schedule", "training.schedule"),
    patience: setting("Patience", "training.patience"),
    shuffle: setting("Shuffle", "training.shuffle"),
    weightDecay: setting("Weight decay", "training.weightDecay"),
    l1: setting("L1 penalty", "training.l1"),
    l2: setting("L2 penalty", "training.l2"),
    clipNorm: setting("Clipping", "training.clipNorm"),
  },
} satisfies Record<string, Record<string, Control>>;

type Groups = typeof CONTROL_GROUPS;
export type ControlId = { [Group in keyof Groups]: keyof Groups[Group] }[keyof Groups];

export const CONTROLS: Record<ControlId, Control> = Object.assign({}, ...Object.values(CONTROL_GROUPS));
export const controlIds = Object.keys(CONTROLS) as ControlId[];

export const accesses = ["editable", "locked", "hidden"] as const;
export type Access = (typeof accesses)[number];

/** "*" stands for every control that is not named, and for any path that no control sets. */
export type Controls = Partial<Record<ControlId | "*", Access>>;

/** Where an embed starts from: the four controls that state what the experiment is, as labels, and nothing else. */
export const FEW_CONTROLS: Controls = {
  "*": "hidden",
  dataset: "locked",
  width: "locked",
  activation: "locked",
  learningRate: "locked",
};

export function accessOf(controls: Controls, id: ControlId | "*"): Access {
  return controls[id] ?? controls["*"] ?? "editable";
}

export function controlFor(path: string): ControlId | "*" {
  return controlIds.find((id) => CONTROLS[id].paths.includes(path)) ?? "*";
}

/** The paths at which `after` differs from `before` in a way that no editable control could have caused. */
export function forbiddenChanges(controls: Controls, before: Experiment, after: Experiment): string[] {
  const editable = (id: ControlId | "*") => accessOf(controls, id) === "editable";
  const changed = changedPaths(before, after, editable("layers"));
  const used = controlIds.filter((id) => editable(id) && CONTROLS[id].paths.some((path) => changed.includes(path)));
  const brought = used.flatMap((id) => CONTROLS[id].brings ?? []);
  return changed.filter((path) => !editable(controlFor(path)) && !brought.some((start) => path.startsWith(start)));
}

/** A dataset brings a network and training settings of its own. Those that may not change stay as they were. */
export function keepingLocked(controls: Controls, before: Experiment, after: Experiment): Experiment {
  if (!changedPaths(before, after, true).some((path) => controlFor(path) === "dataset")) return after;
  const kept = { ...after, network: { ...after.network }, training: { ...after.training } };
  for (const path of forbiddenChanges(controls, before, after)) {
    const [section, key = ""] = path.split(".");
    if (section !== "network" && section !== "training") continue;
    Reflect.set(kept[section], key, Reflect.get(before[section], key));
  }
  return kept;
}

/** Layers added to a network that has none take their locked settings from `last`, the layer that was removed last. */
export function keepingLayerLocks(controls: Controls, last: Layer, after: Experiment): Experiment {
  const locked = Object.entries(last).filter(([id]) => accessOf(controls, id as ControlId) !== "editable");
  const hidden = after.network.hidden.map((layer) => ({ ...layer, ...Object.fromEntries(locked) }));
  return { ...after, network: { ...after.network, hidden } };
}

const text = (value: unknown) => JSON.stringify(value);
const bringsNew = (before: unknown[], after: unknown[]) => {
  const known = new Set(before.map(text));
  return after.some((value) => !known.has(text(value)));
};

function differingKeys(before: object, after: object): string[] {
  const keys = Object.keys({ ...before, ...after });
  return keys.filter((key) => text(Reflect.get(before, key)) !== text(Reflect.get(after, key)));
}

/**
 * Any change of setting drops the mid-run edits and keeps the rate then in force, so only a new edit or a new rate
 * counts. Where layers may come and go they have no fixed places, so only a value that none of them had counts.
 */
function changedPaths(before: Experiment, after: Experiment, layersMove: boolean): string[] {
  const plain = ({ data, network, training, edits: _, ...rest }: Experiment) => ({
    ...rest,
    ...prefixed("data", data),
    ...prefixed("network", { ...network, hidden: undefined, "hidden.length": network.hidden.length }),
    ...prefixed("training", { ...training, learningRate: undefined }),
  });
  const rates = ({ training, edits }: Experiment) =>
    [training, ...edits].flatMap((it) => ("learningRate" in it ? it.learningRate : []));
  const weights = ({ edits }: Experiment) => edits.filter((edit) => "parameter" in edit);

  const layerKeys = Object.keys(before.network.hidden[0] ?? {}).filter((key) => {
    const [was = [], is = []] = [before, after].map(({ network }) => network.hidden.map((it) => Reflect.get(it, key)));
    return layersMove || was.length !== is.length ? bringsNew(was, is) : text(was) !== text(is);
  });
  return [
    ...differingKeys(plain(before), plain(after)),
    ...layerKeys.map((key) => `network.hidden.${key}`),
    ...(bringsNew(rates(before), rates(after)) ? ["training.learningRate"] : []),
    ...(bringsNew(weights(before), weights(after)) ? ["edits.parameter"] : []),
  ];
}

function prefixed(section: string, members: object): object {
  return Object.fromEntries(Object.entries(members).map(([key, value]) => [`${section}.${key}`, value]));
}
