import { readFileSync } from "node:fs";
import { encodeLink } from "../../web/formats/link/link.ts";
import { readSafetensors } from "../../web/formats/saved/safetensors.ts";
import { expect, Stage, test } from "./site.ts";

/** Opens the current address in a second browser context, and waits for it to come to rest at the same place. */
async function elsewhere(browser, stage) {
  const resting = await stage.progress.textContent();
  await expect.poll(() => stage.linked.step).toBe(Number(/step ([\d,]+)/.exec(resting)[1].replaceAll(",", "")));
  const other = new Stage(await browser.newPage(), stage.site);
  await other.page.goto(stage.page.url());
  await expect(other.progress).toHaveText(resting);
  return other;
}

for (const dataset of ["Spiral", "Penguins"]) {
  test(`a fresh page learns ${dataset}, and its link reaches the same checksum`, async ({ stage, browser }) => {
    await stage.open();
    await stage.pick(dataset);
    await expect.poll(() => stage.linked.document.data?.source).toBe(dataset.toLowerCase());
    expect(await stage.finish()).toBeGreaterThanOrEqual(95);

    const other = await elsewhere(browser, stage);
    expect(await other.checksum()).toBe(await stage.checksum());
    expect(stage.page.url().length).toBeLessThan(500);
    await other.page.close();
  });
}

test("painted points, an edited weight and a mid-run rate travel in the link", async ({ stage, page, browser }) => {
  await stage.open({ data: { source: "moons" } });
  await stage.button("Paint").click();
  await stage.stroke([0.2, 0.15], [0.5, 0.15]);
  await expect(stage.button(/^Reset: \d+ painted points/)).toBeVisible();

  for (let step = 0; step < 3; step++) await stage.button("One step").click();
  await expect(stage.progress).toContainText("step 3.");
  await page.getByRole("application", { name: /^Network/ }).focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await stage.type("Weight from x₂", "-1.5");

  await stage.button("One step").click();
  await expect(stage.progress).toContainText("step 4.");
  await stage.button(/^Training:/).click();
  await stage.type("Learning rate", "0.1");
  await stage.button("Close").click();
  await expect
    .poll(() => stage.linked.document.edits)
    .toEqual([
      { step: 3, parameter: "0.weight", index: 1, value: -1.5 },
      { step: 4, learningRate: 0.1 },
    ]);

  const other = await elsewhere(browser, stage);
  const paused = await stage.checksum();
  expect(await other.checksum()).toBe(paused);
  await stage.finish();
  await other.finish();
  const finished = await stage.checksum();
  expect(await other.checksum()).toBe(finished);
  await other.page.close();

  await stage.button("Reset: 2 mid-run changes").click();
  await expect(stage.progress).toContainText("step 0.");
  await stage.finish();
  expect(await stage.checksum()).not.toBe(finished);
});

test("Back and Forward move between experiments, each at its step", async ({ stage, page }) => {
  await stage.open({ data: { source: "circle" } }, 25);
  await expect(stage.progress).toContainText("step 25.");
  await stage.button("Add neuron to layer 1").click();
  await expect.poll(() => stage.linked.document.network.hidden[0].width).toBe(5);
  await stage.button("One step").click();
  await expect.poll(() => stage.linked.step).toBe(1);

  await page.goBack();
  await expect(stage.architecture).toHaveValue("2→4→1");
  await expect(stage.progress).toContainText("step 25.");
  await page.goForward();
  await expect(stage.architecture).toHaveValue("2→5→1");
  await expect(stage.progress).toContainText("step 1.");
});

test("a slider drag is one entry, for Undo and for Back", async ({ stage, page }) => {
  await stage.open({ data: { source: "circle" } });
  await stage.button(/^Data:/).click();
  const entries = await page.evaluate(() => history.length);
  const { x, y, width, height } = await page.getByRole("slider", { name: "Noise" }).boundingBox();
  await page.mouse.move(x + 9, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 12 });
  await page.mouse.up();
  await expect.poll(() => stage.linked.document.data.noise).toBe(1);
  expect(await page.evaluate(() => history.length)).toBe(entries + 1);

  await stage.button("Undo").click();
  await expect.poll(() => stage.linked.document.data.noise).toBe(0);
  await expect(stage.button("Undo")).toBeDisabled();
  await stage.button("Redo").click();
  await expect.poll(() => stage.linked.document.data.noise).toBe(1);
});

test("many quick changes stay within Safari's limit on history calls", async ({ stage, page }) => {
  await page.addInitScript(() => {
    const replace = history.replaceState.bind(history);
    window.calls = 0;
    history.replaceState = (...parameters) => {
      window.calls++;
      replace(...parameters);
    };
  });
  await stage.open({ data: { source: "circle" } });
  for (let step = 1; step <= 130; step++) {
    await page.keyboard.press(".");
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await expect.poll(() => stage.linked.step).toBe(130);
  const [calls, elapsed] = await page.evaluate(() => [window.calls, performance.now()]);
  expect(calls).toBeLessThan(100 * Math.max(1, elapsed / 30_000));
});

test("a link with a bad value names it and keeps the rest", async ({ stage }) => {
  await stage.open({ data: { source: "xor" }, network: { hidden: [{ width: 7, activation: "<b>nope</b>" }] } });
  await expect(stage.notice).toContainText("network.hidden[0].activation");
  await expect(stage.architecture).toHaveValue("2→7→1");
  expect(await stage.finish()).toBeGreaterThan(80);
});

for (const [name, damage] of [
  ["cut short", (link) => link.slice(0, -20)],
  ["not ours", () => "#something-else"],
  ["for a table that is not here", () => encodeLink({ experiment: { version: 1, data: { source: "table" } } })],
]) {
  test(`a link that is ${name} says so and leaves a working page`, async ({ stage, page, site }) => {
    await page.goto(
      site + damage(encodeLink({ experiment: { version: 1, seed: 7, data: { source: "xor", noise: 0.05 } } })),
    );
    await expect(stage.notice).toContainText(/link/);
    await stage.button("Dismiss").click();
    expect(await stage.finish()).toBeGreaterThan(80);
  });
}

test("Share copies the link and saves the weights", async ({ stage, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await stage.open({ data: { source: "circle" } }, 10);
  await stage.button("Share").click();
  await stage.button("Copy link").click();
  await expect(stage.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());

  const download = page.waitForEvent("download");
  await page.getByRole("radio", { name: "Files" }).check();
  await stage.button("Save the weights").click();
  const tensors = readSafetensors(readFileSync(await (await download).path()));
  expect(Object.fromEntries(tensors.map(({ name, shape }) => [name, shape]))).toEqual({
    "0.weight": [4, 2],
    "0.bias": [4],
    "2.weight": [1, 4],
    "2.bias": [1],
  });
});
