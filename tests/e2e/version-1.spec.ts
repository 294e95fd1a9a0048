// What users stored with the first release opens on today's page. Mend the code, never the fixtures.
import { bytesOf, jsonOf } from "../fixtures/index.ts";
import { expect, test } from "./site.ts";

const { links, saved, weightsLink } = jsonOf("expected.json");

async function visit({ page, site }, link) {
  await page.goto("about:blank");
  await page.goto(site + link);
}

async function expectAt(stage, { step, run }) {
  await expect.poll(() => stage.linked.step).toBe(step);
  await expect(stage.progress).toContainText(/Paused|Finished/);
  await expect.poll(() => stage.checksum()).toContain(run.atStep);
}

async function drop({ page }, name) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    [name, [...bytesOf(name)]],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Runs in the page. */
async function fillStorage(json) {
  const stored = JSON.parse(json, (_, value) => {
    if (value?.$blob) return new Blob([Uint8Array.from(atob(value.$blob), (letter) => letter.charCodeAt(0))]);
    return value?.$undefined ? undefined : value;
  });
  Object.assign(localStorage, stored.localStorage);
  for (const { name, version, store, entries } of stored.indexedDB) {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      const created = opening.result.createObjectStore(store);
      for (const [key, value] of Object.entries(entries)) created.put(value, key);
    };
    await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
    opening.result.close();
  }
}

test("browser storage: tables, a workbook's other sheets, and progress in lessons", async ({ stage, page, site }) => {
  await page.goto(`${site}credits.html`);
  await page.evaluate(fillStorage, String(bytesOf("storage.json")));
  for (const name of ["table by digest", "workbook by digest"]) {
    await visit(stage, links[name].link);
    await expectAt(stage, links[name]);
  }
  await stage.button(/^Data:/).click();
  await expect(stage.button("plants.csv")).toBeVisible();
  await stage.button("Close").click();
  await stage.button("Columns and rows").click();
  await page.getByRole("combobox", { name: "Sheet" }).selectOption("Pears");
  await expect.poll(() => stage.linked.document.data.file.sheet).toBe("Pears");

  for (const name of ["course lesson", "own lesson"]) {
    await visit(stage, links[name].link);
    await expect(stage.button(/^Step 1:.*done/)).toBeVisible();
    await expect(stage.button(/^Step 2:/)).toHaveAttribute("aria-current", "step");
  }
});

test("saved experiments, weights and a lesson file", async ({ stage, page }) => {
  await visit(stage, weightsLink);
  await expect(stage.notice).toContainText("moons.safetensors");
  await drop(stage, "moons.safetensors");
  await expect(stage.button("Reset: Weights of moons.safetensors")).toBeVisible();
  await expectAt(stage, saved["from-weights.mlp"]);
  for (const [name, expected] of Object.entries(saved)) {
    await drop(stage, name);
    await expectAt(stage, expected);
  }
  await drop(stage, "lesson.json");
  await expect(page.getByRole("region", { name: "Lesson", exact: true })).toContainText("Can six neurons");
});

test("links open with their table, view, presentation, goal and comparison", async ({ stage, page }) => {
  await visit(stage, links["table inside"].link);
  await expectAt(stage, links["table inside"]);

  // The page writes its address from what it shows, so one more step proves that it took the whole view.
  for (const name of ["selection", "challenge"]) {
    await visit(stage, links[name].link);
    await expect(stage.progress).toContainText(`step ${links[name].step}`);
    await page.keyboard.press(".");
    await expect.poll(() => stage.linked).toMatchObject({ step: links[name].step + 1, view: links[name].view });
  }
  await expect(page.getByRole("complementary", { name: "Challenge" })).toContainText("at most 20 parameters");

  await visit(stage, links.view.link);
  await expect(page.getByRole("radio", { name: "Step", exact: true })).toBeChecked();
  await expect(page.getByRole("radio", { name: /^Matri/ })).toBeChecked();

  await visit(stage, links.embed.link);
  await expect(page.getByText(links.embed.view.prompt)).toBeVisible();
  await expect(page.getByRole("region", { name: "Loss" })).toHaveCount(0);

  await visit(stage, links.comparison.link);
  await expect(page.getByText("20 runs", { exact: true })).toBeVisible();
  await expect(page.getByRole("region", { name: "Pinned runs" }).getByRole("figure")).toHaveCount(2);
});
