import { Monkey } from "../long/monkey.ts";
import { expect, test } from "./site.ts";

test("150 random actions bring no error, no stale number and no lost work", async ({ stage }) => {
  test.setTimeout(600_000);
  const monkey = await Monkey.on(stage, process.env.MONKEY_SEED ?? "short");
  await stage.open();
  await monkey.run(150);
});

test("the address keeps up after the mode changes in the middle of a drag", async ({ stage, page }) => {
  await stage.open({}, 0);
  await page.getByRole("slider", { name: "Timeline" }).hover();
  await page.mouse.down();
  await page.getByRole("radio", { name: "Step", exact: true }).press("Space");
  await page.mouse.up();
  await expect.poll(() => stage.linked.view.mode).toBe("step");
});

test("the view of columns survives an Undo to generated data and a Redo", async ({ stage, page }) => {
  await stage.open({}, 0);
  await stage.pick("Iris");
  await stage.button("Columns and rows").click();
  await expect(page.getByRole("dialog")).toContainText("petal length");
  for (const [keys, source] of [
    ["Control+z", "circle"],
    ["Control+Shift+z", "iris"],
  ]) {
    await page.keyboard.press(keys);
    await expect.poll(() => stage.linked.document.data.source).toBe(source);
  }
  await expect(stage.button("Columns and rows")).toBeVisible();
});
