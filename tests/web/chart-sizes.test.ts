import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { drawSweepChart } from "../../web/plots/loss/sweep-chart.ts";

const palette = new Proxy({}, { get: () => [0, 0, 0] });
const line = { steps: [0, 10, 100], losses: [1, 0.1, 0.001], pace: 1, diverged: false };
const chart = { groups: [{ colour: [0, 0, 0], runs: [line], median: line }], end: 100, unit: "step", chance: 0.7 };

test("a comparison's chart is drawn at any size that a layout may pass through", () => {
  for (let side = 1; side < 80; side++) {
    let calls = 0;
    const context = new Proxy({}, { get: () => () => ({ width: ++calls }) });
    const draw = () => drawSweepChart({ context, palette, width: 4 * side, height: side }, chart);
    runInNewContext("draw()", { draw }, { timeout: 10_000 }); // only this can end an endless loop
    expect(calls).toBeGreaterThan(0);
  }
});
