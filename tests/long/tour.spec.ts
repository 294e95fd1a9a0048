// WCAG 2.2 AA in every view, light and dark: on a projector, and at the 320 pixels of a small phone or 400% zoom.
import { faultsOn } from "../e2e/inspection.ts";
import { expect, test } from "../e2e/site.ts";
import { TOURS } from "../e2e/tour.ts";

for (const [width, height] of [
  [1280, 720],
  [320, 640],
]) {
  for (const [name, tour] of Object.entries(TOURS)) {
    test(`${name} at ${width}×${height}`, async ({ stage, page }) => {
      await page.setViewportSize({ width, height });
      expect(await faultsOn(tour, stage)).toEqual([]);
    });
  }
}
