// Seeks on the timeline and a comparison of 200 runs, in the built page.

import { loadEngine } from "../../web/engine/engine.ts";
import { encodeLink } from "../../web/formats/link/link.ts";
import { timeAxis } from "../../web/plots/loss/time-axis.ts";
import { cellsOf, STARTS, startOf } from "../../web/state/compare/plan.ts";
import { poolSize } from "../../web/state/compare/pool.ts";
import { longestTask } from "./page.ts";
import { figure, table } from "./report.ts";

/** 400 training points in batches of 10. */
const small = (steps: number) => ({
  version: 1,
  data: { source: "spiral", samples: 500 },
  network: { hidden: [8, 8, 8].map((width) => ({ width, activation: "tanh" })) },
  training: { batchSize: 10, epochs: steps / 40 },
});

const LONG_RUNS = [
  { name: "2→8→8→8→1, batch 10", experiment: small(1_000_000), steps: 1_000_000, target: 100 },
  {
    name: "784→128→10, five epochs",
    experiment: { version: 1, data: { source: "mnist" }, training: { batchSize: 64, epochs: 5 } },
    steps: 5 * Math.ceil(60_000 / 64),
    target: 1000,
  },
];

const AXES = [
  { setting: "training.learningRate", values: [0.0001, 0.0003, 0.001, 0.002, 0.003, 0.005, 0.01, 0.03] },
  { setting: "training.optimizer", values: ["sgd", "adam", "adamw", "rmsprop", "adagrad"] },
];

const PATIENCE = { timeout: 600_000 };

async function open({ browser, site }, link) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${site.origin}/dist/${encodeLink(link)}`);
  return page;
}

/** Runs in the page. Times from the next press until the paint that shows the step it asked for. */
function timeNextSeek(slider) {
  const delay = new Promise((resolve) => addEventListener("pointerdown", resolve, { once: true, capture: true })).then(
    async (press) => {
      const from = slider.ariaValueNow;
      do await new Promise(requestAnimationFrame);
      while (slider.ariaValueNow === from || slider.ariaBusy === "true");
      await new Promise((resolve) => scheduler.postTask(resolve, { priority: "user-blocking" }));
      return performance.now() - press.timeStamp;
    },
  );
  return { delay };
}

async function seekRow(host, { name, experiment, steps, target }) {
  const page = await open(host, { experiment, step: steps });
  const resting = page.getByRole("status", { name: "Progress" });
  await resting.filter({ hasText: "Finished" }).waitFor({ ...PATIENCE, state: "attached" });
  const slider = page.getByRole("slider", { name: "Timeline" });
  const box = await slider.boundingBox();
  const delays = [];
  // Multiples of the golden ratio jump back and forth, and cover the run evenly.
  for (let i = 1; i <= 20; i++) {
    await page.mouse.move(box.x + timeAxis(box, steps).x(((i * 0.618) % 1) * steps), box.y + box.height / 2);
    const seek = await slider.evaluateHandle(timeNextSeek);
    await page.mouse.down();
    delays.push(await seek.evaluate(({ delay }) => delay));
    await page.mouse.up();
    await page.waitForTimeout(target);
  }
  await page.close();
  delays.sort((a, b) => a - b);
  const ms = (time) => `${time.toFixed(0)} ms`;
  return {
    "Seek in": name,
    Steps: steps.toLocaleString("en"),
    Median: ms(delays[10]),
    Slowest: ms(delays[19]),
    Target: ms(target),
  };
}

/** Runs in the page. */
async function timeComparison(mode) {
  const start = performance.now();
  mode.click();
  let frames = 0;
  for (; !document.querySelector("[aria-label=Comparison]")?.textContent.includes("did best"); frames++) {
    await new Promise(requestAnimationFrame);
  }
  return { seconds: (performance.now() - start) / 1000, frames, cores: navigator.hardwareConcurrency };
}

async function comparisonRow(host) {
  const { experiment } = (await loadEngine()).check(small(5000));
  const runs = cellsOf(experiment, AXES).flatMap((cell) => Array.from({ length: STARTS }, (_, i) => startOf(cell, i)));
  const bare = await host.measure("oneByOne", runs);

  // A link gives the page its axes. The next random start belongs to another five, so no run is left from that first look.
  async function compare(traced: boolean) {
    const page = await open(host, {
      experiment: { ...experiment, initSeed: STARTS - 1 },
      step: 0,
      view: { mode: "compare", axes: AXES },
    });
    await page.getByRole("button", { name: "Cancel" }).waitFor();
    await page.getByRole("radio", { name: "Train", exact: true }).check();
    await page.getByRole("button", { name: "New random start" }).click();
    await page.waitForTimeout(1000);
    if (traced) await host.browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
    const timed = await page.getByRole("radio", { name: "Compare" }).evaluate(timeComparison);
    const longest = traced ? longestTask(await host.browser.stopTracing()) : 0;
    await page.close();
    return { ...timed, longest };
  }
  const { seconds, frames, cores } = await compare(false);
  const { longest } = await compare(true);
  const workers = poolSize(cores);
  return {
    Comparison: `${runs.length} runs of 2→8→8→8→1, 5,000 steps each`,
    "Bare engine": `${figure(bare)} s`,
    Workers: String(workers),
    "In the page": `${figure(seconds)} s`,
    "Of bare ÷ workers": `${(seconds / (bare / workers)).toFixed(2)}×`,
    Target: "2×",
    "Frames/s": (frames / seconds).toFixed(0),
    "Longest task": `${longest.toFixed(0)} ms`,
  };
}

export async function timeTables(host): Promise<string> {
  const seeks = [];
  for (const run of LONG_RUNS) seeks.push(await seekRow(host, run));
  return `${table(seeks)}\n\n${table([await comparisonRow(host)])}`;
}
