// Large tables take short cuts to their medians. A plain sort says what those must be.
import { expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";

const ROWS = 9001;
const scattered = (row) => (row * 7919) % 10_007;

test.each([
  ["scattered values", scattered],
  ["sorted values", (row) => row],
  ["an even count", (row) => (row === 0 ? Number.NaN : scattered(row))],
  ["two values", (row) => (row === 0 ? Number.NaN : row % 2)],
  ["a sample that misleads", (row) => (row % 8 === 0 ? -row : row)],
  ["a sample that is all missing", (row) => (row % 8 === 0 ? Number.NaN : scattered(row))],
])("a gap takes the median of %s", async (_, valueAt) => {
  const columnOf = (name, at) => ({
    name,
    type: "numeric",
    values: Float64Array.from({ length: ROWS }, (_, row) => at(row)),
    labels: [],
  });
  const columns = [columnOf("a", valueAt), columnOf("target", scattered)];
  const engine = await loadEngine();
  engine.setTable("table", { columns });
  expect(engine.open({ version: 1, data: { source: "table", validation: 0 } }).ok).toBe(true);
  const sorted = columns[0].values.filter(Number.isFinite).sort();
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  expect(engine.preparation().inputs[0].fill).toBe(median);
});
