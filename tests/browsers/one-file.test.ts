// Browsers differ in what a page on disk may do. tests/e2e/one-file.spec.ts covers Chromium and the download itself.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect } from "vitest";
import { encodeLink } from "../../web/formats/link/link.ts";
import { withContents } from "../../web/formats/one-file.ts";
import { testIn } from "./drivers.ts";

const folder = mkdtempSync(join(tmpdir(), "mlp-playground-"));
afterAll(() => rmSync(folder, { recursive: true }));

const link = encodeLink({ experiment: { version: 1, data: { source: "iris" } }, view: { speed: "instant" } });
const path = join(folder, "iris.html");
writeFileSync(
  path,
  withContents(readFileSync("dist/one-file.html", "utf8"), { address: `https://example.edu/${link}`, files: {} }),
);

const FINISHED = /^Finished at step 400\. (9\d|100)/;
const announcement = `new Promise((resolve) => setInterval(() => {
  const text = document.querySelector("[aria-label=Progress]")?.textContent;
  if (text?.startsWith("Finished")) resolve(text);
}, 100))`;

testIn(["Firefox", "WebKit"], "the one file trains from disk", async (browser) => {
  await browser.goto(pathToFileURL(path).href);
  expect(await browser.evaluate(announcement)).toMatch(FINISHED);
});
