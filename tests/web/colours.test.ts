// The colours as they are drawn, in both schemes, for typical eyes and for each kind of dichromacy.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { classStyle, drawLabelled, drawMark } from "../../web/plots/marks.ts";
import { classColour, legible, mix, signedColour } from "../../web/plots/palette.ts";

/** On linear light, at full severity: Machado, Oliveira and Fernandes (2009), as Chromium emulates them. */
const EYES = {
  typical: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deuteranopia: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritanopia: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
/** From linear sRGB to XYZ, as shares of D65 white. */
const XYZ = [0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728];

const times = (matrix, [a, b, c]) => [0, 3, 6].map((at) => matrix[at] * a + matrix[at + 1] * b + matrix[at + 2] * c);
const linear = (colour) => colour.map((it) => (it <= 10.31 ? it / 3294.6 : ((it / 255 + 0.055) / 1.055) ** 2.4));

function lab(colour, eye) {
  const seen = times(eye, linear(colour)).map((it) => Math.max(0, Math.min(1, it)));
  const [x, y, z] = times(XYZ, seen).map((it) => (it > 0.008856 ? Math.cbrt(it) : 7.787 * it + 16 / 116));
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/** The smallest distance in CIELAB between any two. About 2 is just noticeable. */
function leastDifference(colours, eye) {
  const places = colours.map((it) => lab(it, eye));
  return Math.min(
    ...places.flatMap((a, i) => places.slice(0, i).map((b) => Math.hypot(...a.map((it, k) => it - b[k])))),
  );
}

function contrast(one, other) {
  const [low, high] = [one, other].map((it) => times(XYZ, linear(it))[1] + 0.05).sort((a, b) => a - b);
  return high / low;
}

const theme = readFileSync("web/app/styles/theme.css", "utf8");

function coloursAfter(selector) {
  const [block] = theme.slice(theme.indexOf(selector)).split("}");
  const channels = (hex) => hex.match(/../g).map((it) => Number.parseInt(it, 16));
  return Object.fromEntries([...block.matchAll(/--([a-z-]+): #(\w+);/g)].map(([, name, hex]) => [name, channels(hex)]));
}

const light = coloursAfter(":root {");
const PALETTES = { light, dark: { ...light, ...coloursAfter('[data-scheme="dark"]'), dark: true } };
const CLASSES = [...Array(10).keys()];

/** The geometry that a drawing asks for, and the colour of its last outline. */
function record(palette, draw) {
  const calls = [];
  const context = new Proxy({}, { get: (own, key) => own[key] ?? ((...values) => calls.push([key, ...values])) });
  draw({ context, palette });
  return { geometry: JSON.stringify(calls), outline: context.strokeStyle.match(/\d+/g).slice(0, 3).map(Number) };
}

const MARK = { x: 0, y: 0, radius: 4 };
const markOf = (palette, index, hollow) =>
  record(palette, (surface) => drawMark(surface, { ...MARK, hollow, ...classStyle(index) }));

test("the simulation confuses what it should", () => {
  const [red, green] = [
    [200, 90, 60],
    [120, 135, 55],
  ];
  expect(leastDifference([red, green], EYES.typical)).toBeGreaterThan(50);
  expect(leastDifference([red, green], EYES.deuteranopia)).toBeLessThan(12);
  expect(contrast([0, 0, 0], [255, 255, 255])).toBeCloseTo(21);
});

test("with no colour at all, each class has its own shape and each label its own slice", () => {
  expect(new Set(CLASSES.map((index) => markOf(light, index, false).geometry)).size).toBe(10);
  const only = (label) => CLASSES.map((it) => it === label);
  const slices = CLASSES.map((label) => record(light, (surface) => drawLabelled(surface, MARK, only(label))).geometry);
  expect(new Set(slices).size).toBe(10);
});

describe.each(Object.entries(PALETTES))("%s", (_, palette) => {
  const pages = [palette.background, palette.surface, palette.raised];
  const washed = (name) => pages.map((page) => mix(page, palette[name], palette[name][3] / 255));
  const least = (colour, grounds) => Math.min(...grounds.map((ground) => contrast(colour, ground)));

  // Axe cannot tell the contrast of text over a gradient or a canvas.
  test("text has 4.5:1 on every ground that it is set on", () => {
    const tinted = ["wash", "positive-wash", "negative-wash"].flatMap(washed);
    expect(least(palette.ink, [...pages, ...tinted, palette.chosen, palette.line])).toBeGreaterThanOrEqual(4.5);
    for (const role of ["muted", "gradient"])
      expect(least(palette[role], [...pages, ...washed("wash")]), role).toBeGreaterThanOrEqual(4.5);
  });

  test("edges, wires and lines have 3:1", () => {
    for (const role of ["edge", "positive", "negative"])
      expect(least(palette[role], pages), role).toBeGreaterThanOrEqual(3);
    for (const index of CLASSES)
      expect(least(legible(classColour(index), palette), pages.slice(0, 2))).toBeGreaterThanOrEqual(3);
  });

  test("a mark's outline has 3:1 on its own class's field at its strongest", () => {
    for (const index of CLASSES) {
      const field = mix(palette.surface, classColour(index), palette.dark ? 0.24 : 0.36);
      for (const hollow of [false, true])
        expect(contrast(markOf(palette, index, hollow).outline, field), `class ${index}`).toBeGreaterThanOrEqual(3);
    }
  });

  test.each(Object.entries(EYES))("%s: classes and signs differ", (_, eye) => {
    const fills = CLASSES.map(classColour);
    const hollow = CLASSES.map((index) => markOf(palette, index, true).outline);
    const signs = (size) => [-size, size].map((value) => signedColour(value, palette));
    for (const pair of [fills.slice(0, 2), hollow.slice(0, 2), [palette.positive, palette.negative]])
      expect(leastDifference(pair, eye)).toBeGreaterThan(50);
    expect(leastDifference(signs(0.3), eye)).toBeGreaterThan(20);
    expect(leastDifference(fills.slice(0, 3), eye)).toBeGreaterThan(40);
    expect(leastDifference(fills, eye)).toBeGreaterThan(15);
  });
});
