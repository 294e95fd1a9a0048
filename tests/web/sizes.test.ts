// Experiments and documents past the limits, in WebAssembly's 32 bits. Each is refused before memory grows.
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";

const instantiate = vi.spyOn(WebAssembly, "instantiate");
const engine = await loadEngine();
const { instance } = await instantiate.mock.results[0].value;
const memory = Object.values(instance.exports).find((it) => it instanceof WebAssembly.Memory);

function refusal(document) {
  const { problems } = engine.open({ version: 1, ...document });
  expect(memory.buffer.byteLength).toBeLessThan(120e6);
  return problems?.map(({ path, message }) => `${path}: ${message}`).join("\n");
}

const layers = (...widths) => ({ hidden: widths.map((width) => ({ width })) });
const large = { source: "blobs", samples: 1e6, dimensions: 55 };

test.each([
  [{ data: large, network: layers(8192, 8192) }, "network.hidden: this network has 67,584,001 parameters"],
  [{ data: large }, "training.batchSize: may be at most 217,391 for a network of 184 units"],
  [{ data: { ...large, classes: 10 } }, "data.samples: samples × (dimensions + outputs) may be at most 60,000,000"],
  [
    { data: { source: "linear", samples: 3000, dimensions: 8192, outputs: 8192 }, network: layers(1) },
    "data.samples: samples × dimensions × outputs may be at most",
  ],
  [
    { data: large, network: { hidden: [{ width: 8000, norm: "batch", dropout: 0.5 }] }, training: { batchSize: 4900 } },
    "MB of memory, and the limit is 1,500 MB",
  ],
])("%j is refused before its data is made", (document, words) => {
  expect(refusal(document)).toContain(words);
});

test("rows × targets cannot wrap around", () => {
  const column = (name) => ({ name, type: "numeric", values: new Float64Array(2 ** 19), labels: [] });
  engine.setTable("table", { columns: [column("x"), column("y")] });
  const data = { source: "table", task: "regression", target: Array(2 ** 13).fill("y") };
  expect(refusal({ data })).toBe("data.target: rows × targets may be at most 60,000,000");
});

test("no product of large sizes wraps around into one that is allowed", async () => {
  const width = fc.constantFrom(8192, 8191, 6000, 4608);
  const layer = fc.record({ width, norm: fc.constantFrom("none", "layer") });
  const documents = fc.record({
    data: fc.record({
      source: fc.constant("linear"),
      samples: fc.constantFrom(2, 2 ** 18, 2 ** 19, 1e6),
      dimensions: fc.oneof(fc.constant(1), width),
      outputs: fc.oneof(fc.constant(1), width),
    }),
    network: fc.record({ hidden: fc.array(layer, { minLength: 2, maxLength: 32, size: "max" }) }),
  });
  const isRefused = fc.property(documents, (document) => /at most|the limit/.test(refusal(document)));
  await fc.assert(isRefused, { seed: 1, numRuns: 200 });
});

test.each([
  ["deep", () => JSON.parse(`${"[".repeat(1000)}${"]".repeat(1000)}`), "8 levels of nesting"],
  ["full", () => Array(1e6).fill({}), "250,000 values"],
  ["long", () => "x".repeat(1e7), "10,000,000 bytes"],
])("a document is not parsed if it is too %s", (_, edits, limit) => {
  expect(refusal({ edits: edits() })).toBe(`: an experiment may have at most ${limit}`);
});

test("the fullest document is within those limits, whatever its text holds", () => {
  const names = Array(8192).fill('\\",[{'.repeat(8));
  const types = names.map((name) => ({ name, type: "date" }));
  const edits = Array(10_000).fill({ step: 1e15, parameter: "0.weight", index: 1, value: -Math.PI });
  const points = Array(10_000).fill([Math.PI, Math.E, 1]);
  for (const data of [{ source: "table", target: names, inputs: names, missing: names, types }, { points }]) {
    expect(engine.check({ version: 1, data, edits }).problems).toEqual([]);
  }
});

test("a long list of objects is read in one pass, and few and short problems are listed", () => {
  expect(refusal({ edits: Array(240_000).fill({}) })).toBe("edits: may have at most 10,000 entries");
  const unknown = Object.fromEntries(Array.from({ length: 1000 }, (_, i) => ["k".repeat(1000) + i, 0]));
  expect(refusal({ training: unknown, network: unknown }).split("\n")).toEqual(
    Array(20).fill("network.…: is not a setting; here there are hidden, init, initScale, output"),
  );
});

// Last, since it makes the memory grow.
test("the early check lets a batch use the whole of its limit", () => {
  // 1,600 training rows × 25,000 units, of which 2 are inputs and 1 is the output.
  const network = layers(8192, 1, 8192, 1, 8192, 1, 418);
  const full = (samples) => ({ version: 1, data: { samples }, network, training: { batchSize: "full" } });
  expect(engine.open(full(2001)).problems[0].message).toBe("may be at most 1,600 for a network of 25,000 units");
  expect(engine.open(full(2000)).ok).toBe(true);
});
