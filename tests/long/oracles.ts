// The monkey's checks. Each brings the page to rest first, and says whether it had anything to judge.
import { readFile } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { expect } from "@playwright/test";
import { decodeLink } from "../../web/formats/link/link.ts";

import { STARTS } from "../../web/state/compare/plan.ts";
import { EDITS, lotsFor, REFUSALS } from "./actions.ts";
import { figuresOnScreen, freshRun, reads, staleFigures } from "./expected.ts";

/** Parameters × rows × epochs of a run that is cheap to compare. */
const CHEAP = 3e7;

/** Runs in the page. Puts away whatever hides a figure of Train's: another mode, a popover, Inspect, a field in use. */
async function tidy() {
  await lookout.answered();
  lookout.find("[type=radio]:not(:checked)", /^Train$/)?.click();
  await lookout.answered();
  lookout.find("[role=dialog] button", /^Close$/)?.click();
  lookout.find("button[aria-pressed=true]", /^Inspect$/)?.click();
  await new Promise(requestAnimationFrame);
  document.activeElement?.blur();
}

/** What the address holds once the page has come to rest in Train. */
async function atRest({ hands }) {
  await hands.page.evaluate(tidy);
  await hands.lookout("rest");
  const address = await hands.page.evaluate(() => location.hash);
  const linked = decodeLink(address);
  expect(linked.problems).toEqual([]);
  expect(linked.step, "the address of a run at rest has its step").toBeDefined();
  return linked;
}

/** An experiment, how far it has got, and the file that it began with. */
const workIn = ({ document, step, view }) => ({ document, step, weights: view?.weights });

/** No number is stale. Answers with the run that is on show. */
export async function checkNumbers(monkey) {
  const { hands, files } = monkey;
  const linked = await atRest(monkey);
  const fresh = await freshRun(linked, files);
  expect(staleFigures(await hands.page.evaluate(figuresOnScreen), fresh), "no number is stale").toEqual([]);
  return { ...linked, ...fresh };
}

/** A refusal is explained and changes nothing, not even what Undo and Redo will do. */
async function checkRefusal(monkey, refused) {
  const { hands } = monkey;
  const state = async () => ({
    ...workIn(await checkNumbers(monkey)),
    enabled: await hands.page.evaluate(() => [/^Undo$/, /^Redo$/].map((name) => !!lookout.find("button", name))),
  });
  const before = await state();
  while (await hands.keys(["Enter"], ".notices button[aria-label=Dismiss]"));
  if (!(await monkey.perform("refusal", refused))) return;
  await expect(hands.page.locator(".notices .problem"), "a refusal is explained").not.toHaveCount(0);
  expect(await state(), "a refused action changes nothing").toEqual(before);
}

/** Undo goes back to the experiment and the step before an edit, and Redo to those after it. */
export async function checkUndo(monkey) {
  const { hands } = monkey;
  const before = workIn(await atRest(monkey));
  const kind = hands.pick(lotsFor(EDITS));
  if (!(await monkey.perform(kind, EDITS[kind].act))) return false;
  const after = workIn(await checkNumbers(monkey));
  if (isDeepStrictEqual(after.document, before.document)) return false;

  for (const [button, expected] of [
    ["Undo", before],
    ["Redo", after],
  ]) {
    if (hands.random() < 0.5) await checkRefusal(monkey, hands.pick(REFUSALS));
    await monkey.perform(button.toLowerCase(), () => hands.keys(["Enter"], `button[aria-label=${button}]`));
    const { document, step } = await checkNumbers(monkey);
    expect({ document, step }, `${button} restores the work`).toEqual({
      document: expected.document,
      step: expected.step,
    });
  }
  return true;
}

/** The browser keeps only the latest files of weights, so a run that began with one may end at another step. */
export async function checkReload(monkey) {
  const before = await checkNumbers(monkey);
  await monkey.perform("reload", async ({ hands }) => (await hands.page.reload()) && "reload");
  const after = await checkNumbers(monkey);
  expect(after.document, "a reload keeps the experiment").toEqual(before.document);
  if (!before.view?.weights) expect(after.step, "a reload keeps the step").toBe(before.step);
  return true;
}

/** Saves the experiment and its weights, which the monkey drops later. Opened at once, the file undoes an edit. */
export async function checkSaving(monkey) {
  const { hands, files } = monkey;
  const { page } = hands;
  const before = await checkNumbers(monkey);
  if (before.description.trainRows === 0) return false;
  await hands.lookout("lowerAim");
  await page.getByRole("button", { name: "Share", exact: true }).press("Enter");
  await page.getByRole("radio", { name: "Files", exact: true }).check();
  for (const [kind, what, extension] of [
    ["weights", "weights", "safetensors"],
    ["saved", "experiment", "mlp"],
  ]) {
    const save = page.getByRole("button", { name: `Save the ${what}` });
    const [download] = await Promise.all([page.waitForEvent("download"), save.press("Enter")]);
    files[kind].push({ extension, bytes: await readFile(await download.path()) });
  }
  await monkey.perform("shortcut", () => hands.keys(["Escape", "n"]));
  await monkey.perform("drop a saved experiment", () => hands.drop(files.named(files.saved.at(-1))));
  expect((await checkNumbers(monkey)).document, "a saved file holds the experiment").toEqual(before.document);
  return true;
}

/** A run of a comparison shows the loss that a fresh engine reaches, and opens with that loss. */
export async function checkComparison(monkey) {
  const { hands } = monkey;
  const { page } = hands;
  const { description, document } = await checkNumbers(monkey);
  const cost = description.parameters * description.trainRows * document.training.epochs;
  if (cost === 0 || cost > CHEAP) return false;
  await hands.enter("Compare");
  await hands.keys(["Enter"], "button[aria-label='Remove the second setting']");
  await page.getByRole("combobox", { name: "Setting to vary" }).selectOption("training.learningRate");
  await hands.lookout("rest");

  const rates = decodeLink(await page.evaluate(() => location.hash)).view.axes[0].values;
  const index = Math.floor(hands.random() * STARTS * rates.length);
  const button = page.locator(".starts button").nth(index);
  const shown = (await button.getAttribute("aria-label")).split(": ").at(-1);
  await monkey.perform("pin or open", () => button.press("Enter").then(() => `open run ${index}`));

  const { document: opened, progress, scores } = await checkNumbers(monkey);
  const training = { ...document.training, learningRate: rates[Math.floor(index / STARTS)] };
  expect(opened, "the run that opens is the one compared").toMatchObject({
    ...document,
    training,
    edits: [],
    initSeed: opened.initSeed,
  });
  const { loss } = scores.validation.rows > 0 ? scores.validation : scores.train;
  const agrees = progress.status === "diverged" ? shown === "diverged" : reads(shown, loss);
  expect(agrees, `a comparison shows ${shown} for a run whose loss is ${loss}`).toBe(true);
  return true;
}
