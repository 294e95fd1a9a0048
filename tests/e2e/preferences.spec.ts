// The page as people set their browsers: zoomed in, with reduced motion, or with forced colours.
import { encodeLink } from "../../web/formats/link/link.ts";
import { faultsOn } from "./inspection.ts";
import { expect, test } from "./site.ts";
import { choose } from "./tour.ts";

const RINGS = { data: { source: "circle" } };

// A laptop's window at 200% and at 400%.
for (const [width, height] of [
  [640, 330],
  [320, 256],
]) {
  test(`zoomed to ${width}×${height}, the controls are all within reach`, async ({ stage, page }) => {
    await page.setViewportSize({ width, height });
    await stage.open(RINGS, 20);
    for (const name of ["Add neuron to layer 1", "Undo", "Redo", "Inspect", "Back to the output", "One step"])
      await stage.button(name).click();
    await stage.button("Keyboard shortcuts").click();
    await page.getByRole("checkbox", { name: "Single-key shortcuts" }).uncheck();
    await stage.button("Close").click();
    await choose(page, "Step");
    for (const name of ["Backward", "Nudge this weight", "Next example", /^Training:/, "Close"])
      await stage.button(name).click();
    await page.getByRole("slider", { name: "Timeline" }).click();
    expect(await page.locator(".stage").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  });
}

test("with reduced motion, nothing moves until it is asked to", async ({ stage, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.addInitScript(() => {
    globalThis.motions = [];
    for (const type of ["animationstart", "transitionrun"])
      addEventListener(type, ({ target }) => motions.push(target.className));
  });
  await stage.open();
  await expect(stage.progress).toContainText("Paused at step 0.");
  await stage.button("Inspect").click();
  await choose(page, "Space");
  await expect(stage.button("Play the morph")).toBeVisible();
  await expect(page.getByRole("slider", { name: "Depth" })).toHaveValue("0");
  await stage.button("Share").click();
  expect(await page.evaluate(() => motions)).toEqual([]);
});

test("with forced colours, states still show, and plots suit the system whatever the link asks", async ({
  stage,
  page,
}) => {
  await page.emulateMedia({ forcedColors: "active", colorScheme: "dark" });
  await page.goto(stage.site + encodeLink({ experiment: { version: 1, ...RINGS }, view: { theme: "light" } }));
  const ground = (part) => part.evaluate((it) => getComputedStyle(it).backgroundColor.match(/\d+/g).slice(0, 3));
  const paper = await ground(page.locator("body"));
  await stage.button("Paint").click();
  expect(await ground(stage.button("Paint"))).not.toEqual(paper);
  expect(await ground(page.locator(".modes .chosen"))).not.toEqual(paper);
  await expect(page.locator(".timeline .line.dashed")).toHaveCSS("background-image", /gradient/);
  await expect(page.locator("html")).toHaveAttribute("data-scheme", "dark");
});

// tests/long/tour.spec.ts looks at every view in this way.
test("the inspection finds faults of each kind that it looks for", async ({ stage, page }) => {
  const faults = await faultsOn(async (_, look) => {
    await stage.open(RINGS, 20);
    await look("sound");
    await page.evaluate(() => {
      document.querySelector(".timeline canvas").removeAttribute("aria-label");
      document.documentElement.style.setProperty("--muted", "#808080");
      document.querySelector(".play").style.outline = "none";
      document.querySelector(".share").style.translate = "200px -200px";
    });
    await look("spoiled");
  }, stage);
  expect(faults.filter((it) => it.startsWith("sound"))).toEqual([]);
  for (const kind of ["color-contrast", "on a canvas", "no text alternative", "no focus", "out of sight", "too wide"])
    expect(faults.join("\n")).toContain(kind);
});
