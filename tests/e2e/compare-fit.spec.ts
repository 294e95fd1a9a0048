import { encodeLink } from "../../web/formats/link/link.ts";
import { expect, test } from "./site.ts";

const RATES = { setting: "training.learningRate" };
const VIEWS = {
  "a row": { axes: [RATES] },
  "a grid": { axes: [RATES, { setting: "layers.activation" }] },
  "a row and a pair": { axes: [RATES], pinned: [5, 11] },
};

for (const [name, view] of Object.entries(VIEWS)) {
  test(`${name} shows every card and figure whole, on a projector and on a phone`, async ({ stage, page }) => {
    const experiment = { version: 1, training: { epochs: 1 } };
    await page.goto(stage.site + encodeLink({ experiment, step: 0, view: { mode: "compare", ...view } }));
    await expect(page.getByRole("status", { name: "Comparison" })).toContainText("did best", { timeout: 50_000 });
    for (const [width, height] of [
      [1440, 900],
      [1280, 720],
      [390, 844],
    ]) {
      await page.setViewportSize({ width, height });
      const cutOff = () =>
        page
          .locator(".sweep, .cell-score > *")
          .evaluateAll((parts) =>
            parts
              .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1)
              .map((it) => it.className || it.textContent),
          );
      await expect.poll(cutOff, `at ${width} × ${height}`).toEqual([]);
    }
  });
}
