import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { unzipSync } from "fflate";
import { workbook } from "../web/workbook.ts";
import { expect, test } from "./site.ts";

const plants = [
  "name,height,soil,kind",
  ...Array.from({ length: 90 }, (_, i) => [
    `plant ${i}`,
    (i * 7) % 20,
    ["clay", "<b>sand</b>"][i % 2],
    (i * 7) % 20 > 9 ? "=tree" : "shrub",
  ]),
].join("\n");

const tab = (stage, name) => stage.page.getByRole("radio", { name }).check();

async function saved(stage, button) {
  const downloading = stage.page.waitForEvent("download");
  await stage.button(button).click();
  const download = await downloading;
  return {
    name: download.suggestedFilename(),
    mimeType: "application/octet-stream",
    buffer: readFileSync(await download.path()),
  };
}

async function choose(stage, button, file) {
  const choosing = stage.page.waitForEvent("filechooser");
  await stage.button(button).click();
  await (await choosing).setFiles(file);
}

async function openFiles(stage) {
  await stage.button("Share").click();
  await tab(stage, "Files");
}

function drop(stage, { name, buffer }) {
  return stage.page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...buffer]],
  );
}

async function trainOnPlants(stage) {
  await stage.open({});
  await drop(stage, { name: "plants.csv", buffer: Buffer.from(plants) });
  await expect(stage.notice).toContainText("Predicting");
  await stage.finish();
}

test("scores stand beside baselines, and the test waits to be asked", async ({ stage, page }) => {
  await stage.open({ data: { source: "penguins", test: 0.2 } }, 3);
  await expect(page.locator(".baselines")).toContainText(/majority 4\d\.\d%linear (9\d\.\d|100)%forest (9\d\.\d|100)%/);
  await stage.button(/^Judge/).click();
  const testRow = page.getByRole("row", { name: /^Test/ });
  await expect(page.getByRole("dialog").getByRole("rowheader", { name: "precision" })).toBeVisible();
  await expect(testRow).not.toContainText("%");
  expect((await new AxeBuilder({ page }).include(".popover").analyze()).violations).toEqual([]);

  await stage.button("Reveal the test").click();
  await expect(testRow).toContainText(/(\d%.*){4}/);
  await expect(page.getByText("Test rows by species")).toBeVisible();
  await stage.button("Close").click();
  await stage.finish();
  await stage.button(/^Judge/).click();
  await expect(testRow).toContainText("Revealed 1 time");
});

test("on the plane, Judge speaks of points as the score does", async ({ stage, page }) => {
  await stage.open({ data: { source: "spiral" } }, 3);
  await stage.button(/^Judge.*unseen points/).click();
  await expect(page.getByRole("table", { name: /^Worst points/ })).toContainText(/Point \d+/);
  await expect(page.getByRole("dialog")).not.toContainText(/\brows?\b/i);
});

test("a worst row opens in the what-if form, which answers as you type", async ({ stage, page }) => {
  await stage.open({ data: { source: "cars" } }, 200);
  await stage.button(/^Judge/).click();
  const worst = page.locator(".worst-rows tbody tr").first();
  const [actual, predicted] = [
    await worst.locator("td").first().textContent(),
    await worst.locator("td").last().textContent(),
  ];
  await worst.click();
  const answer = page.getByRole("status", { name: "Prediction" });
  await expect(answer).toContainText(`${predicted} actual ${actual}`);
  await page.getByRole("textbox", { name: "weight (lb)" }).fill("5000");
  await expect(answer).toContainText(`was ${predicted}`);
  expect(Number(await answer.locator("strong").textContent())).toBeLessThan(Number(predicted));
  const heavier = await answer.textContent();
  await page.getByRole("textbox", { name: "weight (lb)" }).fill("5 0");
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("“5 0” is no number.");
  await expect(answer).toBeHidden();
  await page.getByRole("textbox", { name: "weight (lb)" }).fill("5.000");
  await expect(answer).toHaveText(heavier);
  await page.getByRole("dialog").getByRole("button", { name: "Reset" }).click();
  await expect(answer).not.toContainText("was");
});

test("a new file is read with the training table's decimal mark, and refused in another unit", async ({
  stage,
  page,
}) => {
  const cars = Array.from({ length: 200 }, (_, i) => `${10 + i}.000 km;${400 - i},5`);
  await stage.open({});
  await drop(stage, { name: "cars.csv", buffer: Buffer.from(["driven;price", ...cars].join("\n")) });
  await expect(stage.notice).toContainText("Predicting");
  await stage.finish();
  await stage.button(/^Judge/).click();
  await tab(stage, "New file");
  const file = (text) => ({ name: "new.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await choose(stage, "Choose a file", file("name;driven\nvan;160.000 km"));
  const price = await page.getByRole("table", { name: "The first predictions" }).locator("tbody td").textContent();
  expect(Math.abs(Number(price) - 250)).toBeLessThan(10);
  await stage.paste("60000 km\r\n");
  await expect(page.getByRole("dialog")).toContainText("Predicted 1 row of Pasted table");
  await choose(stage, "Choose a file", file("name;driven\nvan;90 mi"));
  await expect(page.getByRole("dialog")).toContainText("is in mi, and the training table is in km");
});

test("a new file gets predictions, in which text stays text", async ({ stage, page }) => {
  await trainOnPlants(stage);
  await stage.button(/^Judge/).click();
  await tab(stage, "New file");
  const file = (text) => ({ name: "new.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await choose(stage, "Choose a file", file("height,x\n1,2\n3,4"));
  await expect(page.getByRole("dialog")).toContainText('It lacks the column "soil"');
  await drop(stage, file("soil,height\nclay,19\n<b>sand</b>,1"));
  expect(String((await saved(stage, "Download predictions")).buffer)).toMatch(
    /clay,19,"'=tree",.*\r\n<b>sand<\/b>,1,shrub,/,
  );
});

test("any sheet of a workbook gets predictions, also when the first cannot", async ({ stage, page }) => {
  await trainOnPlants(stage);
  await stage.button(/^Judge/).click();
  await tab(stage, "New file");
  const rowsOf = (...lines) => lines.map((line) => line.split(" "));
  const sheets = { Costs: rowsOf("pots price", "1 2", "3 4"), Seedlings: rowsOf("soil height", "clay 19", "clay 1") };
  await drop(stage, { name: "garden.xlsx", buffer: workbook(sheets) });
  await expect(page.getByRole("dialog")).toContainText("It lacks the columns");
  await page.getByRole("combobox", { name: "Sheet" }).selectOption("Seedlings");
  await expect(page.getByRole("table", { name: "The first predictions" }).locator("tbody td")).toHaveText([
    "=tree",
    "shrub",
  ]);
});

test("a saved experiment opens whole in a browser that has never seen its table", async ({ stage, browser }) => {
  await trainOnPlants(stage);
  const checksum = await stage.checksum();
  await openFiles(stage);
  const file = await saved(stage, "Save the experiment");
  expect(file.name).toBe("plants.mlp");

  const other = new stage.constructor(await browser.newPage(), stage.site);
  await other.open({});
  await drop(other, { ...file, buffer: file.buffer.subarray(0, 300) });
  await expect(other.notice).toContainText("damaged");
  await drop(other, file);
  await expect(other.progress).toContainText("Finished");
  expect(await other.checksum()).toBe(checksum);
  await other.page.close();
});

test("weights load with their network, are saved as the start, and can be undone", async ({ stage, page }) => {
  const hash = async () => (await stage.checksum()).split(": ")[1];
  await stage.open({ network: { hidden: [{ width: 3, activation: "gelu", norm: "batch" }] } }, 50);
  const trained = await hash();
  await openFiles(stage);
  const weights = await saved(stage, "Save the weights");

  await stage.open({ data: { source: "iris" } });
  await expect(page.locator(".baselines")).toBeVisible();
  await drop(stage, weights);
  await expect(stage.notice).toContainText("could not be opened");
  await stage.pick("Rings");
  const before = await hash();
  await openFiles(stage);
  await choose(stage, "Open weights", weights);
  await expect(stage.button("Reset: Weights of circle.safetensors")).toBeVisible();
  expect(await hash()).toBe(trained);
  await openFiles(stage);
  const experiment = await saved(stage, "Save the experiment");
  await stage.button("Undo").click();
  await expect.poll(hash).toBe(before);

  await stage.button("Redo").click();
  await expect.poll(() => stage.linked.view.weights).toBe("circle.safetensors");
  await stage.button("Reset: Weights of circle.safetensors").click();
  await expect.poll(() => stage.linked.view.weights).toBeUndefined();
  await drop(stage, experiment);
  await expect(stage.button("Reset: Weights of circle.safetensors")).toBeVisible();
  expect(await hash()).toBe(trained);
});

test("code, ONNX, the history and pictures download", async ({ stage, page }) => {
  await stage.open({}, 40);
  await stage.button("Share").click();
  await tab(stage, "Code");
  await expect(page.locator(".export-code pre")).toContainText("nn.Linear(2, 4),");
  await tab(stage, "nn.Module");
  const files = unzipSync((await saved(stage, "Download")).buffer);
  expect(Buffer.from(files["model.py"]).toString()).toBe(await page.locator(".export-code pre").textContent());
  expect((await new AxeBuilder({ page }).include(".popover").analyze()).violations).toEqual([]);

  await tab(stage, "Files");
  expect((await saved(stage, "Save the ONNX model")).buffer.includes("Gemm")).toBe(true);
  expect(String((await saved(stage, "Save the history")).buffer)).toMatch(
    /^step,epoch,training loss,validation loss\r\n0,0,0\.\d+,0\.\d+/,
  );
  const { buffer: png } = await saved(stage, "Save a picture: Loss");
  expect(png.readUInt32BE(16)).toBeGreaterThan(2000);
  expect(png.length).toBeGreaterThan(30_000);

  // A picture is painted on a canvas outside the page.
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    globalThis.words = [];
    CanvasRenderingContext2D.prototype.fillText = function (word, ...place) {
      if (!this.canvas.isConnected) globalThis.words.push(word);
      fillText.call(this, word, ...place);
    };
  });
  await saved(stage, "Save a picture: Network");
  const words = await page.evaluate(() => globalThis.words);
  expect(words).toEqual(expect.arrayContaining(["inputs", "4", "output"]));
  for (const control of ["Layer", "Inspect"]) expect(words).not.toContain(control);
});
