import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { decodeLink, encodeLink, isTensorFlowLink, readLink } from "../../web/formats/link/link.ts";
import { withDataset } from "../../web/state/editing/changes.ts";

const engine = await loadEngine();

async function open(link) {
  const { document, problems, ...rest } = await readLink(link);
  const opened = engine.open(document);
  expect([...problems, ...(opened.problems ?? [])]).toEqual([]);
  engine.rewind(0);
  return { ...opened, ...rest };
}

function expectLosses([train, validation], within) {
  const scores = engine.scores(true);
  expect(Math.abs(scores.train.loss - train)).toBeLessThan(within);
  expect(Math.abs(scores.validation.loss - validation)).toBeLessThan(within);
}

// What TensorFlow Playground computes for "#seed=0.12345" and each link: the first training point, the first weight,
// and the training and test losses after 0, 1 and 10 epochs. `note` marks the links that we train by other rules.
const KNOWN = [
  {
    link: "",
    point: [4.618077, -1.83544],
    weight: 0.15119,
    losses: [0.501581, 0.518106, 0.496359, 0.509423, 0.476346, 0.49631],
  },
  {
    link: "&dataset=xor&noise=20&activation=relu&networkShape=3&batchSize=7&xTimesY=true&xSquared=true",
    point: [5.096362, -2.197912],
    weight: 0.15119,
    losses: [0.78764, 0.669745],
    note: /shorter batch of 5\.$/,
  },
  {
    link: "&dataset=gauss&noise=50&activation=sigmoid&networkShape=&learningRate=0.1",
    point: [0.508665, 1.062298],
    weight: -0.101931,
    losses: [1.304977, 1.279894, 0.123757, 0.128623, 0.119748, 0.123601],
  },
  {
    link: "&dataset=spiral&noise=10&regularization=L1&regularizationRate=0.03&sinX=true&sinY=true&percTrainData=70",
    point: [3.013379, -2.364325],
    weight: -0.350593,
    losses: [0.510335, 0.515226],
    note: /L1 does not freeze/,
  },
  {
    link: "&problem=regression&noise=25&activation=linear&regularization=L2&regularizationRate=0.1&learningRate=0.01",
    point: [4.247774, 1.455119],
    weight: 0.189437,
    losses: [0.240884, 0.249068, 0.081029, 0.080423, 0.008753, 0.00897],
  },
  {
    link: "&problem=regression&regDataset=reg-gauss&noise=5&networkShape=8&batchSize=30",
    point: [4.247774, 1.455119],
    weight: 0.189437,
    losses: [0.137069, 0.142462, 0.036872, 0.041865, 0.030723, 0.035294],
  },
  {
    link: "&noise=30&xSquared=true&ySquared=true&ySquared_hide=true&cosX=true",
    point: [4.618077, -1.83544],
    weight: 0.15119,
    losses: [0.473603, 0.46557, 0.45069, 0.430827, 0.347579, 0.313842],
  },
  {
    link: "&initZero=true",
    point: [4.618077, -1.83544],
    weight: 0,
    losses: [0.5, 0.5, 0.49967, 0.500497, 0.499518, 0.501071],
  },
];

test.each(KNOWN)("TensorFlow Playground's own numbers: $link", async ({ link, point, weight, losses, note }) => {
  const opened = await open(`https://playground.tensorflow.org/#seed=0.12345${link}`);
  const { stepsPerEpoch } = opened.description;
  const first = engine.rowsOf([0]).columns.slice(0, 2);
  expect(first.map(({ values }) => values[0])).toEqual(point.map((value) => expect.closeTo(value, 5)));
  expect(engine.tensors(["0.weight"])[0].values[0]).toBeCloseTo(weight, 5);
  expectLosses(losses, 2e-6);
  expect(opened.note).toEqual(note && expect.stringMatching(note));
  if (note) return;
  engine.advance(stepsPerEpoch);
  expectLosses(losses.slice(2), 1e-5);
  engine.advance(9 * stepsPerEpoch);
  expectLosses(losses.slice(4), 1e-5);
});

describe("reading", () => {
  const documentOf = async (link) => (await readLink(link)).document;
  const plain = "#activation=relu&networkShape=3,2&seed=0.04620&xSquared=false";

  test.each([
    `https://example.edu/playground/?hl=en&noise=5${plain}`,
    plain.slice(1),
    plain.replaceAll("&", "&amp;"),
    plain.replaceAll("&", "&amp;amp;"),
    plain.replaceAll("&", "\\&"),
    plain.replace(",", "%2C"),
    plain.replace("0.04", "0.04\r\n> "),
    ...["\n", "/", "%0A", ").", "%20"].map((end) => plain + end),
    `#activation=linear&${plain.slice(1)}=true&unknown=1&noise=&x=0&y=False&cosY=true&sinX_hide=1`,
  ])("%j is the same as the plain link", async (link) => {
    expect(await documentOf(link)).toEqual(await documentOf(plain));
  });

  test("the seed is text, and a link without one always opens the same run", async () => {
    const start = async (link) => (await open(link)) && engine.checksum();
    expect(await start("#seed=0.04620")).not.toBe(await start("#seed=0.0462"));
    expect(await start("https://playground.tensorflow.org/")).toBe(await start("#noise=0"));
  });

  test("values beyond its controls are obeyed", async () => {
    const { experiment } = await open("#noise=250&learningRate=.15&networkShape=9,9,9,9,9,9,9,9,9,9&batchSize=5e1");
    expect(experiment).toMatchObject({ data: { noise: 2.5 }, training: { learningRate: 0.15, batchSize: 50 } });
    expect(experiment.network.hidden).toHaveLength(10);
    expect((await open("#noise=-5")).experiment.data.noise).toBe(-0.05);
  });

  test("every share of training rows is rounded down, as there", async () => {
    for (let percent = 5; percent <= 100; percent += 0.5) {
      const { description } = await open(`#percTrainData=${percent}`);
      expect(description.trainRows).toBe(Math.floor(5 * percent));
    }
  });

  test("an unknown choice gives the default and a note, and a bad number a problem", async () => {
    const { experiment, note } = await open("#activation=elu&regularization=l2&regularizationRate=1");
    expect([experiment.network.hidden[0].activation, experiment.training.l2]).toEqual(["tanh", 0]);
    expect(note).toMatch(/no activation=elu or regularization=l2/);
    expect((await readLink("#networkShape=4,x")).problems[0].message).toMatch(/networkShape must be numbers/);
  });

  test("hidden controls stay hidden", async () => {
    const hidden = async (link) => Object.keys((await readLink(link)).view.controls ?? {}).sort();
    expect(await hidden("#noise_hide=false&dataset_hide=1&x_hide=true")).toEqual([]);
    expect(await hidden("#resetButton_hide=true&percTrainData_hide=true")).toEqual([
      "newStart",
      "restart",
      "validation",
    ]);
    expect(await hidden("#regularization=L2&regularization_hide=true")).toEqual(["l1"]);
    expect(await hidden("#regularization=L2&regularizationRate_hide=true")).toEqual(["l1", "l2"]);
    expect(await hidden("#networkShape=3&numNodes1_hide=true&numHiddenLayers_hide=true")).toEqual(["layers", "width"]);
  });

  test("our own links are not mistaken for its links, and no text makes the reader throw", async () => {
    expect(isTensorFlowLink(`${encodeLink({ experiment: { version: 1 } })}&seed=1`)).toBe(false);
    const pair = fc.tuple(fc.constantFrom("seed", "noise", "networkShape", "batchSize", "x", "problem"), fc.string());
    const opens = async (pairs) => void engine.open(await documentOf(`#${pairs.map((it) => it.join("=")).join("&")}`));
    await fc.assert(fc.property(fc.array(pair), opens), { seed: 1 });
  });
});

describe("once open, it is an ordinary experiment", () => {
  const trained = (document) => {
    expect(engine.open(document).ok).toBe(true);
    engine.rewind(0);
    engine.advance(50);
    return engine.checksum();
  };

  test("with a link of our own", async () => {
    const { experiment } = await open("#seed=0.5&dataset=spiral&noise=15");
    const checksum = trained(experiment);
    await open("#seed=other");
    expect(trained(decodeLink(encodeLink({ experiment })).document)).toBe(checksum);
  });

  test("whose new random start keeps the points, and whose painted points are for training", async () => {
    const { experiment } = await open("#seed=0.5");
    const [{ coordinates }, checksum] = [engine.examples(), trained(experiment)];
    expect(trained({ ...experiment, initSeed: 1 })).not.toBe(checksum);
    expect(engine.examples().coordinates).toEqual(coordinates);
    const painted = engine.open({ ...experiment, data: { ...experiment.data, points: [[1, 1, 0]] } });
    expect(painted.description).toMatchObject({ trainRows: 251, validationRows: 250 });
  });

  test("in which another dataset gives what the link would with that dataset", async () => {
    const { experiment } = await open("#seed=0.5&dataset=spiral&networkShape=4&learningRate=0.01");
    for (const [source, keys] of [
      ["xor", "dataset=xor"],
      ["bumps", "problem=regression&regDataset=reg-gauss"],
    ]) {
      const direct = await open(`#seed=0.5&${keys}&networkShape=4&learningRate=0.01`);
      expect(engine.check(withDataset(experiment, source)).experiment).toEqual(direct.experiment);
    }
    const elsewhere = withDataset(experiment, "blobs");
    expect([elsewhere.data.textSeed, elsewhere.training.shuffle]).toEqual([undefined, true]);
  });
});
