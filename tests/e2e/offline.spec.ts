// The network is taken away by stopping the server, which no request can get around.
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { writeManifest } from "../../scripts/site.ts";
import { test as base, expect, Stage } from "./site.ts";

/** A copy of the site that a test may change, on a server that it may stop. */
const test = base.extend({
  async host({ page }, use, { outputDir }) {
    const folder = join(outputDir, "course");
    cpSync("dist", folder, { recursive: true });
    const server = createServer(sirv(outputDir, { dev: true }));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const stop = () => server.close().closeAllConnections();
    await use({ folder, stop, stage: new Stage(page, `http://127.0.0.1:${server.address().port}/course/`) });
    stop();
  },
});
test.use({ serviceWorkers: "allow" });

const controlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
const isStored = (page, file) =>
  page.evaluate((file) => caches.match(file, { ignoreSearch: true }).then(Boolean), file);

/** Makes a later version, with another title and new names for its assets, as a build would. */
function release(folder, title) {
  const assets = readdirSync(join(folder, "assets"));
  for (const name of assets) renameSync(join(folder, "assets", name), join(folder, "assets", title + name));
  for (const name of [
    "index.html",
    ...assets.filter((it) => /\.(js|css)$/.test(it)).map((it) => `assets/${title}${it}`),
  ]) {
    const text = readFileSync(join(folder, name), "utf8").replace(/<title>.*</, `<title>${title}<`);
    writeFileSync(
      join(folder, name),
      assets.reduce((it, asset) => it.replaceAll(asset, title + asset), text),
    );
  }
  writeManifest(folder);
}

test("after one visit the site reloads and trains with no network", async ({ host: { stage, stop }, page }) => {
  await stage.open({ data: { source: "diamonds" }, training: { epochs: 1 } }, 5);
  const checksum = await stage.checksum();
  await controlled(page);
  await expect.poll(() => isStored(page, "data/diamonds.csv.bin")).toBe(true);
  expect(await isStored(page, "data/train-images-idx3-ubyte.bin")).toBe(false);
  stop();

  await page.reload();
  await expect(stage.progress).toContainText("step 5.");
  expect(await stage.checksum()).toBe(checksum);
  await stage.open({ data: { source: "penguins" } });
  await expect(stage.button("Data: Penguins")).toBeVisible();
  expect(await stage.finish()).toBeGreaterThan(90);

  await stage.open({ data: { source: "mnist" } });
  await expect(stage.notice).toContainText("could not be");
  await page.goto(`${stage.site}credits.html`);
  await expect(page.getByText("xtensor", { exact: false }).first()).toBeVisible();
});

test("an update is taken whole or not at all, and open tabs keep their version", async ({ host, page, context }) => {
  const { stage, folder, stop } = host;
  await stage.open({ data: { source: "xor" } });
  await controlled(page);
  const visitor = new Stage(await context.newPage(), stage.site);
  async function visit() {
    await visitor.page.goto("about:blank");
    await visitor.open({ data: { source: "xor" } });
    return visitor.page.title();
  }

  // Halfway through an upload, one file is not yet the new one.
  release(folder, "Second");
  const late = join(folder, "credits.html");
  const whole = readFileSync(late);
  writeFileSync(late, whole.subarray(0, 100));
  for (const _ of [1, 2]) expect(await visit()).toBe("MLP Playground");

  writeFileSync(late, whole);
  await expect.poll(visit, { timeout: 30_000 }).toBe("Second");
  stop();
  expect(await visit()).toBe("Second");

  // The first tab has yet to load its table reader, which neither the host nor the new version has by that name.
  await stage.pick("Iris");
  await expect(stage.button("Data: Iris")).toBeVisible();
  expect(await stage.finish()).toBeGreaterThan(85);
  await expect(page).toHaveTitle("MLP Playground");
});

test("a full disk does not keep a visitor on an old version", async ({ host: { stage, folder }, page, context }) => {
  await stage.open({ data: { source: "xor" } });
  await controlled(page);
  const [devtools, { origin }] = [await context.newCDPSession(page), new URL(stage.site)];
  const { usage } = await devtools.send("Storage.getUsageAndQuota", { origin });
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 1000 });
  release(folder, "Second");
  const title = () => page.reload().then(() => page.title());
  await expect.poll(title, { timeout: 45_000 }).toBe("Second");
});
