import { expectAccessible } from "./axe.ts";
import { expect, test } from "./site.ts";
import { choose } from "./tour.ts";

const RINGS = { data: { source: "circle" } };
const EVERYTHING = {
  data: { source: "spiral", classes: 3 },
  network: {
    hidden: [
      { width: 6, activation: "relu", norm: "batch", dropout: 0.3 },
      { width: 12, activation: "gelu", norm: "layer", residual: true },
    ],
  },
};
const BEATS = [
  "Forward: layer 1",
  "Forward: output layer",
  "Loss",
  "Backward: output layer",
  "Backward: layer 1",
  "Update",
];

const workings = (page) => page.getByRole("region", { name: "Calculation" });
const title = (page) => workings(page).getByRole("heading");
const spoken = (page) => page.getByRole("status", { name: "Equations" });

async function enter(stage, experiment = RINGS, step = 0) {
  await stage.open(experiment, step);
  await choose(stage.page, "Step");
  await expect(title(stage.page)).toHaveText("Input");
}

test("by pointer: a walk through every beat ends in the step that Train would take", async ({ stage, page }) => {
  await stage.open(RINGS, 4);
  const trained = await stage.checksum();
  await page.goto("about:blank");
  await enter(stage, RINGS, 3);
  await choose(page, "Batch");
  for (const beat of BEATS) {
    await stage.button("Next").click();
    await expect(title(page)).toHaveText(beat);
  }
  await expect(workings(page)).toContainText("This is the run’s own next step.");
  await stage.button("Train a step").click();
  await expect(title(page)).toHaveText("Input");
  expect(await stage.checksum()).toBe(trained);
});

test("by keyboard: beats, neurons and a nudge", async ({ stage, page }) => {
  await stage.open(RINGS);
  await page.getByRole("radio", { name: "Train", exact: true }).press("ArrowRight");
  await expect(title(page)).toHaveText("Input");
  for (const beat of BEATS) {
    await page.keyboard.press(".");
    await expect(title(page)).toHaveText(beat);
  }
  await page.keyboard.press(",");
  await expect(spoken(page)).toContainText("gradient of w1,1 =");

  await page.getByRole("application", { name: /^Network/ }).focus();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(spoken(page)).toContainText("gradient of w2,1 =");
  await stage.button("Nudge this weight").press("Enter");
  await expect(workings(page)).toContainText("They agree.");
});

test("the quiz hides a result, and marks it", async ({ stage, page }) => {
  await enter(stage);
  await stage.button("Next").click();
  await expect(spoken(page)).toContainText("tanh");
  const [, sum] = /= (\S+)\. a1/.exec(await spoken(page).textContent());
  await stage.button("Quiz me").click();
  await expect(workings(page)).not.toContainText(sum);

  const answer = page.getByRole("textbox", { name: /^Your answer/ });
  await expect(answer).toBeFocused();
  await answer.fill("41/2");
  await answer.press("Enter");
  await expect(workings(page)).toContainText("Not yet");
  await answer.fill(sum.replace(".", ","));
  await answer.press("Enter");
  await expect(workings(page)).toContainText("Right");
  await stage.button("Show me").click();
  await stage.button("Continue").click();
  await expect(title(page)).toHaveText("Forward: output layer");
});

test("the views are linked, and the address brings them back", async ({ stage, page }) => {
  await enter(stage);
  await stage.type("Row", "7");
  await stage.button("Next").click();
  await choose(page, "Code");
  await expect(workings(page).locator("mark")).toContainText(["model(x)", "nn.Linear(2, 4)", "nn.Tanh()"]);
  await choose(page, "Formula");
  await expect(workings(page).locator("math mn")).toHaveCount(17);
  await choose(page, "Matrix");
  const cell = workings(page).locator(".matrix").first().locator("td").nth(5);
  const weight = await cell.textContent();
  await cell.click();
  await choose(page, "Neuron");
  await expect(workings(page).locator(".lit")).toContainText(weight);

  const before = await spoken(page).textContent();
  await expect
    .poll(() => stage.linked.view)
    .toEqual({
      mode: "step",
      selection: [1, 2, 1],
      walk: ["forward", 1, "neuron", 6, false, true, 0],
    });
  await page.reload();
  await expect(spoken(page)).toHaveText(before);
});

test("every beat and view draws every kind of layer, and Predict keeps only the forward half", async ({
  stage,
  page,
}) => {
  await enter(stage, EVERYTHING, 20);
  const before = await stage.checksum();
  for (const view of ["Neuron", "Matrix", "Code", "Formula"]) {
    await choose(page, view);
    await stage.button("Input").click();
    for (let beat = 0; beat < 10; beat++) await page.keyboard.press(".");
    await expect(title(page)).toHaveText("Update");
  }
  await choose(page, "Neuron");
  await choose(page, "Predict");
  await expect(stage.button("Backward")).toBeHidden();
  await stage.button("Forward").click();
  await expect(workings(page)).toContainText("running mean");
  await expect(workings(page)).toContainText("off in prediction");
  expect(await stage.checksum()).toBe(before);
});

test("the network and the data can change under a walk", async ({ stage, page }) => {
  await enter(stage, EVERYTHING);
  await stage.button("Update").click();
  await stage.type("Architecture", "2 3");
  await expect(spoken(page)).toContainText("w1,1 =");
  await stage.pick("Penguins");
  await expect(page.getByRole("region", { name: "Example" })).toContainText("body mass");
  await expect(stage.notice).toBeHidden();
});

test("Inspect, by pointer and keyboard", async ({ stage, page }) => {
  const edits = [{ step: 0, parameter: "0.bias", index: 2, value: -100 }];
  await stage.open({ ...RINGS, network: { hidden: [{ width: 4, activation: "relu" }] }, edits }, 50);
  const panel = page.getByRole("region", { name: "Inside the layers" });
  await stage.button("Inspect").click();
  await stage.button("Before training").click();
  await expect(stage.progress).toContainText("step 0");
  await expect(panel.locator(".ailment").first()).toHaveText("1 dead");

  await page.getByRole("radio", { name: "Spread" }).press("ArrowRight");
  await expect(panel).toContainText("1 of 4 is dead (neuron 3)");
  await page.getByRole("slider", { name: "z", exact: true }).press("Home");
  await expect(panel).toContainText("slope = 0");
  await choose(page, "Space");
  await page.getByRole("slider", { name: "Depth" }).press("End");
  await expect(panel).toContainText("the straight line");
  await choose(page, "Collapse");
  await expect(panel).toContainText("It does not predict the same.");
  await stage.button("Make all linear").click();
  await expect(panel).toContainText("It predicts the same");

  await stage.pick("Curve");
  await choose(page, "Pieces");
  await page.getByRole("slider", { name: "Neuron" }).press("ArrowRight");
  await expect(panel).toContainText("Neuron 2");
  await page.keyboard.press("Escape");
  await expect(panel).toBeHidden();
});

for (const [width, height, colorScheme] of [
  [1440, 900, "light"],
  [700, 500, "dark"],
  [390, 844, "light"],
]) {
  test(`at ${width}×${height} both fit, and axe finds nothing`, async ({ stage, page }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const expectSound = async () => {
      expect(await page.locator(".stage").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
      await expectAccessible(page);
    };
    await enter(stage);
    await stage.button("Backward").click();
    await expect(stage.button("Next")).toBeInViewport({ ratio: 1 });
    await expectSound();
    await choose(page, "Matrix");
    await expectSound();
    await choose(page, "Train");
    await stage.button("Inspect").click();
    await expect(page.getByRole("table").getByText("gradients")).toBeInViewport();
    await expectSound();
  });
}

test("on a projector, each beat's last line shows without scrolling", async ({ stage, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await enter(stage, RINGS, 20);
  for (const beat of BEATS) {
    await stage.button("Next").click();
    await expect(spoken(page)).toContainText(new RegExp(`^${beat}\\..*=`));
    await expect.poll(() => page.locator(".lens").evaluate((it) => it.scrollHeight - it.clientHeight), beat).toBe(0);
  }
});
