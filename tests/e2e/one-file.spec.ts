import { pathToFileURL } from "node:url";
import { encodeLink } from "../../web/formats/link/link.ts";
import { expect, Stage, test } from "./site.ts";

/** Downloads the file, and opens it from disk in a browser that has nothing stored and no network. */
async function fromDisk(stage, browser, share = "Share") {
  await stage.button(share).click();
  if (share === "Share") await stage.page.getByRole("radio", { name: "Files" }).check();
  const [download] = await Promise.all([
    stage.page.waitForEvent("download"),
    stage.button("Download as one file").click(),
  ]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  await stage.button("Close").click();

  const page = await browser.newPage({ offline: true });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(pathToFileURL(path).href);
  return Object.assign(new Stage(page, ""), { faults });
}

async function expectSameRun(stage, copy) {
  await expect(copy.progress).toHaveText(await stage.progress.textContent());
  for (const it of [stage, copy]) await it.finish();
  expect(await copy.checksum()).toBe(await stage.checksum());
  expect(copy.faults).toEqual([]);
}

test("one file trains from disk in a worker, shares links to its site and holds the credits", async ({
  stage,
  browser,
  site,
}) => {
  await stage.open({ data: { source: "moons" }, training: { epochs: 20 } }, 7);
  await expect(stage.progress).toContainText("step 7.");
  const copy = await fromDisk(stage, browser);
  await expectSameRun(stage, copy);
  expect(copy.page.workers()).not.toEqual([]);

  await copy.button("Share").click();
  expect(await copy.page.getByRole("textbox", { name: "Link" }).inputValue()).toContain(`${site}#v1.`);
  await copy.button("Keyboard shortcuts").click();
  const [credits] = await Promise.all([
    copy.page.context().waitForEvent("page"),
    copy.page.getByRole("link", { name: "Credits" }).click(),
  ]);
  await expect(credits.getByText(/^preact /)).toBeVisible();
  await copy.pick("Iris");
  await expect(copy.button("Data: Iris")).toBeVisible();
  await copy.page.context().close();
});

test("one file holds a large dataset", async ({ stage, browser }) => {
  await stage.open({ data: { source: "mnist" }, network: { hidden: [] }, training: { epochs: 1 } }, 3);
  await expect(stage.progress).toContainText("step 3.");
  const copy = await fromDisk(stage, browser);
  await expectSameRun(stage, copy);
  await copy.page.context().close();
});

test("one file holds the user's table, whose text stays text", async ({ stage, page, browser }) => {
  await stage.open({ data: { source: "circle" } });
  const rows = Array.from({ length: 60 }, (_, i) => `${(i * 37) % 100},${i % 2 ? "</script><!--" : "$&"}`);
  await stage.paste(["size,kind", ...rows].join("\n"));
  await expect(stage.notice).toContainText("Predicting");
  await stage.finish();
  await expect(page).toHaveURL(/#v1/);
  const copy = await fromDisk(stage, browser);
  await expectSameRun(stage, copy);
  await copy.page.context().close();
});

test("one file holds a lesson, at the step on show", async ({ stage, page, site, browser }) => {
  await page.goto(site + encodeLink({ experiment: { version: 1 }, view: { lesson: { id: "neuron", step: "and" } } }));
  const heading = await page.getByRole("heading", { name: /One neuron/ }).textContent();
  const copy = await fromDisk(stage, browser, "Share this step");
  await expect(copy.page.getByRole("heading", { level: 1 })).toHaveText(heading);
  await copy.button("Show me").click();
  await expect(copy.button("Next")).toBeVisible();
  expect(copy.faults).toEqual([]);
  await copy.page.context().close();
});
