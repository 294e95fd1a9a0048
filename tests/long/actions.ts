// What the monkey can do. Each action says what it did, or answers undefined if the page does not offer it just now.
// `weight` is how often it is tried.
import { catalogue } from "../../web/engine/types.ts";

const PENALTIES = [0, 0, 0.001, 0.1];

/** Values that keep a run small. The last of most is refused. */
const TYPED = {
  "Learning rate": [0.001, 0.01, 0.03, 0.1, 1, 30, -1],
  "Batch size": [1, 10, 32, 32, "full", 0],
  Epochs: [0, 1, 5, 20, 20, 60, 2.5],
  Patience: [0, 0, 2, -3],
  Momentum: [0, 0.9, 2],
  "Weight decay": PENALTIES,
  "L1 penalty": PENALTIES,
  "L2 penalty": PENALTIES,
  "Clip gradients": [0, 0.1],
  "Starting scale": [0, 1, 1, 20],
  Neurons: [1, 2, 5, 9, 0],
  Dropout: [0, 0.2, 1],
  Points: [10, 60, 200, 1],
  Noise: [0, 0.2, 7],
  Classes: [2, 3, 4, 99],
  Dimensions: [1, 2, 3, 6, 0],
  Outputs: [1, 2, 3, 0],
  "Held out": [0, 0.2, 0.5, 1],
};
const TYPED_FIELD = new RegExp(`^(${Object.keys(TYPED).join("|")})$`);

const SMALL_DATASETS = catalogue.datasets.filter(({ id }) => !["mnist", "diamonds", "table"].includes(id));
const SMALL_DATASET = new RegExp(`^(${SMALL_DATASETS.map(({ label }) => label).join("|")}|Draw .*)$`);

const SETTINGS = /^(Training:|Layer \d+:|Data:|Output layer:|features|scaling|Columns and rows)/;
const RADIO = "input[type=radio]";
const TIMELINE = "[role=slider][aria-label=Timeline]";

export const typeWidths = (hands, widths) =>
  hands.type(/^Architecture$/, ({ value }) => {
    const [inputs, ...rest] = value.split(/\D+/);
    return [inputs, ...widths, rest.at(-1)].join(" ");
  });

/** Works a control of a popover, which it opens if need be. */
async function changeSetting({ hands }) {
  const inside = (selector) => `[role=dialog] ${selector}`;
  const change = hands.pick([
    () => hands.type(TYPED_FIELD, ({ name }) => hands.pick(TYPED[name]), inside("input[type=text]")),
    () => hands.type(TYPED_FIELD, ({ name }) => hands.pick(TYPED[name]), inside("input[type=text]")),
    () => hands.choose(inside("select")),
    () => hands.press(undefined, inside(":is([type=checkbox], [type=radio])")),
    () => hands.drag(inside("[type=range]"), /rate|Dropout|Noise|Held out|Neurons/, sideways(hands, 0.4)),
  ]);
  return (await change()) ?? ((await hands.press(SETTINGS, "[aria-expanded=false]")) && (await change()));
}

const sideways = (hands, reach) => [0, 1, 2].map(() => [0.03 + reach * hands.random(), 0.5]);

async function pickDataset({ hands }) {
  if (hands.random() < 0.7) await hands.press(/^Data:/, "[aria-expanded=false]");
  return hands.press(SMALL_DATASET, ".tile-button[aria-pressed=false]");
}

async function setWeight({ hands }) {
  const type = () => hands.type(/^(Weight from|Bias)/, () => hands.pick([0, -2, 0.5, 1e30]));
  const typed = await type();
  if (typed) return typed;
  await hands.keys(["ArrowRight", "ArrowDown", "Enter"], "[role=application][aria-label^=Network]");
  await hands.lookout("answered");
  return type();
}

async function paint({ hands }) {
  await hands.press(/^Paint$/, "[aria-pressed=false]");
  const place = () => [0.1 + 0.8 * hands.random(), 0.1 + 0.8 * hands.random()];
  return hands.drag(".easel", undefined, [place(), place()]);
}

const drop =
  (kind) =>
  ({ hands, files }) =>
    files[kind].length > 0 ? hands.drop(files.named(hands.pick(files[kind]))) : undefined;

const press =
  (name, selector = undefined) =>
  ({ hands }) =>
    hands.press(name, selector);

const shortcut =
  (...keys) =>
  ({ hands }) =>
    hands.keys([hands.pick(keys)]);

/** Each of these is at most one change to the experiment, which one Undo takes back. */
export const EDITS = {
  setting: { weight: 18, act: changeSetting },
  neurons: { weight: 5, act: press(/^(Add neuron|Remove neuron|Remove layer|Add layer)/) },
  architecture: {
    weight: 4,
    act: ({ hands }) => typeWidths(hands, hands.pick([[], [1], [3], [4], [6, 2], [3, 3, 3], [9000]])),
  },
  dataset: { weight: 4, act: pickDataset },
  chip: { weight: 4, act: press(/^Reset: /) },
  "new start": { weight: 1, act: press(/^New random start$/) },
  weight: { weight: 3, act: setWeight },
  paint: { weight: 2, act: paint },
  "drop a table": { weight: 2, act: drop("tables") },
  "drop weights": { weight: 2, act: drop("weights") },
  "drop a saved experiment": { weight: 1, act: drop("saved") },
};

/** The page must refuse each of these. */
export const REFUSALS = [
  drop("bad"),
  drop("bad"),
  ({ hands }) => typeWidths(hands, [9000]),
  ({ hands }) => typeWidths(hands, ["wide"]),
  async ({ hands }) => (await hands.press(/^Training:/)) && hands.type(/^Learning rate$/, () => -1),
];

export const ACTIONS = {
  ...EDITS,
  "drop a bad file": { weight: 2, act: drop("bad") },
  play: { weight: 8, act: press(/^(Play|Keep going)$/) },
  pause: { weight: 3, act: press(/^Pause$/) },
  speed: { weight: 2, act: press(/^(Slow|Watch|Fast|Instant)$/, RADIO) },
  transport: { weight: 2, act: press(/^(One step|Restart)$/) },
  shortcut: { weight: 3, act: shortcut("Space", "Space", ".", ",", "r", "n", "Escape") },
  scrub: { weight: 3, act: ({ hands }) => hands.drag(TIMELINE, undefined, sideways(hands, 0.95)) },
  seek: {
    weight: 4,
    act: ({ hands }) => hands.keys([hands.pick(["Home", "End", "PageUp", "PageDown", "ArrowLeft"])], TIMELINE),
  },
  undo: { weight: 5, act: press(/^Undo$/) },
  redo: { weight: 5, act: press(/^Redo$/) },
  "undo by key": { weight: 2, act: shortcut("Control+z", "Control+z", "Control+Shift+z") },
  back: {
    weight: 1,
    act: ({ hands }) =>
      hands.page.evaluate(async () => {
        if (!navigation.entries()[navigation.currentEntry.index - 1]?.sameDocument) return undefined;
        await navigation.back().finished.catch(() => "The page wrote its address first.");
        return "go back";
      }),
  },
  train: { weight: 14, act: press(/^Train$/, `${RADIO}:not(:checked)`) },
  "other mode": { weight: 2, act: press(/^(Step|Compare)$/, `${RADIO}:not(:checked)`) },
  walk: { weight: 8, act: press(undefined, ".step-bar button") },
  vary: { weight: 3, act: ({ hands }) => hands.choose(".axes select") },
  "pin or open": { weight: 8, act: press(/^(Pin|Open|Unpin|Cancel|Resume)/, ".compare button") },
  look: { weight: 2, act: press(/^(Inspect|Judge the network.*|[\d,]+ parameters?)$/) },
  // The offer for a network past the limits is the largest one within them.
  offer: { weight: 3, act: press(/^(?!Use hidden layers|Choose)/, ".notices button") },
};

/** Each action's name, as many times as its weight. */
export const lotsFor = (actions) => Object.entries(actions).flatMap(([name, { weight }]) => Array(weight).fill(name));
