// Workers that die and memory that runs out. tests/long/failures.spec.ts has the cases that take time.
import { ENGINE, everywhere, expect, limitedTo, linkOf, precededBy, tableOf, test } from "./faults.ts";

const MOONS = { data: { source: "moons" }, training: { epochs: 1000 } };
/** The worker dies as it answers its first call. */
const DOOMED = precededBy(`{ const post = postMessage;
  globalThis.postMessage = (message) => (message.id ? close() : post(message)); }`);

const DEATHS = {
  terminated: (stage) => stage.terminate(),
  closed: async (stage) => (await stage.worker()).evaluate(() => void setTimeout(close)),
  thrown: async (stage) => (await stage.worker()).evaluate(() => void setTimeout(() => null.boom)),
  async trapped(stage) {
    await (await stage.worker()).evaluate(() => void new Uint8Array(memory.buffer).fill(255));
  },
};

everywhere((embedded) => {
  test("a dead engine is replaced once unasked, and then on request, with the same run", async ({ stage }) => {
    stage.faults.set(ENGINE, limitedTo(2 ** 31));
    await stage.open(MOONS, 40);
    for (const [index, die] of Object.values(DEATHS).entries()) {
      await die(stage);
      // Some deaths show only once the engine is asked something. This asks, and changes nothing.
      await stage.page.getByRole("radio", { name: index % 2 ? "Slow" : "Fast" }).check();
      if (die === DEATHS.trapped) await stage.button("One step").click();
      if (index === 0) await expect(stage.trouble).toContainText("was restarted");
      else {
        await expect(stage.trouble).toContainText(/The engine stopped\. .* Your experiment is kept\./);
        await stage.take("Restart the engine");
      }
      await stage.button("One step").click();
      await expect(stage.progress).toContainText(`step ${41 + index}.`);
    }
    const recovered = await stage.loss.textContent();
    await stage.open(MOONS, 44);
    await expect(stage.loss).toHaveText(recovered);
  });

  test("a dead table reader leaves the experiment, and the next table is read", async ({ stage }) => {
    await stage.open(MOONS);
    stage.faults.set(/shelf-worker/, DOOMED);
    await stage.paste(tableOf(40));
    await expect(stage.notice).toContainText("was not opened. The browser ended the work");
    expect((await stage.experiment()).data.source).toBe("moons");
    stage.faults.clear();
    await stage.paste(tableOf(40));
    await expect(stage.notice).toContainText("from 40 rows");
  });

  test("a comparison whose workers die says so, and resumes", async ({ stage }) => {
    await stage.open({ data: { source: "xor" }, training: { epochs: 2 } });
    stage.faults.set(ENGINE, DOOMED);
    await stage.page.getByRole("radio", { name: "Compare" }).check();
    const status = stage.page.getByRole("status", { name: "Comparison" });
    await expect(status).toContainText("The comparison stopped. The browser ended the work");
    stage.faults.clear();
    await stage.button("Resume").click();
    await expect(status).toContainText("did best");
  });

  test("a change that memory cannot hold is not made, and the run goes on", async ({ stage }) => {
    stage.faults.set(ENGINE, limitedTo(200e6));
    await stage.open(MOONS, 7);
    await stage.type("Architecture", "2→4000→4000→1");
    await expect(stage.notice).toContainText(/That change was not made.*not enough memory/);
    await stage.button("One step").click();
    await expect(stage.progress).toContainText("step 8.");
  });

  if (embedded) return;

  test("baselines whose worker dies are fitted again on request", async ({ stage, page }) => {
    await stage.open(MOONS);
    stage.faults.set(ENGINE, DOOMED);
    await stage.pick("Iris");
    await expect(stage.trouble).toContainText("The baselines were not fitted. The browser ended the work");
    stage.faults.clear();
    await stage.take("Retry");
    await expect(page.locator(".baselines")).toContainText(/forest \d/);
  });

  test("an export and a marking whose workers die can be tried again", async ({ stage, page }) => {
    const quick = { data: { source: "xor" }, training: { epochs: 2 } };
    await stage.open(quick);
    stage.faults.set(/worker-/, DOOMED);
    await stage.button("Share").click();
    await page.getByRole("radio", { name: "Code" }).check();
    await stage.button(/^Download/).click();
    await expect(stage.notice).toContainText("The file could not be made. The browser ended the work");

    await stage.button("Share").click();
    await page.getByRole("radio", { name: "Challenge" }).check();
    await stage.button("Mark links").click();
    const link = linkOf(quick, 5, { goal: { metric: "accuracy", threshold: 0.1 } });
    await page.getByLabel("Your challenge’s link").fill(link);
    await page.getByLabel("The class’s links").fill(`Ada ${link}`);
    await stage.button("Mark").click();
    await expect(page.getByRole("alert")).toContainText("The browser ended the work");
    stage.faults.clear();
    await stage.button("Mark").click();
    await expect(page.getByRole("row", { name: /Ada/ })).toContainText("%");
  });

  test("where a dead engine cannot be told from a busy one, it can be cancelled", async ({ stage }) => {
    stage.faults.set(
      ENGINE,
      precededBy('delete WorkerNavigator.prototype.locks; URL.createObjectURL = () => "blob:x"'),
    );
    await stage.open(MOONS, 3);
    await stage.terminate();
    await stage.button("One step").click();
    await stage.take("Cancel");
    await stage.take("Resume");
    await expect(stage.progress).toContainText("step 3.");
    await stage.button("One step").click();
    await expect(stage.progress).toContainText("step 4.");
  });

  test("an allocation that fails in every engine is not replayed for ever", async ({ stage }) => {
    // From its fortieth call on, each engine's arrays are too large to have.
    const starve = `let calls = 0; addEventListener("message", () => {
      if (++calls === 40) globalThis.Float32Array = class { constructor() { new ArrayBuffer(2 ** 34); } }; })`;
    stage.faults.set(ENGINE, precededBy(starve));
    await stage.open(MOONS);
    await stage.button("Play").click();
    await expect(stage.trouble).toContainText("The engine stopped. Memory ran out. Close other tabs");
    expect(await stage.evaluate(() => spawned.length)).toBe(2);
    stage.faults.clear();
    await stage.type("Architecture", "2→3→1");
    await expect(stage.trouble).toBeHidden();
    expect(await stage.finish()).toBeGreaterThan(70);
  });
});
