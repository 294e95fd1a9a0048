// Whatever a drag or a hover does, a tap can do too.
import { expect, test } from "./site.ts";

test.use({ hasTouch: true, viewport: { width: 390, height: 640 } });

async function tapAt(part, across, down) {
  await part.scrollIntoViewIfNeeded();
  const { width, height } = await part.boundingBox();
  await part.tap({ position: { x: across * width, y: down * height } });
}

test("taps probe, rewind, follow an example and paint", async ({ stage, page }) => {
  const tapRadio = (name) => page.getByRole("radio", { name, exact: true }).tap();
  await stage.open({ data: { source: "circle" } }, 300);
  await tapAt(page.locator(".easel"), 0.53, 0.47);
  await expect(page.locator(".readout")).toContainText(/P\(class 1\) = (0\.9|1\.0)/);
  await tapAt(page.getByRole("slider", { name: "Timeline" }), 0.5, 0.5);
  await expect(stage.progress).toContainText(/step \d\d?\./);

  await tapRadio("Step");
  const example = page.getByRole("region", { name: "Example" });
  for (const [share, label] of [
    [0.2, "class 0"],
    [0.5, "class 1"],
  ]) {
    await tapAt(example.locator(".layers"), share, share);
    await expect(example.getByRole("img")).toHaveAccessibleName(new RegExp(label));
  }
  await page.getByRole("slider", { name: "Timeline" }).scrollIntoViewIfNeeded();
  await stage.button("Next").tap();
  await expect(page.getByRole("heading", { name: "Forward: layer 1" })).toBeInViewport();

  await tapRadio("Train");
  await stage.button("Paint").tap();
  await tapAt(page.locator(".easel"), 0.3, 0.3);
  await expect.poll(() => stage.linked.document.data.points?.length).toBe(1);
});
