import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./site.ts";

const SIZES = { desktop: [1440, 900], embed: [700, 500], phone: [390, 844] };

for (const [size, [width, height]] of Object.entries(SIZES)) {
  for (const colorScheme of ["light", "dark"]) {
    test(`${size}, ${colorScheme}: the stage fits, and axe finds nothing`, async ({ stage, page }) => {
      await page.setViewportSize({ width, height });
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await stage.open({ data: { source: "circle", noise: 0.1 } }, 100);

      const overflow = await page
        .locator(".stage")
        .evaluate((it) => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]);
      expect(overflow[0]).toBe(0);
      if (size !== "phone") expect(overflow[1]).toBe(0);
      for (const part of [page.locator(".easel"), stage.button("Play"), stage.architecture]) {
        await expect(part).toBeInViewport({ ratio: 1 });
      }
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

      await stage.button(/^Data:/).click();
      await expect(page.getByRole("dialog")).toBeInViewport({ ratio: 1 });
      expect((await new AxeBuilder({ page }).include(".popover").analyze()).violations).toEqual([]);
    });
  }
}

test("on a phone the layer buttons suit a finger, and the smallest rate fits its box", async ({ stage, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await stage.open({ network: { hidden: [{ width: 4 }, { width: 4 }] }, training: { learningRate: 0.00001 } });
  for (const name of ["Add neuron to layer 1", "Remove neuron from layer 1"]) {
    expect(await stage.button(name).boundingBox()).toMatchObject({ width: 44, height: 44 });
  }
  await stage.button(/rate 0.00001/).click();
  const rate = page.getByRole("textbox", { name: /^Learning rate/ });
  expect(await rate.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("an open popover follows its button when the window shrinks", async ({ stage, page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await stage.open({});
  await stage.button("Share").click();
  await expect(page.getByRole("textbox", { name: "Link" })).toBeVisible();
  await page.setViewportSize({ width: 1100, height: 700 });
  await expect(page.getByRole("dialog")).toBeInViewport({ ratio: 1 });
});
