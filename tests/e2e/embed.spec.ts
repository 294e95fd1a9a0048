// The plain iframe, in the places where teachers put it.
import AxeBuilder from "@axe-core/playwright";
import { SNIPPETS } from "../../web/formats/embed/snippets.ts";
import { decodeLink } from "../../web/formats/link/link.ts";
import { ENDLESS, element, expect, iframe, linkTo, ONLY_PLAY, test, XOR } from "./course.ts";

test("it waits for a click, adds no history, and lets the page scroll", async ({ course, page, server }) => {
  const embed = await course.open(`${iframe(server.site + linkTo(XOR))}<div style="height: 4000px"></div>`);
  await expect(embed.progress).toContainText("Paused at step 0.");
  expect((await embed.page.locator(".easel").boundingBox()).width).toBeGreaterThan(250);
  const entries = await page.evaluate(() => history.length);
  await embed.button("Add neuron to layer 1").click();
  await expect(embed.architecture).toHaveValue("2→7→1");
  expect(await page.evaluate(() => history.length)).toBe(entries);

  for (const part of [".easel", ".diagram", ".chart"]) {
    await page.evaluate(() => scrollTo(0, 0));
    await embed.page.locator(part).hover();
    await page.mouse.wheel(0, 60);
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(60);
  }
});

test("out of sight it does not start the engine", async ({ course, page, server }) => {
  const embed = await course.open(`<div style="height: 3000px"></div>${iframe(server.site + linkTo(XOR))}`);
  await expect.poll(() => server.requests.join()).toContain("exhibit");
  expect(page.workers()).toEqual([]);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expect(embed.button("Play")).toBeVisible();
});

test("locks hold against the keyboard, a stroke and a dropped file", async ({ course, page, server }) => {
  const painted = { ...XOR, data: { source: "xor", points: [[0, 0, 1]] } };
  const embed = await course.open(iframe(server.site + linkTo(painted, { controls: ONLY_PLAY })));
  const way = embed.page.getByRole("link", { name: "Open full size" });
  const before = await way.getAttribute("href");

  const { x, y, width, height } = await embed.page.locator(".easel").boundingBox();
  await page.mouse.move(x + width / 2 + 12, y + height / 2 - 11);
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 60, { steps: 3 });
  await page.mouse.up();
  for (const key of ["n", ".", "r"]) await page.keyboard.press(key);
  await embed.page.locator("body").evaluate((body) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["a,b\n1,2\n3,4\n"], "mine.csv"));
    body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect(embed.notice).toContainText("locked here");
  expect(await way.getAttribute("href")).toBe(before);
  await expect(embed.button("Restart")).toBeHidden();
  await expect(embed.architecture).toBeDisabled();
});

test("a prompt is only text, and full size keeps it and the locks until they are lifted", async ({
  course,
  page,
  server,
}) => {
  const prompt = '<img src=x onerror="alert(1)"> & <b>why</b>?';
  const view = { prompt, controls: ONLY_PLAY, panels: ["output", "transport"], theme: "dark" };
  const embed = await course.open(iframe(server.site + linkTo(XOR, view)));
  await expect(embed.page.getByRole("heading", { level: 1 })).toHaveText(prompt);
  await expect(embed.page.locator("body")).toHaveCSS("background-color", "rgb(20, 23, 28)");
  await expect(embed.architecture).toBeHidden();

  const [full] = await Promise.all([page.waitForEvent("popup"), embed.page.getByRole("link").click()]);
  await expect(full.getByRole("complementary", { name: "Prompt" })).toHaveText(prompt);
  await expect(full.getByRole("textbox", { name: "Architecture" })).toBeDisabled();
  await full.getByRole("button", { name: "Unlock every control" }).click();
  await expect(full.getByRole("textbox", { name: "Architecture" })).toBeEnabled();
  expect(decodeLink(full.url()).view).toEqual({ prompt, theme: "dark" });
});

test("sandboxed to scripts, with no storage and no worker, it trains on real data and compares", async ({
  course,
  page,
  server,
}) => {
  const penguins = linkTo({ version: 1, data: { source: "penguins" } }, { speed: "instant" });
  const sweep = linkTo({ ...XOR, training: { epochs: 5 } }, { mode: "compare" });
  const frames = [penguins, sweep].map((link) => iframe(server.site + link, 'sandbox="allow-scripts"'));
  const embed = await course.open(frames.join(""));
  await embed.button("Play").click();
  await expect(embed.progress).toContainText("Finished");
  await expect(course.embed(1).page.getByRole("status", { name: "Comparison" })).toContainText("did best");
  await expect(embed.page.locator("body").evaluate(() => localStorage.length)).rejects.toThrow("sandboxed");
  expect(page.workers()).toEqual([]);
});

test("sandboxed on a server without the header, it names the header", async ({ course, server }) => {
  const embed = await course.open(iframe(server.bareSite + linkTo(XOR), 'sandbox="allow-scripts"'));
  await expect(embed.page.getByText("Access-Control-Allow-Origin")).toBeVisible();
});

test("it trains under strict policies on both sides, one of which forbids workers", async ({
  course,
  page,
  server,
}) => {
  const breaches = [];
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && breaches.push(message.text()));
  await course.open(element(XOR, 'autoplay speed="instant"'), { site: server.strictSite, strict: true });
  expect((await course.event("finish")).status).toBe("finished");
  expect(breaches.filter((text) => !text.includes("worker"))).toEqual([]);
  expect((await page.locator("mlp-playground").boundingBox()).height).toBeGreaterThan(400);
});

test("it asks Canvas for the height that suits its width", async ({ course, page, server }) => {
  const snippet = SNIPPETS.Iframe.write({ address: server.site + linkTo(XOR), title: "XOR", width: 700, height: 500 });
  await page.setViewportSize({ width: 380, height: 800 });
  const embed = await course.open(`${snippet}<script>
    addEventListener("message", ({ data }) => data.subject === "lti.frameResize" && (window.asked = data.height));
  </script>`);
  // Until it is granted, the views take turns.
  await embed.page.getByRole("radio", { name: "Network" }).check();
  await expect(embed.architecture).toBeVisible();
  await expect(embed.page.locator(".easel")).toBeHidden();
  await page.locator("iframe").evaluate((it) => (it.height = asked));
  await expect(embed.page.locator(".easel")).toBeVisible();
  await expect(embed.architecture).toBeVisible();
});

test("in a Reveal.js deck it pauses with its slide, and hands the clicker's keys back", async ({
  course,
  page,
  server,
}) => {
  const slide = SNIPPETS["Reveal.js"].write({
    address: server.site + linkTo(ENDLESS),
    title: "XOR",
    width: 940,
    height: 560,
  });
  const embed = await course.open(`<link rel="stylesheet" href="/reveal.css">
    <div class="reveal"><div class="slides">${slide}<section>The end</section></div></div>
    <script src="/reveal.js"></script><script>Reveal.initialize({ transition: "none", minScale: 1, maxScale: 1 })</script>`);
  await embed.button("Play").click();
  await expect(embed.page.locator(".position")).toContainText(/step\s*[1-9]/);
  await page.keyboard.press("PageDown");
  await expect(page.locator("section.present")).toHaveText("The end");
  await page.evaluate(() => Reveal.prev());
  await expect(embed.progress).toContainText(/Paused at step [1-9]/);
});

const SHOWS = {
  "everything at 700×500": [700, 500, {}],
  "the output and a setting": [
    700,
    400,
    { panels: ["output", "transport", "settings"], controls: { ...ONLY_PLAY, noise: "editable" } },
  ],
  "a phone": [360, 500, { controls: ONLY_PLAY, theme: "dark" }],
  "a low strip": [600, 260, {}],
  step: [700, 500, { mode: "step" }],
  compare: [700, 500, { mode: "compare", controls: ONLY_PLAY }],
};

for (const [name, [width, height, view]] of Object.entries(SHOWS)) {
  test(`${name}: every panel is inside the frame, and axe finds nothing`, async ({ course, page, server }) => {
    const address = server.site + linkTo(XOR, { prompt: "Can two neurons do it?", ...view });
    const embed = await course.open(SNIPPETS.Iframe.write({ address, title: name, width, height }));
    await expect(embed.page.locator(".stage canvas:visible").first()).toBeVisible();
    const outside = await embed.page
      .locator(".stage > section, .caption, .transport > *")
      .evaluateAll((parts) =>
        parts
          .filter(
            (it) => it.getBoundingClientRect().bottom > innerHeight || it.getBoundingClientRect().right > innerWidth,
          )
          .map((it) => it.className),
      );
    expect(outside).toEqual([]);
    const { violations } = await new AxeBuilder({ page }).include("iframe").analyze();
    expect(violations).toEqual([]);
  });
}
