import { expect, test } from "../e2e/site.ts";
import { Hands } from "./hands.ts";
import { expectFlat, measureMemory, watchMemory } from "./memory.ts";

const MINUTES = Number(process.env.SOAK_MINUTES ?? 30);
const SAMPLES = 6;
/** Slow leaves the processor free. The sprints add millions of steps, which fill the checkpoints many times over. */
const ROUND_SECONDS = { Instant: 2, Slow: 18 };

/** 160 million steps, which no machine reaches in its sprints. */
const ENDLESS = {
  data: { source: "spiral", samples: 2000 },
  network: { hidden: Array(2).fill({ width: 24, activation: "tanh" }) },
  training: { batchSize: 10, learningRate: 0.001, epochs: 1_000_000 },
};

test(`${MINUTES} minutes of training leave memory flat`, async ({ stage, page }) => {
  const hands = await Hands.on(page);
  await watchMemory(page);
  await stage.open(ENDLESS);

  async function trainAndMeasure(minutes) {
    await stage.button("Play").click();
    for (const end = performance.now() + 60_000 * minutes; performance.now() < end;) {
      for (const [speed, seconds] of Object.entries(ROUND_SECONDS)) {
        await page.getByRole("radio", { name: speed }).check();
        await page.waitForTimeout(Math.max(0, Math.min(1000 * seconds, end - performance.now())));
      }
    }
    await expect(stage.button("Pause"), "it is still training").toBeVisible();
    const memory = await measureMemory(hands);
    return { step: stage.linked.step, ...memory };
  }

  // The first pause loads code and fills caches.
  await trainAndMeasure(0.25);
  const samples = [await trainAndMeasure(0.25)];
  while (samples.length <= SAMPLES) samples.push(await trainAndMeasure(MINUTES / SAMPLES));

  expectFlat(`Memory every ${(MINUTES / SAMPLES).toFixed(1)} minutes of training`, samples);
  expect(samples.at(-1).step).toBeGreaterThan(samples[0].step);
  expect(hands.errors).toEqual([]);
});
