import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./site.ts";
import { STROKES } from "./strokes.ts";

test("the digits network passes 97%, and reads digits drawn with a pointer", async ({ stage, page }) => {
  test.setTimeout(240_000);
  await stage.open({ data: { source: "circle" } });
  await stage.pick("Digits");
  await expect(stage.architecture).toHaveValue("784→128→10", { timeout: 60_000 });
  await page.getByRole("radio", { name: "Instant" }).check();
  await stage.button("Play").click();
  await expect(stage.progress).toContainText(/Finished.* 9[7-9](\.\d+)?% on unseen/, { timeout: 180_000 });
  await expect(page.getByText("Yann LeCun")).toBeVisible();

  const pad = page.getByRole("application", { name: /^Draw a digit/ });
  const { x, y, width } = await pad.boundingBox();
  for (const [digit, strokes] of STROKES.entries()) {
    await stage.button("Clear").click();
    // Odd digits are drawn small, in a corner.
    const scale = width / (digit % 2 ? 220 : 100);
    for (const stroke of strokes) {
      for (let i = 0; i < stroke.length; i += 2) {
        await page.mouse.move(x + scale * stroke[i], y + scale * stroke[i + 1]);
        if (i === 0) await page.mouse.down();
      }
      await page.mouse.up();
    }
    await expect(page.getByText(`Reads your drawing as ${digit}`)).toBeVisible();
  }
  await stage.button("Clear").click();
  for (const key of ["Enter", ...Array(8).fill("ArrowDown"), "Enter"]) await pad.press(key);
  await expect(page.getByText("Reads your drawing as 1")).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await page.getByRole("radio", { name: "Mistakes" }).check();
  const mistake = page.getByRole("button", { name: /^\d → \d: read as \d/ }).first();
  const [actual, read] = (await mistake.getAttribute("aria-label")).match(/\d/g);
  await mistake.click();
  await expect(page.getByText(`Reads this ${actual} as ${read}`)).toBeVisible();

  await page.getByRole("radio", { name: "Weights" }).check();
  await stage.button("Layer 1, neuron 3").click();
  await expect(page.getByRole("img", { name: /neuron’s weights/ })).toBeVisible();

  await page.getByRole("checkbox", { name: /^Shift/ }).check();
  await page.getByRole("checkbox", { name: "Shuffle pixels" }).check();
  await expect.poll(() => stage.linked.document.data).toMatchObject({ shift: 4, shufflePixels: true });
});
