import * as fc from "fast-check";
import { expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { nextSliceSteps, restAfterFrame, stepsPerSecond } from "../../web/engine/trainer/pacing.ts";
import { catalogue } from "../../web/engine/types.ts";
import { formatArchitecture, parseArchitecture } from "../../web/state/editing/architecture.ts";
import { datasetOf, rateAt, withDataset, withEdit, withSetting } from "../../web/state/editing/changes.ts";
import { Stroke } from "../../web/state/editing/painting.ts";

const SEED = { seed: 1 };

test("Watch starts at ten updates a second and doubles every two seconds", () => {
  let step = 0;
  for (let millisecond = 0; millisecond < 6000; millisecond++) step += stepsPerSecond("watch", step) / 1000;
  expect(stepsPerSecond("watch", 0)).toBe(10);
  expect(stepsPerSecond("watch", step)).toBeCloseTo(80, 0);
});

test("slices stay finite on a coarse clock, and frames take under a tenth of the time", () => {
  expect([nextSliceSteps(100, 0), nextSliceSteps(100, 16), nextSliceSteps(1, 900)]).toEqual([400, 50, 1]);
  expect(50 / (50 + restAfterFrame(50))).toBeLessThan(0.1);
});

test("an architecture reads back, with any separator", async () => {
  const width = fc.integer({ min: 1, max: 9999 });
  const architectures = fc.record({ inputs: width, hidden: fc.array(width), outputs: width });
  await fc.assert(
    fc.property(architectures, fc.constantFrom("→", " -> ", ">", "-", "x", ", ", " "), (architecture, separator) => {
      expect(parseArchitecture(formatArchitecture(architecture).replaceAll("→", separator))).toEqual(architecture);
    }),
    SEED,
  );
  for (const text of ["", "2", "2→0→1", "2→1.5→1", "two→1"]) expect(parseArchitecture(text)).toBeUndefined();
});

test("from any dataset to any other, untouched settings become the new defaults and changed ones stay valid", async () => {
  const engine = await loadEngine();
  for (const from of catalogue.datasets) {
    let changed = withSetting(from.defaults, "training", "l2", 0.125);
    for (const [key, value] of Object.entries({ noise: 0.75, classes: 3, validation: 0.4, points: [[0, 0, 1]] })) {
      if (key in changed.data) changed = withSetting(changed, "data", key, value);
    }
    for (const to of catalogue.datasets) {
      expect(withDataset(from.defaults, to.id)).toEqual(to.defaults);
      const { experiment, problems } = engine.check(withDataset(changed, to.id));
      expect([problems, experiment.training.l2, experiment.data.points ?? []]).toEqual([[], 0.125, []]);
    }
  }
});

test("an edit replaces its twin at that step, and cuts off later ones", () => {
  const weight = (step, index, value) => ({ step, parameter: "0.weight", index, value });
  const edits = [{ step: 2, learningRate: 1 }, weight(5, 0, 1), weight(5, 1, 1), { step: 9, learningRate: 2 }];
  const experiment = { ...datasetOf("circle").defaults, edits };
  expect(withEdit(experiment, weight(5, 0, 3)).edits).toEqual([edits[0], edits[2], weight(5, 0, 3)]);
  expect([1, 2, 8, 9].map((step) => rateAt(experiment, step))).toEqual([0.03, 1, 1, 2]);
});

const PLANE = { view: "plane", bounds: { left: -6, right: 6, bottom: -6, top: 6 } };

test("a stroke stays on the plot, and the eraser along the same path removes it", async () => {
  const coordinate = fc.double({ min: -9, max: 9, noNaN: true });
  await fc.assert(
    fc.property(fc.array(fc.tuple(coordinate, coordinate), { minLength: 1 }), ([start, ...rest]) => {
      const along = (brush, points) => {
        const stroke = new Stroke(PLANE, brush, points, start);
        for (const position of rest) stroke.moveTo(position);
        return stroke.points;
      };
      const painted = along(2, []);
      expect(painted.length).toBeGreaterThan(0);
      expect(painted.every(([x, y, label]) => Math.abs(x) <= 6 && Math.abs(y) <= 6 && label === 2)).toBe(true);
      expect(along("erase", painted)).toEqual([]);
    }),
    SEED,
  );
});

test("with no brush, a drag moves the painted point under it and nothing else", () => {
  const points = [
    [1, 1, 0],
    [3, 3, 1],
  ];
  expect(new Stroke(PLANE, undefined, points, [-4, -4]).active).toBe(false);
  const stroke = new Stroke(PLANE, undefined, points, [3.1, 3]);
  stroke.moveTo([-2, 5]);
  expect(stroke.points).toEqual([
    [1, 1, 0],
    [-2, 5, 1],
  ]);
});
