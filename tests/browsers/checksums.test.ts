// A link promises the same run everywhere, so every browser must reach the same bits as Node.
import { afterAll, beforeAll, expect, test } from "vitest";
import { testIn } from "./drivers.ts";
import { outcomes } from "./experiments.ts";
import { serve } from "./serve.ts";

const site = await serve("tests/browsers/experiments.ts");
afterAll(site.close);

// As text, because drivers do not all carry a number's last digits.
const expression = `import("${site.module}").then(({ outcomes }) => outcomes()).then(JSON.stringify)`;

let expected: Record<string, { status: string; checksum: string }>;
beforeAll(async () => {
  expected = await outcomes();
});

test("in Node every experiment finishes, and the checksum tells them apart", () => {
  expect(Object.entries(expected).filter(([, { status }]) => status !== "finished")).toEqual([]);
  const activations = Object.keys(expected).filter((name) => name.startsWith("activation"));
  expect(new Set(activations.map((name) => expected[name].checksum)).size).toBe(activations.length);
});

testIn(["Chromium", "Firefox", "WebKit"], "every run has Node's bits", async (browser) => {
  await browser.goto(site.page);
  expect(JSON.parse(await browser.evaluate(expression))).toEqual(expected);
});
