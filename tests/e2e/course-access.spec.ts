// Lessons, embeds and the teacher's tools, for any eyes, hands and screen. tests/long/course.spec.ts visits every step.
import { expectAccessible } from "./axe.ts";
import { linkToStep, openStep, overruns, showMe, stepNamed, untilSet } from "./classroom.ts";
import { expect, iframe, linkTo, ONLY_PLAY, test, XOR } from "./course.ts";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const GOAL = { metric: "accuracy", threshold: 0.95, parameters: 20, steps: 300 };

async function expectAccessibleInBothSchemes(page, within?) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    for (const frame of page.frames().filter((it) => it.url().startsWith("http://127"))) {
      await expect(frame.locator("html")).toHaveAttribute("data-scheme", colorScheme);
    }
    await expectAccessible(page, within);
  }
}

async function teach(stage, what) {
  await stage.button("Share").click();
  await stage.page.getByRole("radio", { name: "Challenge" }).check();
  await stage.button(what).click();
}

test("the player and its menus pass axe", async ({ stage, page }) => {
  await openStep(page, stage.site, stepNamed("tables/prepare"));
  await expectAccessibleInBothSchemes(page);
  await showMe(page);
  await stage.button("Hint").click();
  for (const menu of ["Lessons", "Share this step"]) {
    await stage.button(menu).click();
    await expect(page.getByRole("dialog")).toContainText(/Repairs|Copy iframe/);
    await expectAccessibleInBothSchemes(page, ".popover");
    await stage.button("Close").click();
  }
  await expectAccessibleInBothSchemes(page);
});

test("a lesson is done by keyboard, and its parts lead to one another", async ({ stage, page }) => {
  await openStep(page, stage.site, stepNamed("layers/mismatch"));
  await stage.button("Layer 1’s neurons").press("Enter");
  await expect(page.locator(".words")).toBeFocused();
  for (const _ of ["Hint", "Show me", "Skip", "the slider"]) await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await stage.button("Next part").press("Enter");
  await expect(page.getByRole("navigation")).toContainText("Counting");
  await expect(page.locator(".words")).toBeFocused();
  await expect(stage.button(/^Step \d/)).toHaveCount(5);
  await stage.button("Part 3: Bending").press("Enter");
  await expect(stage.button(/^Step 12:/)).toHaveAttribute("aria-current", "step");
  await stage.button("Lessons").click();
  await stage.button("Repairs").click();
  await expect.poll(() => stage.linked.view.lesson).toEqual({ id: "tables", step: "stuck" });
});

test("at 400% zoom a lesson scrolls as a whole, and nothing runs off its side", async ({ stage, page }) => {
  await page.setViewportSize({ width: 320, height: 256 });
  await openStep(page, stage.site, stepNamed("neuron/and"));
  await stage.type("Bias, typed", "-1.5");
  await stage.button("Next").click({ trial: true });
  expect(await page.locator(".classroom").evaluate((it) => it.scrollWidth)).toBe(320);
});

test("the tallest steps fit a frame of 700×500", async ({ course }) => {
  for (const name of ["layers/matrix", "learning/xavier", "capacity/deep-rings", "overfitting/batch-norm"]) {
    const step = stepNamed(name);
    const { page: frame } = await course.open(iframe(course.server.site + linkToStep(step, true)));
    await untilSet(frame, step);
    await showMe(frame);
    await expect.poll(() => overruns(frame), name).toEqual([]);
  }
});

test("a challenge and its marking pass axe", async ({ stage, page }) => {
  const challenge = linkTo(XOR, { goal: GOAL, prompt: "Go", controls: { ...ONLY_PLAY, width: "editable" } });
  await page.goto(stage.site + challenge);
  await stage.button("Hand in").click();
  const entry = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await expectAccessibleInBothSchemes(page, ".challenge-strip");
  await stage.button("Close").click();
  await teach(stage, "Mark links");
  await page.getByLabel("Your challenge’s link").fill(challenge);
  await page.getByLabel("The class’s links").fill(`Ada ${entry}\nBo ${challenge}\nCy,`);
  await stage.button("Mark").click();
  await expect(stage.button("Download CSV")).toBeEnabled();
  await expectAccessibleInBothSchemes(page, "dialog");
});

test("the builder passes axe, and on a laptop shows the whole preview with a usable slider", async ({
  stage,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await stage.open(XOR);
  await teach(stage, "Set a challenge");
  const rate = page.frameLocator("iframe").getByRole("slider", { name: "Learning rate" });
  expect((await rate.boundingBox()).width).toBeGreaterThan(60);
  await expect(page.locator("iframe")).toBeInViewport({ ratio: 1 });
  await expectAccessibleInBothSchemes(page, "dialog");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the builder's preview is scaled to fit, and the snippet keeps its size", async ({ stage, page }) => {
    await stage.open(XOR);
    await teach(stage, "Set a challenge");
    await expect(page.locator("iframe")).toBeInViewport({ ratio: 1 });
    await page.getByRole("radio", { name: "Iframe" }).tap();
    await expect(page.getByRole("textbox", { name: "Snippet" })).toHaveValue(/width="700" height="500"/);
  });

  test("an embed's activation menu is the size of a finger", async ({ course }) => {
    const link = linkTo(XOR, { panels: ["network"], controls: { ...ONLY_PLAY, activation: "editable" } });
    const embed = await course.open(`<iframe src="${course.server.site}${link}" width="360" height="500"></iframe>`);
    await expect(embed.button(/^Layer 1:/)).toHaveCSS("height", "44px");
  });
});
