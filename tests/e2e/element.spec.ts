import { execFileSync } from "node:child_process";
import { ENDLESS, element, expect, linkTo, test, XOR } from "./course.ts";

test("the element, the page and the command reach the same result", async ({ course, stage }) => {
  await course.open(element(XOR, 'autoplay speed="instant"'));
  const result = await course.event("finish");
  const printed = execFileSync("node", ["build/cli/main.js", "train", linkTo(XOR), "--json"], { stdio: "pipe" });
  expect(result).toEqual(JSON.parse(printed));
  expect(await course.page.evaluate(() => heard[0].type)).toBe("ready");
  expect((await course.events("progress")).at(-1)).toMatchObject({ step: result.steps, train: result.train });

  await stage.open(XOR);
  await stage.finish();
  expect(await stage.checksum()).toContain(result.checksum);
});

test("it waits at its starting step, and its methods work whatever is locked", async ({ course }) => {
  const embed = await course.open(element(XOR, 'step="40" editable="" speed="slow"'));
  await expect(embed.progress).toContainText("Paused at step 40.");
  await expect(embed.button("Play")).toBeHidden();
  await course.call("play");
  await expect.poll(async () => (await course.events("progress")).at(-1)?.step ?? 0).toBeGreaterThan(40);
  await course.call("pause");
  await expect(embed.progress).toContainText(/Paused at step (?!40\.)/);
  await course.call("restart");
  await expect(embed.progress).toContainText("Paused at step 0.");

  await course.page.locator("mlp-playground").evaluate((it) => Object.assign(it, { speed: "instant" }).play());
  const first = await course.event("finish");
  await course.call("play");
  expect(await course.event("finish", 2)).toEqual(first);
  expect(await course.events("ready")).toHaveLength(1);
});

test("a command given at once waits for the experiment, and a new experiment opens in the same frame", async ({
  course,
  page,
}) => {
  await course.open("");
  await page.evaluate((experiment) => {
    const it = Object.assign(document.createElement("mlp-playground"), { experiment, speed: "instant" });
    document.body.appendChild(it).play();
  }, XOR);
  expect((await course.event("finish")).experiment.data.source).toBe("xor");
  await page.locator("mlp-playground").evaluate((it) => {
    it.experiment = "https://playground.tensorflow.org/#dataset=gauss&seed=0.5&networkShape=3";
    it.play();
  });
  expect((await course.event("finish", 2)).experiment.data.source).toBe("gauss");
  expect(await course.events("ready")).toHaveLength(2);
});

for (const [attributes, cause] of [
  [`experiment='{"version":1,'`, "not valid JSON"],
  [`experiment='{"version":1,"training":{"learningRate":-1}}'`, "training.learningRate"],
  [`experiment="${linkTo(XOR).slice(0, -12)}"`, "cut off"],
  ['editable="play lerningRate"', '"lerningRate" is not a control'],
  ['speed="quick"', "speed: must be one of slow"],
  ['site="data:text/html,"', "must be an http or https address"],
]) {
  test(`an error names its cause: ${cause}`, async ({ course }) => {
    await course.open(`<mlp-playground ${attributes} autoplay></mlp-playground>`);
    expect((await course.event("error")).message).toContain(cause);
    expect(await course.page.evaluate(() => heard.map(({ type }) => type))).toEqual(["error"]);
  });
}

test("of ten on a page only those near the viewport load, and removing one leaves nothing", async ({
  course,
  page,
  server,
}) => {
  await course.open(`<div style="height: 3000px"></div>${element(XOR, 'style="margin-bottom: 1500px"').repeat(10)}`);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 300))));
  expect(server.requests).toEqual(["/element.js"]);

  const fifth = page.locator("mlp-playground").nth(4);
  await fifth.scrollIntoViewIfNeeded();
  await course.event("ready");
  expect([page.frames().length, page.workers().length]).toEqual([2, 1]);
  await fifth.evaluate((it) => {
    it.replaceWith(Object.assign(document.createElement("div"), { style: "height: 2000px" }));
  });
  await expect.poll(() => [page.frames().length, page.workers().length]).toEqual([1, 0]);
});

test("it pauses out of view and plays on when it is back", async ({ course, page }) => {
  const embed = await course.open(`${element(ENDLESS, "autoplay")}<div style="height: 4000px"></div>`);
  await course.event("progress", 3);
  await page.evaluate(() => scrollTo(0, 3000));
  await expect(embed.button("Play")).toBeAttached();
  const heard = (await course.events("progress")).length;
  await page.evaluate(() => scrollTo(0, 0));
  await course.event("progress", heard + 5);
  await expect(embed.button("Pause")).toBeVisible();
});

test("its height follows its width and its panels, unless the page sets one", async ({ course, page }) => {
  const embed = await course.open(element(XOR, 'style="width: 700px"'));
  const it = page.locator("mlp-playground");
  const height = () => it.evaluate(({ clientHeight }) => clientHeight);
  await course.event("ready");
  await it.evaluate(({ style }) => (style.width = "360px"));
  await expect.poll(height).toBeGreaterThan(800);
  await it.evaluate((it) => it.setAttribute("panels", "loss"));
  await expect.poll(height).toBeLessThan(320);
  await expect(embed.architecture).toBeHidden();
  await it.evaluate(({ style }) => (style.height = "444px"));
  expect(await height()).toBe(444);
});

test("the example course page starts every embed, and answers one", async ({ page, server }) => {
  await page.goto(`${server.site}example.html`);
  for (const figure of await page.locator("mlp-playground, main > iframe").all()) {
    await figure.scrollIntoViewIfNeeded();
    const frame = (await figure.evaluate(({ shadowRoot }) => shadowRoot !== null)) ? figure.locator("iframe") : figure;
    await expect(frame.contentFrame().locator(".stage canvas:visible").first()).toBeVisible();
    await expect(frame.contentFrame().locator(".notice.problem")).toHaveCount(0);
  }
  await page.frameLocator("#fewest iframe").getByRole("button", { name: "Play", exact: true }).click();
  await expect(page.locator("#fewest-result")).toContainText(/With a layer of 2, the network is right on \d+%/);
});

test("a comparison obeys pause(), play() and the end of its slide", async ({ course, page }) => {
  const embed = await course.open(element(ENDLESS, 'mode="compare"'));
  await expect(embed.button("Cancel")).toBeVisible();
  await course.call("pause");
  await expect(embed.button("Resume")).toBeVisible();
  await course.call("play");
  await expect(embed.button("Cancel")).toBeVisible();
  await page.locator("iframe").evaluate((it) => it.contentWindow.postMessage("slide:stop", "*"));
  await expect(embed.button("Resume")).toBeVisible();
});

test("a student's Retry after a failed download makes the element ready", async ({ course, page }) => {
  await page.context().route("**/data/iris*", (route) => route.abort());
  const embed = await course.open(element({ version: 1, data: { source: "iris" } }, 'speed="instant"'));
  await course.event("error");
  await page.context().unrouteAll();
  await embed.button("Retry").click();
  await course.event("ready");
  await course.call("play");
  expect((await course.event("finish")).data.rows).toBe(150);
});
