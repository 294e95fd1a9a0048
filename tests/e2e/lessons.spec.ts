import AxeBuilder from "@axe-core/playwright";
import { encodeLink } from "../../web/formats/link/link.ts";
import { expect, test } from "./site.ts";

const linkTo = (lesson) => encodeLink({ experiment: { version: 1 }, view: { lesson } });
const captionOf = (page) => page.getByRole("region", { name: "Lesson", exact: true });

test("predict, try, explain, and the user's own experiment is there afterwards", async ({ stage, page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await stage.open({ data: { source: "xor" } }, 40);
  await stage.type("Architecture", "2 7 1");
  expect(fetched.join()).not.toMatch(/neuron|classroom/);
  await stage.button("Lessons").click();
  await stage.button(/One neuron/).click();
  await stage.button(/^Step 3/).click();
  await stage.button("Positive").click();
  await expect(captionOf(page)).toContainText("Drag the bias");
  await stage.type("Bias, typed", "-1.25");
  await expect(captionOf(page)).toContainText("Negative. You said: Positive.");
  await expect(captionOf(page)).toContainText("McCulloch");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await stage.button("Leave the lesson").click();
  await expect(stage.architecture).toHaveValue("2→7→1");
  await stage.button("Undo").click();
  await expect(stage.progress).toContainText("step 40");
});

test("a reload keeps the step, the progress and the user's experiment, and Back leaves", async ({ stage, page }) => {
  await stage.open({ network: { hidden: [{ width: 7 }] } });
  await stage.button("Lessons").click();
  await stage.button(/One neuron/).click();
  await stage.button("Show me").click();
  await stage.button("Next").click();
  await expect.poll(() => stage.linked.view.lesson.step).toBe("by-hand");
  await page.reload();
  await expect(stage.button(/^Step 1:.*done/)).toBeVisible();
  await expect(stage.button(/^Step 2:/)).toHaveAttribute("aria-current", "step");
  await page.goBack();
  await expect(stage.architecture).toHaveValue("2→7→1");
});

test("an exercise is marked, shows its working, and draws fresh numbers", async ({ stage, page }) => {
  await page.goto(stage.site + linkTo({ id: "neuron", step: "by-hand" }));
  const sheet = page.getByRole("region", { name: "Exercise" });
  await expect(sheet).toContainText("Fresh numbers");
  const givens = async () =>
    (await sheet.locator("p").nth(1).locator(".maths").allTextContents()).join().replaceAll("−", "-");

  const [x1, x2, w1, w2, b] = (await givens()).split(",").map((it) => Number(it.split("=")[1]));
  const z = w1 * x1 + w2 * x2 + b;
  await stage.type("z", "99");
  await expect(sheet).toContainText("Not yet.");
  await stage.type("z", `${z}`);
  await stage.type("a", `${Math.max(0, z)}`);
  await expect(stage.button("Next")).toBeVisible();
  await expect(sheet.getByRole("status").first()).toContainText("×");
  await stage.button("Fresh numbers").click();
  await expect(page.getByRole("textbox", { name: "z", exact: true })).toHaveValue("");
});

test("the outlier is dragged on the real stage", async ({ stage, page }) => {
  await page.goto(stage.site + linkTo({ id: "outputs", step: "outlier" }));
  await stage.button("Ignore it").click();
  const plot = await page.locator(".output-room .layers").boundingBox();
  // The point is at (0, −0.6) on axes of ±3 and ±2.
  const x = plot.x + 34 + (plot.width - 35) / 2;
  await page.mouse.move(x, plot.y + 1 + (plot.height - 23) * 0.65);
  await page.mouse.down();
  await page.mouse.move(x, plot.y + 20, { steps: 5 });
  await page.mouse.up();
  await expect(captionOf(page)).toContainText("a hundred times");
});

test("a challenge is solved with the stage's controls, and carried into the playground", async ({ stage, page }) => {
  await page.goto(stage.site + linkTo({ id: "layers", step: "xor" }));
  await stage.type("Architecture", "2 5 1");
  await expect(captionOf(page)).toContainText("Solved");
  await stage.button("Full playground").click();
  await expect(stage.button("Share")).toBeVisible();
  await expect(stage.architecture).toHaveValue("2→5→1");
});

test("a teacher's lesson opens from a file, its text stays text, and a broken one is explained", async ({
  stage,
  page,
}) => {
  const step = {
    id: "go",
    title: "<i>Go</i>",
    experiment: { version: 1 },
    panels: ["output", "transport"],
    controls: ["play"],
    try: "<img src=x onerror=alert(1)> Press Play.",
    check: [{ of: "step", atLeast: 1 }],
    hint: "Play.",
    showMe: [{ play: 5 }],
    explain: "Done.",
  };
  async function choose(steps) {
    await stage.button("Lessons").click();
    const choosing = page.waitForEvent("filechooser");
    await stage.button("Open a lesson file").click();
    const buffer = Buffer.from(JSON.stringify({ version: 1, title: "Mine", steps }));
    await (await choosing).setFiles({ name: "mine.json", mimeType: "application/json", buffer });
  }
  await stage.open({});
  await choose([step]);
  await expect(captionOf(page)).toContainText(step.try);
  await stage.button("Share this step").click();
  await page.goto(await page.getByRole("textbox", { name: "The step’s link" }).inputValue());
  await page.reload();
  await stage.button("Play").click();
  await expect(captionOf(page)).toContainText("Done.");

  await choose([{ ...step, chek: [] }]);
  await expect(page.getByRole("alert")).toContainText("steps[0].chek");
  await stage.button("Back to the playground").click();
  await expect(stage.architecture).toBeVisible();
});

test("a step works alone in a frame, with no storage", async ({ stage, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Refused", "SecurityError");
      },
    });
  });
  await page.goto(stage.site + linkTo({ id: "outputs", step: "stable" }));
  await stage.button("Share this step").click();
  const snippet = await page.getByRole("textbox", { name: "The step’s iframe" }).inputValue();
  await page.goto(`${stage.site}credits.html`);
  await page.setContent(snippet);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Add 1,000 to all" }).click();
  await expect(captionOf(frame)).toContainText("Only differences");
  await expect(frame.getByRole("button", { name: /^(Next|Skip|Step \d|Leave)/ })).toHaveCount(0);
});
