import * as fc from "fast-check";
import { expect, test } from "vitest";
import { thin } from "../../web/engine/trainer/frame.ts";
import { classNames } from "../../web/panels/names.ts";
import { constant, difference, textOf } from "../../web/panels/step/arithmetic/expression.ts";
import { formatNumber, formatPercent, formatSetting, parseNumber, shortened } from "../../web/plots/format.ts";
import { lossCeiling } from "../../web/plots/loss/loss-chart.ts";
import { detailOf, layOut, tileOf, unitAt, wireAt, wireBetween } from "../../web/plots/network/network-layout.ts";

const SEED = { seed: 1 };
const MARGINS = { left: 30, right: 60, top: 70 };
const stagesOf = (widths) =>
  widths.map((width, index) => ({
    width,
    role: index === 0 ? "input" : index === widths.length - 1 ? "output" : "hidden",
  }));

test("numbers show three significant digits and a true minus sign", () => {
  const values = [-0.5, 0, 12.345, 999.7, 12_345.6, -2.5e-7, 3e12, Number.NaN];
  expect(values.map((value) => formatNumber(value))).toEqual([
    "−0.500",
    "0",
    "12.3",
    "1,000",
    "12,346",
    "−2.50e−7",
    "3.00e12",
    "–",
  ]);
  expect([0.996, 1, 0.5].map((share) => formatPercent(share))).toEqual(["99%", "100%", "50%"]);
});

test("a setting reads back exactly as shown, and decimal commas are understood", async () => {
  const settings = fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }));
  await fc.assert(
    fc.property(settings, (value) => parseNumber(formatSetting(value)) === value),
    SEED,
  );
  expect(["0,003", "1,5", "10,000", "", "fast"].map(parseNumber)).toEqual([0.003, 1.5, 10_000, undefined, undefined]);
});

test("the detail of a hidden layer changes after 8 and after 64 units", () => {
  expect([8, 9, 64, 65].map((width) => detailOf({ role: "hidden", width }))).toEqual([
    "tiles",
    "grid",
    "grid",
    "cells",
  ]);
});

test("any network fits its stage without overlap, and each unit is found where it is drawn", async () => {
  const widths = fc.array(fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 1024 })), {
    minLength: 2,
    maxLength: 10,
  });
  const sizes = fc.record({ width: fc.integer({ min: 540, max: 1200 }), height: fc.integer({ min: 200, max: 800 }) });
  await fc.assert(
    fc.property(widths, sizes, fc.nat(), (widths, size, pick) => {
      const layout = layOut(stagesOf(widths), size, MARGINS);
      let right = 0;
      for (const [stage, block] of layout.blocks.entries()) {
        expect(block.x).toBeGreaterThan(right);
        right = block.x + block.width;
        expect(block.y).toBeGreaterThanOrEqual(MARGINS.top);
        expect(block.y + block.height).toBeLessThanOrEqual(size.height);
        const unit = pick % block.count;
        const { x, y, width } = tileOf(block, unit);
        expect(unitAt(layout, { x: x + width / 2, y: y + width / 2 })).toEqual({ stage, unit });
      }
      expect(right).toBeLessThanOrEqual(size.width);
    }),
    SEED,
  );
});

test("each wire is found where it lands", () => {
  const layout = layOut(stagesOf([2, 4, 1]), { width: 700, height: 500 }, MARGINS);
  for (const unit of [0, 1, 2, 3]) {
    for (const term of [0, 1]) {
      const { to } = wireBetween(layout.blocks[0], term, layout.blocks[1], unit);
      expect(wireAt(layout, { x: to.x - 3, y: to.y }, 7)).toEqual({ stage: 1, unit, term });
    }
  }
  expect(wireAt(layout, { x: 200, y: 0 }, 7)).toBeUndefined();
});

test("an exploding loss does not flatten the rest of the chart", () => {
  const history = { train: Float32Array.of(1, 0.5, 1e30), validation: Float32Array.of(Number.NaN) };
  expect(lossCeiling({ history, chance: 0.7 })).toBeLessThan(4);
  expect(lossCeiling({ history: { train: [], validation: [] }, chance: Number.NaN })).toBe(1);
});

test("a wide matrix is thinned to evenly spaced columns", () => {
  const { rows, columns, values } = thin({
    shape: [2, 128],
    values: Float32Array.from({ length: 256 }, (_, index) => index),
  });
  expect([rows, columns, values[1], values[64], values[127]]).toEqual([2, 64, 2, 128, 254]);
});

test.each([
  ["Embarked = Q", 12, "Embarked = Q"],
  ["Embarked = Q", 10, "Embar… = Q"],
  ["island = Torgersen", 12, "is… = Torge…"],
  ["culmen length", 9, "culmen l…"],
])("%s in %i characters is %s", (name, room, expected) => {
  expect(shortened(name, (text) => text.length <= room)).toBe(expected);
});

test("a numbered class is named after its column", () => {
  const names = (target) => classNames({ task: "classification", targets: [target], classes: ["0", "1"] });
  expect(names("Survived")).toEqual(["Survived = 0", "Survived = 1"]);
  expect(names("class")).toEqual(["class 0", "class 1"]);
});

test("a difference shows the digits in which its sides differ", () => {
  expect(textOf(difference({ value: 0.999559 }, constant(1)))).toBe("0.99956 − 1");
  expect(textOf(difference({ value: 0.456789 }, constant(1)))).toBe("0.457 − 1");
});
