// A run that began with a file of weights: a reload finds them, and another browser asks for them.
import { decodeLink, encodeLink } from "../../web/formats/link/link.ts";
import { bytesOf, jsonOf } from "../fixtures/index.ts";
import { expect, test } from "./site.ts";

const { saved, weightsLink } = jsonOf("expected.json");
const { atStep } = saved["from-weights.mlp"].run;
const chipOf = (stage) => stage.button("Reset: Weights of moons.safetensors");

async function open(stage, label, name) {
  await stage.button("Share").click();
  await stage.page.getByRole("radio", { name: "Files" }).check();
  const [chooser] = await Promise.all([stage.page.waitForEvent("filechooser"), stage.button(label).click()]);
  await chooser.setFiles({ name, mimeType: "", buffer: bytesOf(name) });
}

test("the file completes a link's run, with its step and edits, and a reload keeps it", async ({
  stage,
  page,
  site,
}) => {
  const { document, view } = decodeLink(weightsLink);
  const edits = [{ step: 5, learningRate: 0.1 }];
  await page.goto(site + encodeLink({ experiment: { ...document, edits }, step: 1, view }));
  await expect(stage.notice).toContainText("not in this browser");
  await expect.poll(() => stage.linked.view.weights).toBeUndefined();
  await open(stage, "Open weights", "moons.safetensors");
  await expect.poll(() => stage.linked).toMatchObject({ step: 1, document: { edits }, view });
  expect(await stage.checksum()).toContain(atStep);

  await page.reload();
  await expect(chipOf(stage)).toBeVisible();
  expect(await stage.checksum()).toContain(atStep);
  await expect(stage.notice).toHaveCount(0);
});

test("the starting weights of a saved experiment survive a reload", async ({ stage, page }) => {
  await stage.open({});
  await open(stage, "Open an experiment", "from-weights.mlp");
  await expect.poll(() => stage.linked).toMatchObject({ step: 1, view: { weights: "moons.safetensors" } });
  await page.reload();
  await expect(chipOf(stage)).toBeVisible();
  expect(await stage.checksum()).toContain(atStep);
});

test("where storage is blocked, the page says so at once and again after a reload", async ({ stage, page }) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await stage.open({ data: { source: "moons" } });
  await open(stage, "Open weights", "moons.safetensors");
  await expect(stage.notice).toContainText("a reload will ask for the file again");
  await expect.poll(() => stage.linked.view.weights).toBe("moons.safetensors");
  await page.reload();
  await expect(stage.notice).toContainText("began with the weights of moons.safetensors");
  await expect(chipOf(stage)).toHaveCount(0);
});
