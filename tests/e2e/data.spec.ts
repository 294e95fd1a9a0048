import { expect, test } from "./site.ts";

test("every dataset in the gallery has a picture and opens", async ({ stage, page }) => {
  await stage.open({ data: { source: "gauss" } });
  await stage.button(/^Data:/).click();
  const buttons = await page.locator(".gallery button:has(canvas)").all();
  expect(buttons.length).toBeGreaterThanOrEqual(14);
  const isPainted = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  for (const button of buttons) {
    await expect.poll(() => button.locator("canvas").evaluate(isPainted)).toBe(true);
    const address = page.url();
    await button.click();
    await expect(page).not.toHaveURL(address);
    await expect(stage.button(`Data: ${await button.textContent()}`)).toBeVisible();
    await expect(stage.notice).toBeHidden();
  }
});

test("a new dataset brings its defaults and keeps what was changed on purpose", async ({ stage }) => {
  await stage.open({ data: { source: "circle", noise: 0.25 }, training: { l2: 0.001 } });
  await stage.pick("Spiral");
  await expect(stage.architecture).toHaveValue("2→16→16→1");
  await expect(stage.button("Reset: Noise 0.25")).toBeVisible();
  await stage.button("Reset: L2 penalty 0.001").click();
  await expect.poll(() => stage.linked.document.training.l2).toBe(0);
});

test("penguins show a confusion matrix of the validation rows, and their credit", async ({ stage, page }) => {
  await stage.open({ data: { source: "penguins" } });
  const accuracy = await stage.finish();
  const matrix = page.getByRole("table", { name: "Validation rows by species" });
  await expect(matrix.getByRole("rowheader")).toContainText(["Adelie", "Chinstrap", "Gentoo"]);
  const counts = (await matrix.locator("tbody td").allTextContents()).map(Number);
  const total = counts.reduce((sum, count) => sum + count);
  expect(Math.abs(total - 0.2 * 344)).toBeLessThan(2);
  expect(Math.abs((100 * (counts[0] + counts[4] + counts[8])) / total - accuracy)).toBeLessThan(1);
  await expect(page.getByRole("region", { name: "Output" })).toContainText("Palmer Station");
});

test("data that cannot be fetched is reported, and can be tried again", async ({ stage, page }) => {
  await stage.open({ data: { source: "circle" } });
  await page.route("**/data/*", (route) => route.fulfill({ status: 503 }));
  await stage.pick("Penguins");
  await expect(stage.notice).toContainText("could not be loaded");
  await expect(stage.button("Data: Rings")).toBeVisible();
  await page.unrouteAll();
  await stage.button("Retry").click();
  await expect(page.getByRole("table", { name: /by species/ })).toBeVisible();
});

test("painting a third class grows the output layer, and the eraser takes it away", async ({ stage, page }) => {
  await stage.open({ data: { source: "circle" } });
  await stage.button("Paint").click();
  await page.getByRole("radio", { name: "A new class" }).check();
  await stage.stroke([0.1, 0.08], [0.3, 0.08]);
  await expect(stage.architecture).toHaveValue("2→4→3");
  await page.getByRole("radio", { name: "Erase painted points" }).check();
  await stage.stroke([0.1, 0.08], [0.3, 0.08]);
  await expect(stage.architecture).toHaveValue("2→4→1");
});

test("a drawn curve is learned", async ({ stage, page }) => {
  await stage.open({ data: { source: "circle" } });
  await stage.pick("Draw a curve");
  await expect(page.locator(".blank")).toContainText("Draw a curve");
  await stage.stroke([0.1, 0.8], [0.5, 0.2]);
  await stage.stroke([0.5, 0.2], [0.9, 0.8]);
  await expect.poll(() => stage.linked.document.data.points.length).toBeGreaterThan(80);
  expect(await stage.finish()).toBeGreaterThan(0.95);
});

test("the blank plane offers an example", async ({ stage }) => {
  await stage.open({ data: { source: "drawn" } });
  await stage.button("Show me an example").click();
  await expect(stage.button(/^Reset: \d+ painted points/)).toBeVisible();
  expect(await stage.finish()).toBeGreaterThan(85);
});

test("ten classes have a probe and a table view", async ({ stage, page }) => {
  await stage.open({ data: { source: "spiral", classes: 10 } });
  await expect(stage.architecture).toHaveValue("2→16→16→10");
  await page.locator(".easel").hover();
  await expect(page.locator(".readout")).toContainText(/P\(class \d\) = 0\.\d+/);
  await stage.button("Show as a table").click();
  await expect(page.getByRole("table", { name: /by class/ }).locator("tbody td")).toHaveCount(100);
});
