// One workload, ours against the peers. This runs in the browser, or in Node with no peers.
import { loadEngine } from "../../web/engine/engine.ts";
import { loadBuiltin } from "../../web/formats/datasets/load.ts";
import { ours, tableOf } from "./ours.ts";
import { bestRates, type Contender, type Timing } from "./timing.ts";
import { type Data, randomData, type Workload } from "./workloads.ts";

export type Place = {
  timing: Timing;
  readDataset(file: string): Promise<Uint8Array>;
  peers: Record<string, (workload: Workload, data: Data) => Promise<Contender> | Contender | undefined>;
};

/** Rates are steps a second. */
export type Race = { workload: Workload; rate: number; flops: number; peers: Record<string, number> };

async function dataFor(workload: Workload, { readDataset }: Place) {
  if (workload.data !== "mnist") {
    const data = randomData(workload);
    return { data, table: tableOf(data, workload) };
  }
  // We train on every digit. The peers cycle through the first 4,096, which is kinder to their caches.
  const rows = 4096;
  const table = await loadBuiltin("mnist", readDataset);
  const digits = table.columns[0].values;
  const x = Float32Array.from(table.images.pixels.subarray(0, rows * 784), (pixel) => pixel / 255);
  const y = Float32Array.from({ length: rows * 10 }, (_, i) => Number(digits[Math.floor(i / 10)] === i % 10));
  return { data: { x, y }, table };
}

export async function race(workload: Workload, place: Place): Promise<Race> {
  const { data, table } = await dataFor(workload, place);
  const us = await ours(workload, table);
  const field: [string, Contender][] = [["ours", us]];
  for (const [name, enter] of Object.entries(place.peers)) {
    const peer = await enter(workload, data);
    if (peer) field.push([name, peer]);
  }

  const contenders = field.map(([, contender]) => contender);
  const before = contenders.map((contender) => contender.loss());
  const [rate, ...peerRates] = await bestRates(contenders, place.timing);
  for (const [i, [name, contender]] of field.entries()) {
    const after = contender.loss();
    if (!(after < before[i])) throw new Error(`${name} did not learn ${workload.name}: loss ${before[i]} → ${after}.`);
  }
  us.engine.dispose();
  return {
    workload,
    rate,
    flops: rate * workload.batch * us.flopsPerRow.step,
    peers: Object.fromEntries(peerRates.map((peerRate, i) => [field[i + 1][0], peerRate])),
  };
}

/** Steps a second of the engine alone, for the page to be compared with: `seconds` to warm up, then as many timed. */
export async function bare({ experiment, seconds }, { timing }: Place): Promise<number> {
  const engine = await loadEngine();
  if (!engine.open(experiment).ok) throw new Error("The engine refused the page's experiment.");
  const [rate] = await bestRates([{ run: (steps) => engine.advance(steps) }], { ...timing, rounds: 1, seconds });
  const { status } = engine.progress();
  if (status !== "training") throw new Error(`The page's experiment ${status} while it was being timed.`);
  engine.dispose();
  return rate;
}

/** Floating-point operations a second of a SIMD128 loop that never touches memory. */
export async function peak(_: undefined, { timing }: Place): Promise<number> {
  const engine = await loadEngine();
  const iterations = 10_000;
  const [rate] = await bestRates([{ run: (count) => engine.peakLoop(count * iterations) }], timing);
  const flops = rate * engine.peakLoop(iterations);
  engine.dispose();
  return flops;
}
