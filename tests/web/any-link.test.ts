// Links of every kind, drawn at random and damaged at random. None opens another experiment in silence.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { readEntries } from "../../web/formats/challenge/entries.ts";
import { readAttributes } from "../../web/formats/embed/attributes.ts";
import { ATTRIBUTES } from "../../web/formats/embed/messages.ts";
import { readPresentation } from "../../web/formats/embed/presentation.ts";
import { decodeLink, encodeLink, readLink } from "../../web/formats/link/link.ts";
import { experimentsOf, GENERATED } from "./drawn-experiments.ts";

const engine = await loadEngine();
const seeded = { seed: 1, numRuns: 300 };

const experiments = experimentsOf(...GENERATED).map((drawn) => engine.check(drawn).experiment);
const contents = fc.record({ experiment: experiments, step: fc.maxSafeNat(), view: fc.constant({ mode: "step" }) });

/** Characters lost, put in or repeated, at a share of the way through. */
const damage = fc.record({
  share: fc.nat(1000).map((it) => it / 1000),
  lost: fc.oneof(fc.nat(2), fc.constantFrom(18, 36, 9999)),
  put: fc.string({ unit: fc.constantFrom(..."Az0-_.#%&= \né"), maxLength: 3 }),
  repeated: fc.constantFrom(0, 0, 0, 18),
});

function damaged(text, { share, lost, put, repeated }) {
  const at = Math.round(share * text.length);
  return text.slice(0, at + repeated) + put + text.slice(at + lost);
}

test("a link opens as the experiment that it was made from, or says that it is damaged", async () => {
  const outcomes = { whole: 0, damaged: 0 };
  const property = fc.property(contents, fc.array(damage, { maxLength: 3 }), async (content, damages) => {
    const { problems, document, ...rest } = await readLink(damages.reduce(damaged, encodeLink(content)));
    outcomes[problems.length > 0 ? "damaged" : "whole"]++;
    if (damages.length > 0 && problems.length > 0) return;
    expect({ ...engine.check(document), ...rest }).toEqual({ ...content, problems: [] });
  });
  await fc.assert(property, { ...seeded, numRuns: 1500 });
  expect(Math.min(...Object.values(outcomes))).toBeGreaterThan(100);
});

test("a TensorFlow Playground link keeps its settings in any order, and shares as one of ours", async () => {
  const settings = fc.record({
    dataset: fc.constantFrom("circle", "xor", "gauss", "spiral"),
    activation: fc.constantFrom("tanh", "relu", "sigmoid", "linear"),
    networkShape: fc.array(fc.integer({ min: 1, max: 8 }), { maxLength: 6 }),
    learningRate: fc.constantFrom(0.00001, 0.03, 10),
    batchSize: fc.integer({ min: 1, max: 30 }),
    noise: fc.nat(50),
    percTrainData: fc.integer({ min: 10, max: 90 }),
    seed: fc.nat(99_999).map((digits) => `0.${digits}`),
  });
  const order = fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7], { minLength: 8 });
  const property = fc.property(settings, order, fc.constantFrom("&", "&amp;", "%26"), async (given, order, and) => {
    const pairs = order.map((index) => Object.entries(given)[index].join("="));
    const { document, problems } = await readLink(`https://playground.tensorflow.org/#${pairs.join(and)}`);
    expect(problems).toEqual([]);
    const { experiment, description } = engine.open(document);
    expect(experiment).toMatchObject({
      data: { source: given.dataset, noise: given.noise / 100, textSeed: given.seed },
      network: { hidden: given.networkShape.map((width) => ({ width, activation: given.activation })) },
      training: { learningRate: given.learningRate, batchSize: given.batchSize },
    });
    expect(description.trainRows).toBe(5 * given.percTrainData);
    expect(decodeLink(encodeLink({ experiment })).document).toEqual(experiment);
  });
  await fc.assert(property, seeded);
});

test("an element's JSON opens as it is written, and any attributes give a presentation that is valid", async () => {
  const words = fc.constantFrom("", "12", "-1", "loss", "width, play", "*", "dark", "step", "__proto__", "[", "{}");
  const others = fc.dictionary(fc.constantFrom(...ATTRIBUTES.slice(1)), fc.oneof(words, fc.string({ unit: "binary" })));
  const property = fc.property(experiments, others, fc.nat(2), (experiment, others, indent) => {
    const { link, overrides, problems } = readAttributes({
      ...others,
      experiment: ` ${JSON.stringify(experiment, null, indent)}\n`,
    });
    expect(decodeLink(link)).toEqual({ document: experiment, problems: [] });
    expect(problems.map(({ path }) => path)).toEqual("step" in others && overrides.step === undefined ? ["step"] : []);
    const { presentation } = readPresentation(overrides.view);
    expect(readPresentation(presentation)).toEqual({ presentation, problems: [] });
  });
  await fc.assert(property, seeded);
});

test("each entry to a challenge keeps its own link, however the list is written", async () => {
  const name = fc.constantFrom("Ada Lovelace", "Zoë O'Neil", "李明", "Jean-Luc", "s1234", "v1");
  const row = fc.constantFrom(
    (name, link) => `${name} ${link}`,
    (name, link) => `"${name}","${link}"`,
    (name, link) => `${link}\t${name}`,
    (name, link) => `${name}: <${link}>`,
    (name, link) => `- [${name}](${link})`,
    (name, link) => `${name}\n${link}`,
    (name, link) => `> ${name} ${link.replace(/.{70}(?=.)/g, "$&\n> ")}`,
  );
  const entry = fc.record({ name, link: contents.map(encodeLink), row });
  const property = fc.property(
    fc.array(entry, { minLength: 1, maxLength: 4 }),
    fc.constantFrom("\n", "\r\n", "\n\n"),
    (entries, end) => {
      const text = entries.map(({ name, link, row }) => row(name, `https://example.edu/play/${link}`)).join(end);
      expect(readEntries(text)).toMatchObject(entries.map(({ name, link }) => ({ name, link })));
    },
  );
  await fc.assert(property, seeded);
});

test("a row with a million empty cells is read without backtracking", () => {
  const link = encodeLink({ experiment: { version: 1 } });
  expect(readEntries(`Ada${"\t".repeat(1e6)}Lovelace\n${link}`)).toEqual([{ line: 2, name: "Ada, Lovelace", link }]);
});
