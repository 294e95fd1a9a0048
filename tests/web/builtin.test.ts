import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { loadBuiltin } from "../../web/formats/datasets/load.ts";

const read = (file) => readFile(new URL(`../../build/public/data/${file}`, import.meta.url));
const numeric = (count) => Array(count).fill("numeric");

test.each([
  ["penguins", 344, ["categorical", "categorical", ...numeric(4), "categorical"]],
  ["iris", 150, [...numeric(4), "categorical"]],
  ["cars", 406, ["ignored", ...numeric(7)]],
  ["diamonds", 53_940, ["numeric", "categorical", "categorical", "categorical", ...numeric(6)]],
])("%s has its published rows and types", async (source, rows, types) => {
  const { columns } = await loadBuiltin(source, read);
  expect(columns.map(({ type }) => type)).toEqual(types);
  expect(columns[0].values).toHaveLength(rows);
});

test("a built-in table takes the experiment's overrides", async () => {
  const { columns } = await loadBuiltin("cars", read, { types: [{ name: "cylinders", type: "categorical" }] });
  expect(columns[2].labels).toEqual(["3", "4", "5", "6", "8"]);
});

test("MNIST is the training digits and then the official test digits", async () => {
  const { columns, images } = await loadBuiltin("mnist", read);
  expect([images.side, images.heldOut, images.pixels.length]).toEqual([28, 10_000, 70_000 * 784]);
  expect([...columns[0].values.subarray(0, 5)]).toEqual([5, 0, 4, 1, 9]);
  expect([...columns[0].values.subarray(60_000, 60_005)]).toEqual([7, 2, 1, 0, 4]);
  const mean = images.pixels.subarray(0, 60_000 * 784).reduce((sum, pixel) => sum + pixel, 0) / (60_000 * 784 * 255);
  expect(mean).toBeCloseTo(0.1307, 4); // the constant that PyTorch's examples normalise with
});

test("a host's error page in place of the data is reported", async () => {
  await expect(loadBuiltin("iris", async () => Buffer.from("<!doctype html>"))).rejects.toThrow(/missing or damaged/);
});
