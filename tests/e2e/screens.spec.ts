// The page on projectors, tablets and phones.
import { timeAxis } from "../../web/plots/loss/time-axis.ts";
import { expect, test } from "./site.ts";

const layers = (count) => ({ hidden: Array(count).fill({ width: 4, activation: "relu" }) });
const RINGS = { data: { source: "circle" } };
const overflowOf = (locator) => () => locator.evaluate((it) => it.scrollWidth - it.clientWidth);

test.describe("a projector", () => {
  test.use({ viewport: { width: 1920, height: 1080 } });

  test("magnifies the page, and pointers, popovers and canvases follow", async ({ stage, page }) => {
    await stage.open(RINGS);
    expect(await page.locator(".stage").boundingBox()).toEqual({ x: 0, y: 0, width: 1920, height: 1080 });
    expect(await stage.button("Share").boundingBox()).toMatchObject({ height: 1.25 * 32 });

    const chart = await page.getByRole("slider", { name: "Timeline" }).boundingBox();
    const axis = timeAxis({ width: chart.width / 1.25, height: chart.height / 1.25 }, 520);
    await page.mouse.click(chart.x + 1.25 * axis.x(20), chart.y + 20);
    await expect(stage.progress).toContainText("at step 20.");
    expect(await page.locator(".chart canvas").evaluate((it) => it.width)).toBe(Math.round(chart.width));

    const plot = await page.locator(".easel").boundingBox();
    await page.mouse.move(plot.x + (plot.width + 1.25 * 23) / 2, plot.y + (plot.height - 1.25 * 21) / 2);
    await expect(page.locator(".readout")).toHaveText(/^\((−?0\.0\d*|0), (−?0\.0\d*|0)\)/);

    await stage.button("Share").click();
    await expect(page.getByRole("dialog")).toBeInViewport({ ratio: 1 });
    const [button, panel] = [await stage.button("Share").boundingBox(), await page.getByRole("dialog").boundingBox()];
    expect(panel.x + panel.width).toBeCloseTo(button.x + button.width, 0);
  });
});

test.describe("a small phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("has the data's whole name, and every tool at a finger's size", async ({ stage }) => {
    await stage.open({ data: { source: "penguins" } });
    await expect.poll(overflowOf(stage.button("Data: Penguins").locator("span"))).toBe(0);
    for (const name of ["Undo", "Redo", "Gallery", "Lessons", "Share"]) {
      expect(await stage.button(name).boundingBox()).toMatchObject({ width: 44, height: 44 });
    }
  });

  test("makes each crowded layer one target", async ({ stage, page }) => {
    await stage.open({ ...RINGS, network: layers(4) });
    const head = stage.button("Layer 3: ReLU");
    await expect(stage.button("Add neuron to layer 3")).toBeHidden();
    const { width, height } = await head.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    await head.tap({ position: { x: width / 2, y: 10 } });
    await expect(page.getByRole("slider", { name: "Neurons" })).toBeInViewport();
  });

  test("keeps the data's settings in sight, and Play beside an open neuron", async ({ stage, page }) => {
    await stage.open({ ...RINGS, network: layers(2) });
    await stage.button("Data: Rings").tap();
    await expect(page.getByRole("slider", { name: "Points" })).toBeInViewport();
    await stage.button("Close").tap();
    await page.locator(".diagram-picture").focus();
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await expect(page.locator(".sum")).toContainText("a′₁ = relu(");
    await stage.button("Play").tap();
    await expect(stage.button("Play")).toBeHidden();
  });

  test("on its side keeps the network, the output and Play in sight", async ({ stage, page }) => {
    await page.setViewportSize({ width: 640, height: 320 });
    await stage.open(RINGS);
    for (const part of [page.locator(".easel"), page.locator(".diagram"), stage.button("Play")]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    const [score, paint] = [await stage.button(/^Judge/).boundingBox(), await stage.button("Paint").boundingBox()];
    expect(score.x + score.width).toBeLessThanOrEqual(paint.x + 4);
  });
});

test("six layers and their architecture fit every width", async ({ stage, page }) => {
  await stage.open({ ...RINGS, network: layers(6) });
  for (const [width, height] of [
    [1024, 768],
    [700, 500],
    [360, 640],
  ]) {
    await page.setViewportSize({ width, height });
    for (const part of [stage.architecture, page.locator(".diagram-scroller"), page.locator(".architecture-line")]) {
      await expect.poll(overflowOf(part)).toBe(0);
    }
  }
});

test("an upright tablet has the output above the network", async ({ stage, page }) => {
  await page.setViewportSize({ width: 820, height: 1180 });
  await stage.open(RINGS);
  const [output, network] = [await page.locator(".easel").boundingBox(), await page.locator(".diagram").boundingBox()];
  expect(output.width).toBeGreaterThan(450);
  expect(network.y).toBeGreaterThan(output.y + output.height);
  await expect(stage.button("Play")).toBeInViewport({ ratio: 1 });
});

test("Judge covers the scores whole, and leaves the header and Play", async ({ stage, page }) => {
  await stage.open({ data: { source: "cars" } });
  await stage.button(/^Judge/).click();
  await expect(page.getByRole("table", { name: "Scores beside the baselines" })).toBeVisible();
  const parts = [page.getByRole("dialog"), stage.button("Share"), page.locator(".baselines"), stage.button("Play")];
  const [panel, share, baselines, play] = await Promise.all(parts.map((it) => it.boundingBox()));
  expect(panel.y).toBeGreaterThan(share.y + share.height);
  expect(panel.y + panel.height).toBeGreaterThan(baselines.y + baselines.height);
  expect(panel.y + panel.height).toBeLessThan(play.y);
});
