// Files that do not arrive whole. tests/long/failures.spec.ts has the stalls, and every file in every way.
import { ENGINE, everywhere, expect, linkOf, test, WAYS } from "./faults.ts";

const MOONS = { data: { source: "moons" } };

everywhere(() => {
  test("an engine that does not arrive is reloaded, and the link is kept", async ({ stage }) => {
    stage.faults.set(/\.wasm$/, WAYS["cut off"]);
    await stage.visit(linkOf(MOONS, 9));
    await expect(stage.trouble).toContainText("The engine could not start. Part of the page could not be downloaded");
    stage.faults.clear();
    await stage.take("Reload");
    await expect(stage.progress).toContainText("step 9.");
  });

  test("on a site that was redeployed meanwhile, a reload keeps the student's changes", async ({ stage }) => {
    await stage.open(MOONS);
    await stage.type("Architecture", "2→7→1");
    await expect.poll(async () => (await stage.experiment()).network.hidden[0].width).toBe(7);
    stage.faults.set(/assets/, WAYS.missing);
    await stage.page.getByRole("radio", { name: "Step" }).check();
    await expect(stage.trouble).toContainText("could not be downloaded");
    stage.faults.clear();
    await stage.take("Reload");
    await expect(stage.page.locator(".phases")).toBeVisible();
    expect((await stage.experiment()).network.hidden[0].width).toBe(7);
  });

  test("a reload brings the link whose table reader did not arrive, and not what stood in for it", async ({
    stage,
  }) => {
    stage.faults.set(/shelf-/, WAYS.missing);
    await stage.visit(linkOf({ data: { source: "iris" } }, 6));
    await expect(stage.notice).toContainText("Iris could not be loaded");
    stage.faults.clear();
    await stage.take("Reload");
    await expect(stage.progress).toContainText("step 6.");
    await stage.button("One step").click();
    await expect(stage.progress).toContainText("step 7.");
  });

  test("a link whose dataset does not arrive stays, to be tried again", async ({ stage }) => {
    stage.faults.set(/iris/, WAYS["an error page"]);
    await stage.visit(linkOf({ data: { source: "iris" } }, 6));
    await expect(stage.notice).toContainText("Iris could not be loaded");
    if (!stage.embedded) expect((await stage.experiment()).data.source).toBe("iris");
    stage.faults.clear();
    await stage.button("Retry").click();
    await expect(stage.progress).toContainText("step 6.");
    await expect(stage.button("Data: Iris")).toBeVisible();
  });
});

test("a dataset is refused however it is damaged", async ({ stage }) => {
  const flipped = (response, bytes) => response.end(bytes.map((byte, index) => (index === 400 ? byte ^ 4 : byte)));
  await stage.open(MOONS);
  for (const way of [...Object.values(WAYS), flipped]) {
    stage.faults.clear();
    stage.faults.set(/iris/, way);
    await stage.pick("Iris");
    await expect(stage.notice).toContainText(/Iris could not be loaded\. .*[Tt]ry again/);
    expect((await stage.experiment()).data.source).toBe("moons");
    await stage.button("Dismiss").click();
  }
});

test("without its worker's script the engine runs on the page's thread", async ({ stage }) => {
  stage.faults.set(ENGINE, WAYS["half uploaded"]);
  await stage.open(MOONS, 9);
});

test("a missing style sheet is named, and so is a browser without SIMD", async ({ stage, page }) => {
  stage.faults.set(/index-.*css/, WAYS.missing);
  await stage.visit();
  await expect(page.getByRole("status")).toContainText("could not be downloaded");
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await stage.visit();
  await expect(page.getByRole("status")).toContainText("cannot run WebAssembly with SIMD");
});

test.describe(() => {
  test.use({ javaScriptEnabled: false });
  test("without JavaScript the page says so, and does not claim to be loading", async ({ stage, page }) => {
    await stage.visit();
    await expect(page.locator("noscript > p")).toBeVisible();
    await expect(page.locator("#still > [role=status]")).toBeHidden();
  });
});
