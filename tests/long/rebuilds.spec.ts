import { expect, test } from "../e2e/site.ts";
import { typeWidths } from "./actions.ts";
import { smallTable } from "./files.ts";
import { Hands } from "./hands.ts";
import { expectFlat, measureMemory, watchMemory } from "./memory.ts";

const REBUILDS = Number(process.env.REBUILDS ?? 1000);
const SAMPLES = 4;
/** Enough to load every part of the page and to fill the undo history. */
const WARM_UP = Math.min(300, REBUILDS);
const SMALL = { data: { source: "circle" }, training: { epochs: 5 } };

const SHAPES = [[8, 8], [], [30, 20, 10], [4, 4], [3], [1], [5, 5, 5, 5], [70], [2]];

/** About forty rebuilds, through every mode, several popovers and two new tables, and back to the same experiment. */
async function tour(hands, turn) {
  async function settle(action) {
    expect(await action, "the control is there").toBeDefined();
    await hands.lookout("answered");
  }
  async function press(...names) {
    for (const name of names) {
      expect(await hands.focus("button", name), `the button ${name} is there`).toBeDefined();
      await hands.page.keyboard.press("Enter");
      await hands.lookout("answered");
    }
  }
  async function reshape(shapes) {
    for (const widths of shapes) await settle(typeWidths(hands, widths));
  }

  for (const variant of [10 * turn, 10 * turn + 1]) {
    await settle(hands.drop({ name: `table-${variant}.csv`, bytes: smallTable(variant) }));
    await press(/^Columns and rows$/, /^Close$/, /^Judge the network/, /^Close$/);
    await reshape(SHAPES);
  }
  await press(/^Rings$/, /^Training:/, /^Close$/);
  await reshape(SHAPES);
  await press(/^Inspect$/, /^Add layer$/, /^Add neuron to layer 2$/, /^Inspect$/, /^Undo$/, /^Redo$/, /^Layer 1:/);
  await hands.lookout("rest");
  await settle(
    hands.drag(
      "[type=range]",
      /^Neurons/,
      [0.3, 0.5, 0.1].map((x) => [x, 0.5]),
    ),
  );

  await hands.enter("Step");
  await reshape([[5, 5], [2]]);
  await hands.enter("Compare");
  await press(/^XOR$/);
  await expect(hands.page.locator(".conclusion")).toContainText("did best");
  await hands.enter("Train");
  await press(/^Rings$/);
  await reshape([[4]]);
  await settle(hands.keys(["End"], "[role=slider][aria-label=Timeline]"));
}

test(`${REBUILDS} rebuilds leave memory flat`, async ({ stage, page }) => {
  const hands = await Hands.on(page);
  await watchMemory(page);
  await stage.open(SMALL);
  await hands.lookout("rest");
  let tours = 0;

  async function rebuildAndMeasure(total) {
    while ((await hands.lookout("rebuilds")) < total) await tour(hands, tours++);
    return { rebuilds: await hands.lookout("rebuilds"), tables: 2 * tours, ...(await measureMemory(hands)) };
  }

  const samples = [await rebuildAndMeasure(WARM_UP)];
  while (samples.length <= SAMPLES) {
    samples.push(await rebuildAndMeasure(samples[0].rebuilds + (REBUILDS * samples.length) / SAMPLES));
  }
  expectFlat("Memory as the network is rebuilt", samples);
  expect(hands.errors).toEqual([]);
});

test("the measure sees what the engine takes and gives back, inside a memory that stays as large", async ({
  stage,
  page,
}) => {
  const hands = await Hands.on(page);
  await watchMemory(page);
  await stage.open(SMALL);
  const samples = [];
  for (const widths of ["2 5 1", "2 500 1", "2 5 1"]) {
    await stage.type("Architecture", widths);
    samples.push(await measureMemory(hands));
  }
  const [small, large, again] = samples.map((sample) => sample["wasm in use kB"]);
  // 512 checkpoints of 2,001 parameters and Adam's two moments.
  expect(large - small).toBeGreaterThan((512 * 3 * 4 * (2001 - 21)) / 1000);
  expect(again - small).toBeLessThan(100);
  expect(samples[2]["wasm reserved kB"]).toBeGreaterThanOrEqual(samples[1]["wasm reserved kB"]);
});
