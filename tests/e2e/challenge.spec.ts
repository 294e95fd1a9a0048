import { readFile } from "node:fs/promises";
import { encodeLink } from "../../web/formats/link/link.ts";
import { readCells } from "../../web/formats/table/index.ts";
import { fileOf, packCells } from "../../web/formats/table/packed.ts";
import { expect, test } from "./site.ts";

async function teach(stage, what) {
  await stage.button("Share").click();
  await stage.page.getByRole("radio", { name: "Challenge" }).check();
  await stage.button(what).click();
}

test("a teacher sets a challenge, a student meets it, and the teacher marks it", async ({ stage, page }) => {
  await stage.open({ data: { source: "circle" }, network: { hidden: [{ width: 2, activation: "tanh" }] } });
  await teach(stage, "Set a challenge");
  await stage.type("Parameters at most", "20");
  await stage.type("Steps at most", "300");
  const challenge = await page.getByRole("textbox", { name: "Snippet" }).inputValue();

  await page.goto("about:blank");
  await page.goto(challenge);
  const strip = page.getByRole("complementary", { name: "Challenge" });
  await expect(strip).toContainText("Reach 95% validation accuracy with at most 20 parameters and 300 steps.");
  await page.getByRole("radio", { name: "Instant" }).check();
  await stage.button("Play").click();
  await expect(stage.progress).toContainText("Paused at step 300");
  await expect(strip).toContainText("points to go");
  await stage.type("Architecture", "2→4→1");
  await expect(strip.getByRole("status")).toHaveText("Goal met.");
  await stage.button("Hand in").click();
  const entry = await page.getByRole("textbox", { name: "Link" }).inputValue();

  await stage.open({});
  await teach(stage, "Mark links");
  await page.getByLabel("Your challenge’s link").fill(challenge);
  await page.getByLabel("The class’s links").fill(`<b>Ada</b>\t${entry}\nBo\t${challenge}\nCy\t${entry.slice(0, -20)}`);
  await stage.button("Mark").click();
  await expect(page.getByRole("heading", { name: "3 entries: 1 met, 1 not met, 1 unreadable." })).toBeVisible();
  await expect(page.getByRole("row", { name: /<b>Ada<\/b> Met .*17 300/ })).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), stage.button("Download CSV").click()]);
  expect(await readFile(await download.path(), "utf8")).toContain("1,<b>Ada</b>,met,");
});

test("a challenge on the teacher's table is marked on the cells in the teacher's link", async ({ stage, page }) => {
  const rows = Array.from({ length: 60 }, (_, i) => `${(i % 20) / 2},${(i * 7) % 13},${i % 20 > 9 ? "tree" : "shrub"}`);
  const cells = await readCells(["height,age,kind", ...rows].join("\n"));
  const data = { source: "table", file: fileOf("plants.csv", cells), target: ["kind"] };
  const linkTo = (inputs, rest = {}) => encodeLink({ experiment: { version: 1, data: { ...data, inputs } }, ...rest });
  const view = { goal: { metric: "accuracy", threshold: 0.9 } };
  await stage.open({});
  await teach(stage, "Mark links");
  await page.getByLabel("The class’s links").fill(`Ada ${linkTo(["height"])}\nBo ${linkTo(["age"])}`);
  await page.getByLabel("Your challenge’s link").fill(linkTo(undefined, { view }));
  await stage.button("Mark").click();
  await expect(page.getByRole("alert")).toContainText("lacks the challenge’s table");
  await page
    .getByLabel("Your challenge’s link")
    .fill(linkTo(undefined, { view, table: packCells("plants.csv", cells) }));
  await stage.button("Mark").click();
  await expect(page.getByRole("heading", { name: "2 entries: 1 met, 1 not met." })).toBeVisible();
});

test("the gallery draws its experiments, and opens one", async ({ stage, page }) => {
  await stage.open({});
  await stage.button("Gallery").click();
  const colours = (canvas) =>
    new Set(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data).size;
  for (const title of [/^Three spirals/, /^Fuel economy/]) {
    await expect
      .poll(() => stage.button(title).locator("canvas").first().evaluate(colours), { timeout: 30_000 })
      .toBeGreaterThan(9);
  }
  await stage.button(/^Three spirals/).click();
  await expect(stage.architecture).toHaveValue("2→16→16→3");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});
