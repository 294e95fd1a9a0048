// Names, heads and labels that must fit their room.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatR2, inTwoLines, shortened, toldApart } from "../../web/plots/format.ts";
import { layOut, placeHeads } from "../../web/plots/network/network-layout.ts";

const within = (room) => (text) => text.length <= room;

test.each([
  ["body mass g", 11, ["body mass g"]],
  ["flipper length mm", 11, ["flipper", "length mm"]],
  ["island = Torgersen", 11, ["island =", "Torgersen"]],
  ["concentration", 8, ["concent…"]],
])("%s in lines of %i", (name, room, lines) => {
  expect(inTwoLines(name, within(room))).toEqual(lines);
});

test("a cut name fills its room, and a very long one is measured a few times", async () => {
  const words = fc.stringMatching(/^[a-z]{1,30}$/);
  await fc.assert(
    fc.property(words, words, fc.boolean(), fc.integer({ min: 2, max: 70 }), (column, label, pair, room) => {
      const name = pair ? `${column} = ${label}` : column;
      expect(shortened(name, within(room))).toHaveLength(Math.min(room, name.length));
    }),
    { seed: 1, numRuns: 1000 },
  );
  let measured = 0;
  shortened("x".repeat(10_000), (text) => ++measured > 0 && text.length <= 12);
  expect(measured).toBeLessThan(20);
});

test("heads never overlap or leave the diagram", async () => {
  const widths = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 2, maxLength: 9 });
  await fc.assert(
    fc.property(widths, fc.integer({ min: 380, max: 1400 }), fc.integer({ min: 20, max: 110 }), (all, room, left) => {
      const stages = all.map((width, at) => ({ width, role: at === 0 ? "input" : "hidden" }));
      const head = Math.min(106, room / all.length);
      const lefts = placeHeads(layOut(stages, { width: room, height: 400 }, { left, right: 60, top: 70 }), head, room);
      for (const [at, edge] of [...lefts, room].entries()) {
        expect(edge).toBeGreaterThan((at > 0 ? lefts[at - 1] + head : 0) - 1e-6);
      }
    }),
    { seed: 1 },
  );
});

test("R² has three decimals wherever it is shown", () => {
  expect([0.0456, -0.0002, -0.25, 1, -123.4].map(formatR2)).toEqual(["0.046", "0.000", "−0.250", "1.000", "−123"]);
});

test("names that differ only at their ends are told apart, and others are cut as ever", () => {
  const degrees = ["BSc", "MSc"].map((degree) => `programme = Computer Science and Engineering (${degree})`);
  const cut = (name) => [shortened(name, within(14))];
  expect(toldApart([...degrees, "hours of study a week"], cut).flat()).toEqual([
    "prog… = …(BSc)",
    "prog… = …(MSc)",
    "hours of stud…",
  ]);
  expect(toldApart(["temperature_of_sensor_1", "temperature_of_sensor_2"], cut).flat()).toEqual(["…1", "…2"]);
});
