// Where room is short: challenges and comparisons on phones and in narrow frames, and long labels.
import { SNIPPETS } from "../../web/formats/embed/snippets.ts";
import { decodeLink } from "../../web/formats/link/link.ts";
import { linkToStep, STEPS } from "./classroom.ts";
import { expect, linkTo, ONLY_PLAY, test, XOR } from "./course.ts";

const CHALLENGE = {
  prompt: "Separate the two classes with as few neurons as you can.",
  goal: { metric: "accuracy", threshold: 0.95, parameters: 13, steps: 300 },
  controls: { ...ONLY_PLAY, width: "editable", activation: "editable", learningRate: "editable" },
};
const SWEEP = {
  mode: "compare",
  prompt: "Which learning rate does best, and is its lead more than luck?",
  controls: ONLY_PLAY,
};
const BRIEF = { ...XOR, training: { epochs: 1 } };
const CONTROLS = "button, a, select, input";

/** The pairs of visible parts that lie over each other. */
const overlaps = (parts) => () =>
  parts.evaluateAll((all) => {
    const shown = all.filter((it) => it.checkVisibility());
    const name = (it) => it.ariaLabel ?? it.textContent;
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    return shown.flatMap((one, at) =>
      shown
        .slice(at + 1)
        .filter((other) => meet(one.getBoundingClientRect(), other.getBoundingClientRect()))
        .map((other) => `${name(one)} / ${name(other)}`),
    );
  });

/** The parts that hold more than they show. */
const cutOff = (parts) => () =>
  parts.evaluateAll((all) =>
    all
      .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1)
      .map((it) => it.className || it.textContent),
  );

const embedOf = (course, form, link) =>
  course.open(SNIPPETS[form].write({ address: course.server.site + link, title: "Embed", width: 700, height: 500 }));

const verdictOf = ({ page }) => page.getByRole("status", { name: "Comparison" });

test.describe("an upright phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  for (const [mode, panel] of Object.entries({ train: ".output-panel", step: ".network-panel", compare: ".compare" })) {
    test(`has no control over another in ${mode} when the modes are hidden`, async ({ stage, page }) => {
      await page.goto(stage.site + linkTo(BRIEF, { mode, controls: { mode: "hidden" } }));
      await expect(page.locator(panel)).toBeVisible();
      await expect.poll(overlaps(page.locator(`.tools, ${panel}`))).toEqual([]);
      await expect.poll(overlaps(page.locator(`.tools, ${panel} > header`).locator(CONTROLS))).toEqual([]);
    });
  }

  test("can undo and redo in a challenge", async ({ stage, page }) => {
    await page.goto(stage.site + linkTo(XOR, CHALLENGE));
    await expect(stage.button("Hand in")).toBeVisible();
    await stage.button("Add neuron to layer 1").tap();
    await expect(stage.architecture).toHaveValue("2→7→1");
    await stage.button("Undo").tap();
    await expect(stage.architecture).toHaveValue("2→6→1");
    await stage.button("Redo").tap();
    await expect(stage.architecture).toHaveValue("2→7→1");
  });
});

test.describe("a narrow frame", () => {
  test.use({ viewport: { width: 336, height: 700 }, hasTouch: true });

  test("keeps a challenge's plot readable and Play in sight, and scrolls to its settings", async ({ course }) => {
    const embed = await embedOf(course, "Iframe", linkTo(XOR, CHALLENGE));
    await expect(embed.button("Hand in")).toBeVisible();
    await expect.poll(async () => (await embed.page.locator(".easel").boundingBox()).height).toBeGreaterThan(180);
    await expect(embed.button("Play")).toBeInViewport({ ratio: 1 });
    await expect.poll(overlaps(embed.page.locator(".output-panel, .data-panel, .field"))).toEqual([]);
    await embed.page.locator(".exhibit").evaluate((it) => it.scrollTo(0, it.scrollHeight));
    await expect.poll(overlaps(embed.page.locator(".transport, .field"))).toEqual([]);
    await expect(embed.page.locator(".field").last()).toBeInViewport({ ratio: 0.99 });
  });

  test("shows a comparison's cards and verdict whole, and a pair once it is pinned", async ({ course }) => {
    const embed = await embedOf(course, "Iframe", linkTo(BRIEF, SWEEP));
    await expect(verdictOf(embed)).toContainText("did best", { timeout: 50_000 });
    await expect.poll(cutOff(embed.page.locator(".sweep, .compare"))).toEqual([]);
    await expect.poll(overlaps(embed.page.locator(".cell, .conclusion, .settings-bar"))).toEqual([]);
    for (const at of [0, 4]) await embed.button(/^Pin /).nth(at).tap();
    await expect(embed.page.locator(".pair")).toBeInViewport();
  });

  test("that is the element grows to hold a comparison", async ({ course }) => {
    const embed = await embedOf(course, "Element", linkTo(BRIEF, SWEEP));
    await expect(verdictOf(embed)).toContainText("did best", { timeout: 50_000 });
    await expect(embed.page.locator(".curves")).toBeVisible();
    await expect.poll(cutOff(embed.page.locator(".sweep, .compare, .exhibit"))).toEqual([]);
  });
});

test.describe("a phone on its side", () => {
  test.use({ viewport: { width: 844, height: 390 }, hasTouch: true });

  test("has Play in sight beneath a challenge, and beside digits", async ({ stage, page }) => {
    await page.goto(stage.site + linkTo(XOR, CHALLENGE));
    await expect(stage.button("Hand in")).toBeVisible();
    await expect(stage.button("Play")).toBeInViewport({ ratio: 1 });
    await stage.open({ data: { source: "mnist" } });
    await expect(page.locator(".image-panel")).toBeVisible();
    await expect(stage.button("Play")).toBeInViewport({ ratio: 1 });
  });

  test("shows a comparison's scores", async ({ stage, page }) => {
    await page.goto(stage.site + linkTo(BRIEF, { mode: "compare" }));
    await expect(verdictOf(stage)).toContainText("did best", { timeout: 50_000 });
    await expect(page.locator(".best .cell-score")).toBeInViewport({ ratio: 0.99 });
  });

  test("shows the first lesson's button", async ({ stage, page }) => {
    await page.goto(stage.site + linkToStep(STEPS[0]));
    await expect(page.locator(".beats > .button")).toBeInViewport({ ratio: 1 });
  });
});

test("an embed that is made a challenge starts with no steps spent", async ({ stage, page }) => {
  await stage.open(XOR, 25);
  await stage.button("Share").click();
  await page.getByRole("radio", { name: "Embed" }).check();
  await stage.button("Open the embed builder").click();
  const start = page.getByRole("textbox", { name: "Starting step" });
  await expect(start).toHaveValue("25");
  await page.getByRole("checkbox", { name: "Make it a challenge" }).check();
  await expect(start).toHaveValue("0");

  // A step that is chosen afterwards stays.
  await stage.type("Starting step", "5");
  await stage.type("Steps at most", "300");
  await page.getByRole("dialog", { name: "Embed builder" }).getByRole("radio", { name: "Link", exact: true }).check();
  const linked = async () => decodeLink(await page.getByRole("textbox", { name: "Snippet" }).inputValue());
  await expect.poll(linked).toMatchObject({ step: 5, view: { goal: { steps: 300 } } });
});

test.describe("a small laptop", () => {
  test.use({ viewport: { width: 1024, height: 768 } });

  test("tells long class names apart, and keeps buttons off captions and counts", async ({ stage, page }) => {
    const answers = ["No", "Yes, with merit", "Yes, without merit"];
    const rows = Array.from({ length: 90 }, (_, row) => `${row % 7}\t${row % 11}\t${row % 13}\t${answers[row % 3]}`);
    await stage.open(XOR);
    await stage.paste(
      ["hours\tlectures\tage\tDid you pass the final examination at the first attempt?", ...rows].join("\n"),
    );
    await expect(page.locator(".output-panel .confusion")).toBeVisible();
    await stage.button(/^Judge/).click();
    await expect(page.locator(".worst-rows")).toContainText("Yes, with");
    await expect.poll(cutOff(page.locator(".confusion th, .class-name, .worst-rows td"))).toEqual([]);
    const captionEnd = await page.locator(".fit caption").evaluate((it) => {
      const range = new Range();
      range.selectNodeContents(it);
      return range.getBoundingClientRect().right;
    });
    expect(captionEnd).toBeLessThan((await stage.button("Save this chart as a picture").boundingBox()).x);

    await stage.button("Close").click();
    await page.getByRole("radio", { name: "Compare" }).check();
    await expect(verdictOf(stage)).toContainText("did best", { timeout: 50_000 });
    await expect.poll(overlaps(page.locator(".cell > .icon, .cell-open"))).toEqual([]);
  });

  test("has room for the wire's name in Step", async ({ stage, page }) => {
    await page.goto(stage.site + linkTo(XOR, { mode: "step" }));
    await stage
      .button(/^Backward/)
      .first()
      .click();
    const menu = page.getByRole("combobox", { name: "Weight" });
    await expect.poll(async () => (await menu.boundingBox()).width).toBeGreaterThan(110);
  });
});

/** Runs in the page. The words in these elements that are broken over two lines, or cut off at the side. */
function brokenWords(elements) {
  const range = document.createRange();
  return elements.flatMap((element) => {
    const { firstChild: text, clientWidth, scrollWidth } = element;
    if (scrollWidth > clientWidth) return element.textContent;
    return [...text.data.matchAll(/\w+/g)].flatMap(({ 0: word, index }) => {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return range.getClientRects().length > 1 ? word : [];
    });
  });
}

for (const [width, height] of [
  [700, 500],
  [640, 360],
  [360, 640],
]) {
  test(`at ${width}×${height} the score, Keep going and the penguins' names are whole`, async ({ stage, page }) => {
    await page.setViewportSize({ width, height });
    await stage.open({ data: { source: "penguins" }, training: { epochs: 1, learningRate: 0.0001 } }, 9);
    await expect(stage.button("Keep going")).toBeVisible();
    await expect(page.locator(".class-name")).toHaveCount(6);
    const words = page.locator(".play > span, .score > span, .class-name, .worst-rows :is(thead th, tbody td)");
    expect(await words.evaluateAll(brokenWords)).toEqual([]);
    await stage.button(/^Judge/).click();
    await expect(page.locator(".worst-rows")).toContainText("Chinstrap");
    expect(await words.evaluateAll(brokenWords)).toEqual([]);
  });
}
