// Storage that is blocked, full, or shared with another tab.
import { everywhere, expect, linkOf, precededBy, tableOf, test, Visit, WAYS } from "./faults.ts";

test.use({ serviceWorkers: "allow" });

const REFUSALS = {
  access: `for (const name of ["localStorage", "indexedDB", "caches"])
    Object.defineProperty(globalThis, name, { get() { throw new DOMException("", "SecurityError"); } })`,
  writing: `{ const full = () => { throw new DOMException("", "QuotaExceededError"); };
    IDBObjectStore.prototype.put = full;
    if (globalThis.Cache) Cache.prototype.put = Cache.prototype.addAll = full;
    if (globalThis.Storage) Storage.prototype.setItem = full; }`,
};

const linkToLesson = (id) => linkOf({}, 0, { lesson: { id } });
const storedTables = (stage) => stage.page.locator(".held-table");
const cached = (page) =>
  page.evaluate(async () => {
    const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return lists.flat().map(({ url }) => url);
  });

async function learn(stage, rows) {
  await stage.paste(tableOf(rows));
  await expect(stage.notice).toContainText(`from ${rows} rows`);
}

async function anotherTab(stage) {
  const other = new Visit(await stage.tab.context().newPage(), stage.site, false, stage.faults);
  await other.open();
  return other;
}

everywhere(() => {
  for (const [refused, code] of Object.entries(REFUSALS)) {
    test(`tables and lessons work where storage refuses ${refused}`, async ({ stage, page }) => {
      await page.addInitScript(code);
      stage.faults.set(/shelf-worker|service-worker/, precededBy(code));
      await stage.open();
      await learn(stage, 40);
      await expect(stage.notice).toContainText("would not store the table");
      await stage.visit(linkToLesson("neuron"));
      await stage.button("Show me").click();
      await expect(stage.button(/^Step 1:.*done/)).toBeVisible();
      await expect(stage.trouble).toBeHidden();
    });
  }
});

test("a damaged dataset is not kept for offline use", async ({ stage, page }) => {
  await stage.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  for (const way of [WAYS["an error page"], WAYS["half uploaded"], WAYS["cut off"]]) {
    stage.faults.clear();
    stage.faults.set(/diamonds/, way);
    await page.evaluate(() =>
      fetch("data/diamonds.csv.bin")
        .then((it) => it.blob(), String)
        .catch(String),
    );
  }
  stage.faults.clear();
  // A damaged copy, had one been kept, would be the answer from here on.
  await stage.open({ data: { source: "diamonds" } });
  await expect(stage.button("Data: Diamonds")).toBeVisible();
  await expect.poll(async () => (await cached(page)).filter((url) => url.includes("diamonds"))).toHaveLength(1);
});

test("a tab that fills the shelf does not evict the table that another has open", async ({ stage, page }) => {
  test.slow();
  await stage.open();
  await learn(stage, 30);
  const other = await anotherTab(stage);
  for (let rows = 31; rows <= 41; rows++) await learn(other, rows);

  await page.reload();
  await expect(stage.button(/^Data: Pasted table/)).toBeVisible();
  await stage.button(/^Data:/).click();
  await expect(storedTables(stage)).toHaveCount(11);

  // Removed on purpose, it still serves the tab that has it open.
  await other.tab.reload();
  await other.button(/^Data:/).click();
  await other
    .button(/^Remove Pasted table/)
    .last()
    .click();
  await expect(storedTables(other)).toHaveCount(10);
  await stage.button("Close").click();
  await stage.type("Architecture", "1→5→1");
  expect(await stage.finish()).toBeGreaterThan(60);
});

test("two tabs add to one record of the lessons done", async ({ stage, page }) => {
  const other = await anotherTab(stage);
  await stage.visit(linkToLesson("neuron"));
  await other.visit(linkToLesson("neuron"));
  await other.button(/^Step 2:/).click();
  await stage.button("Show me").click();
  await expect(stage.button(/^Step 1:.*done/)).toBeVisible();
  await other.button("Show me").click();
  await expect(other.button(/^Step 2:.*done/)).toBeVisible();
  await page.reload();
  await expect(stage.button(/^Step [12]:.*done/)).toHaveCount(2);
});
