// MNIST through the engine.
import { readFile } from "node:fs/promises";
import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { dataCommands } from "../../web/engine/trainer/data-commands.ts";
import { loadBuiltin } from "../../web/formats/datasets/load.ts";
import { STROKES } from "../e2e/strokes.ts";

const engine = await loadEngine();
beforeAll(async () => {
  const read = (file) => readFile(new URL(`../../build/public/data/${file}`, import.meta.url));
  engine.setTable("mnist", await loadBuiltin("mnist", read));
}, 60_000);

function train(data, steps) {
  const { description } = engine.open({ version: 1, data: { source: "mnist", ...data } });
  engine.rewind(0);
  for (let left = Math.min(steps, description.totalSteps); left > 0; left -= 50) engine.advance(Math.min(50, left));
  return description;
}
const accuracy = () => engine.scores(true).validation.metric;
const reading = (values) => values.at(-1).indexOf(Math.max(...values.at(-1)));

/** The centre of mass, and the longer side of the box around the ink. */
function measure(pixels) {
  const inked = [...pixels.entries()].filter(([, ink]) => ink > 0);
  const mass = inked.reduce((sum, [, ink]) => sum + ink, 0);
  const axes = [(index) => index % 28, (index) => Math.floor(index / 28)];
  const spans = axes
    .map((axis) => inked.map(([index]) => axis(index)))
    .map((at) => Math.max(...at) - Math.min(...at) + 1);
  const centre = axes.map((axis) => inked.reduce((sum, [index, ink]) => sum + axis(index) * ink, 0) / mass);
  return { centre, size: Math.max(...spans) };
}

test("784→128→10 passes 97% on the held-out digits in four epochs, and reads drawn ones", { timeout: 180_000 }, () => {
  const description = train({}, Number.POSITIVE_INFINITY);
  expect(description.stages.map(({ width }) => width)).toEqual([784, 128, 10]);
  expect([description.validationRows, description.totalSteps / description.stepsPerEpoch]).toEqual([10_000, 4]);
  expect(accuracy()).toBeGreaterThan(0.97);
  expect(STROKES.map((strokes) => reading(engine.probeDrawing(strokes)))).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);

  const commands = dataCommands(engine, () => description);
  const mistakes = commands.mistakenImages(12);
  expect(mistakes.filter(({ row, actual, predicted }) => row >= 60_000 && actual !== predicted)).toHaveLength(12);
  expect(commands.strongestImages({ stage: 2, unit: 7 }, 5).map(({ actual }) => actual)).toEqual([7, 7, 7, 7, 7]);
});

test("a drawing of any size and place is centred and scaled as the training images are", () => {
  train({}, 0);
  const real = Array.from({ length: 200 }, (_, row) => measure(engine.probeRow(row)[0]));
  const mean = (of) => real.reduce((sum, image) => sum + of(image), 0) / real.length;
  for (const strokes of STROKES) {
    const [pixels] = engine.probeDrawing(strokes);
    const { centre, size } = measure(pixels);
    for (const axis of [0, 1]) expect(Math.abs(centre[axis] - mean((image) => image.centre[axis]))).toBeLessThan(0.2);
    expect(Math.abs(size - mean((image) => image.size))).toBeLessThan(2.5);
    const [moved] = engine.probeDrawing(strokes.map((stroke) => stroke.map((value) => value / 5 + 3)));
    expect(Math.max(...moved.map((ink, index) => Math.abs(ink - pixels[index])))).toBeLessThan(0.01);
  }
  expect(Math.max(...engine.probeDrawing([])[0])).toBe(0);
  expect(Math.max(...engine.probeDrawing([[5, 5]])[0])).toBe(1);
});

test("shuffled pixels are learnt as well, and the same weights fail on shifted digits", { timeout: 120_000 }, () => {
  const outcome = (data) => {
    train(data, 200);
    return { accuracy: accuracy(), checksum: engine.checksum(), image: [...engine.probeRow(60_000)[0]] };
  };
  const [plain, shuffled, shifted] = [{}, { shufflePixels: true }, { shift: 4 }].map(outcome);
  expect(Math.abs(shuffled.accuracy - plain.accuracy)).toBeLessThan(0.015);
  expect(shuffled.image).not.toEqual(plain.image);
  expect(shuffled.image.toSorted()).toEqual(plain.image.toSorted());
  expect(shifted.checksum).toBe(plain.checksum);
  expect(shifted.accuracy).toBeLessThan(0.5);
  expect(shifted.image).toEqual(plain.image.map((_, index) => (index % 28 < 4 ? 0 : plain.image[index - 4])));
});
