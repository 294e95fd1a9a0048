// The page with no pointer, and what a screen reader is told.
import { expect, test } from "./site.ts";
import { choose } from "./tour.ts";

const RINGS = { data: { source: "circle" } };

const network = (page) => page.getByRole("application", { name: /^Network/ });

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("Tab visits each panel once, in reading order, and comes out at the end", async ({ stage, page }) => {
  await stage.open(RINGS, 20);
  await expect(stage.progress).toContainText("step 20");
  const panels = [];
  for (let stop = 0; stop < 60 && panels.at(-1) !== "outside"; stop++) {
    await page.keyboard.press("Tab");
    const panel = await page.evaluate(() =>
      document.activeElement === document.body
        ? "outside"
        : (document.activeElement.closest(".stage > section")?.ariaLabel ?? "header"),
    );
    if (panel !== panels.at(-1)) panels.push(panel);
  }
  expect(panels).toEqual(["header", "Data", "Network", "Output", "Playback", "Training", "Loss", "outside"]);
});

test("what closes gives the focus back to what opened it", async ({ stage, page }) => {
  await stage.open(RINGS);
  await stage.button(/^Layer 1:/).press("Enter");
  await expect(page.getByRole("dialog")).toBeFocused();
  const neurons = page.getByRole("slider", { name: "Neurons" });
  await expect(neurons).toBeVisible();
  await press(page, "Tab", "Tab");
  await expect(neurons).toBeFocused();
  await press(page, "Escape");
  await expect(stage.button(/^Layer 1:/)).toBeFocused();

  await network(page).focus();
  await press(page, "ArrowRight", "ArrowRight", "Enter");
  await stage.button("Close inspector").press("Enter");
  await expect(network(page)).toBeFocused();

  await stage.button("Inspect").press("Enter");
  await stage.button("Back to the output").press("Enter");
  await expect(stage.button("Inspect")).toBeFocused();

  await stage.button("Share").press("Enter");
  await choose(page, "Challenge");
  await stage.button("Mark links").press("Enter");
  await expect(page.locator("dialog :focus")).toBeVisible();
  await press(page, "Escape");
  await expect(stage.button("Share")).toBeFocused();
});

test("a control that vanishes or is disabled hands the focus to a neighbour", async ({ stage, page }) => {
  await stage.open({ data: { source: "circle", noise: 0.2, samples: 200 } });
  const chips = page.getByRole("button", { name: /^Reset:/ });
  await chips.first().press("Enter");
  await expect(chips).toHaveCount(1);
  await expect(chips).toBeFocused();
  await stage.button("Undo").press("Enter");
  await expect(stage.button("Redo")).toBeFocused();

  await stage.button(/^Layer 1:/).press("Enter");
  await stage.button("Remove this layer").press("Enter");
  await expect(stage.architecture).toHaveValue("2→1");
  await expect(page.locator(".network-panel :focus")).toBeVisible();

  // After a click, Space must still play.
  await chips.first().click();
  await expect(chips).toHaveCount(2);
  await expect(page.locator(":focus")).toHaveCount(0);
});

test("a field that is left for nothing, as by Done on a phone's keyboard, stays left", async ({ stage, page }) => {
  await stage.open(RINGS, 20);
  await stage.button(/^Type a step/).click();
  await stage.type("Step", "7");
  await expect(stage.progress).toContainText("step 7.");
  await page.evaluate(() => document.activeElement.blur());
  await expect(stage.button("Type a step: 7")).toHaveText("7");
  await expect(page.locator(":focus")).toHaveCount(0);
});

test("whichever run of a comparison is opened, the focus goes to Play", async ({ stage, page }) => {
  await stage.open(RINGS);
  for (const run of [0, 8, 24]) {
    await choose(page, "Compare");
    await page.locator(".starts button").nth(run).press("Enter");
    await expect(page.locator(".play")).toBeFocused();
  }
});

test("a weight is set and a point painted with keys alone", async ({ stage, page }) => {
  await stage.open(RINGS);
  await network(page).focus();
  await press(page, "ArrowRight", "ArrowRight", "ArrowDown", "Enter");
  await stage.type("Weight from x₂", "2");
  await expect.poll(() => stage.linked.document.edits).toMatchObject([{ parameter: "0.weight", index: 3, value: 2 }]);

  await stage.button("Paint").press("Enter");
  await page.getByRole("application", { name: /brush/ }).focus();
  await press(page, "ArrowRight", "Enter");
  await expect.poll(() => stage.linked.document.data.points).toMatchObject([[expect.any(Number), 0, 1]]);
});

test("single-key shortcuts can be switched off, and stay off", async ({ stage, page }) => {
  await stage.open(RINGS);
  await press(page, ".");
  await expect(stage.progress).toContainText("step 1.");
  await press(page, "?");
  await page.getByRole("checkbox", { name: "Single-key shortcuts" }).uncheck();
  await expect.poll(() => stage.linked.step).toBe(1);
  await page.reload();
  await expect(stage.progress).toContainText("step 1.");
  await press(page, "r", "n", "?");
  await expect(page.getByRole("dialog")).toBeHidden();
  await stage.button("One step").click();
  await expect(stage.progress).toContainText("step 2.");
});

test("training is silent until it rests, and the output's description follows it", async ({ stage, page }) => {
  await stage.open(RINGS);
  const output = page.getByRole("region", { name: "Output" }).getByRole("img");
  await expect(output).toHaveAccessibleName(/top: .*% on unseen points/);
  await page.evaluate(() => {
    globalThis.spoken = new Set();
    const speak = () => {
      for (const live of document.querySelectorAll("[role=status], [role=alert], [aria-live=polite]"))
        if (live.textContent) spoken.add(live.textContent);
      spoken.add(document.querySelector("[role=slider]").ariaValueText);
    };
    new MutationObserver(speak).observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
  });
  await choose(page, "Fast");
  await stage.button("Play").click();
  await expect(stage.progress).toContainText("Finished");
  // The announcement and the slider before and after, "training" between, and the closing prompt.
  expect(await page.evaluate(() => spoken.size)).toBeLessThanOrEqual(7);
  await expect(output).toHaveAccessibleName(/top: class 0, class 0, class 0; middle: class 0, class 1, class 0;/);
});
