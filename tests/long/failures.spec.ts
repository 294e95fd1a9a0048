// The failures that take time: the heaviest links, stalled downloads, and every file damaged in every way.
import { readdirSync } from "node:fs";
import { ENGINE, everywhere, expect, limitedTo, linkOf, stalled, test, WAYS } from "../e2e/faults.ts";

const WIDEST = { hidden: [{ width: 4460 }, { width: 4460 }] };
const MILLION = { source: "moons", samples: 1_000_000 };
const XOR = { data: { source: "xor" } };
const edits = Array.from({ length: 10_000 }, (_, step) => ({ step, learningRate: 0.001 + step * 1e-7 }));
const axes = [
  { setting: "training.learningRate", values: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((it) => it / 1000) },
  { setting: "training.batchSize", values: [8, 16, 32, 64] },
];

const HEAVIEST = {
  "20 million parameters on a million samples": linkOf({ data: MILLION, network: WIDEST }),
  "20 million parameters, replayed": linkOf({ ...XOR, network: WIDEST }, 1000),
  "a full batch": linkOf(
    { data: { ...MILLION, samples: 5000 }, network: WIDEST, training: { batchSize: "full", learningRate: 1e-6 } },
    100,
  ),
  "a step of a billion": linkOf({ data: MILLION, training: { epochs: 1_000_000 } }, 1e9),
  "10,000 edits": linkOf({ ...XOR, training: { epochs: 1_000_000, batchSize: 1 }, edits }, 3e8),
};

/** Cancelling one computation can lead to the next, as a replay's end leads to scoring it. */
async function cancelAll(stage) {
  await expect(async () => {
    const cancel = stage.trouble.getByRole("button", { name: "Cancel" });
    if (await cancel.isVisible()) await cancel.click({ timeout: 2000 });
    await expect(stage.button("Play")).toBeVisible({ timeout: 2000 });
    await expect(cancel).toBeHidden({ timeout: 2000 });
  }).toPass({ timeout: 120_000 });
}

async function goOnToIris(stage) {
  await stage.type("Architecture", "2→3→1");
  await cancelAll(stage);
  await stage.pick("Iris");
  await expect(stage.button("Data: Iris")).toBeVisible();
}

everywhere((embedded) => {
  for (const [name, link] of Object.entries(HEAVIEST)) {
    test(`${name} can be cancelled, and left for other data`, async ({ stage }) => {
      await stage.visit(link);
      await expect(stage.trouble.getByRole("button", { name: "Cancel" })).toBeVisible();
      await cancelAll(stage);
      await goOnToIris(stage);
    });
  }

  test("the largest comparison can be cancelled", async ({ stage }) => {
    const network = { hidden: [{ width: 1000 }, { width: 1000 }] };
    const link = linkOf({ ...XOR, network, training: { epochs: 1_000_000 } }, 0, { mode: "compare", axes });
    await stage.visit(link);
    await expect(stage.page.getByText("0 of 200 runs")).toBeVisible();
    await stage.page.getByRole("region", { name: "Compare" }).getByRole("button", { name: "Cancel" }).click();
    await expect(stage.button("Resume")).toBeVisible();
    await stage.page.getByRole("radio", { name: "Train", exact: true }).check();
    await goOnToIris(stage);
  });

  test("a long computation is not taken for a death", async ({ stage }) => {
    await stage.open(XOR, 3);
    const blocked = (await stage.worker()).evaluate(() => {
      for (const end = Date.now() + 40_000; Date.now() < end;);
    });
    await stage.button("One step").click();
    await blocked;
    await expect(stage.progress).toContainText("step 4.");
    await expect(stage.trouble).toBeHidden();
    expect(await stage.evaluate(() => spawned.length)).toBe(1);
  });

  test("stalled downloads end in a message", async ({ stage }) => {
    for (const pattern of [/\.wasm$/, /index-.*js$/]) {
      stage.faults.set(pattern, stalled);
      await stage.visit(linkOf(XOR));
      await expect(stage.page.getByText("This is taking long")).toBeVisible();
      stage.faults.clear();
    }
    stage.faults.set(ENGINE, stalled);
    await stage.visit(linkOf(XOR));
    await expect(stage.trouble).toContainText("could not be downloaded");
    stage.faults.clear();
    await stage.take("Reload");

    stage.faults.set(/iris|step-mode/, stalled);
    await stage.pick("Iris");
    await expect(stage.notice).toContainText("The download broke off");
    await stage.page.getByRole("radio", { name: "Step" }).check();
    await expect(stage.trouble).toContainText("slow to download");
    expect((await stage.experiment()).data.source).toBe("xor");
  });

  test("memory that runs out at the start, or in an analysis, ends in a message", async ({ stage }) => {
    stage.faults.set(ENGINE, limitedTo(100e6));
    await stage.visit(linkOf({ ...XOR, network: WIDEST }));
    await expect(stage.notice).toContainText(/This link could not be opened.*not enough memory/);

    const large = { ...XOR, network: { hidden: [{ width: 2000 }, { width: 2000 }] } };
    stage.faults.clear();
    stage.faults.set(ENGINE, limitedTo(2 ** 31));
    await stage.open(large, 1);
    const needed = await (await stage.worker()).evaluate(() => (limit = memory.buffer.byteLength));
    stage.faults.clear();
    stage.faults.set(ENGINE, limitedTo(needed));
    await stage.page.getByRole("radio", { name: "Step" }).check();
    await expect(stage.trouble).toContainText(/The engine stopped\. Memory .* Your experiment is kept/);
    await stage.page.getByRole("radio", { name: "Train", exact: true }).check();
    await stage.take("Restart the engine");
    await stage.button("One step").click();
    await expect(stage.progress).toContainText("step 2.");
  });

  test("checkpoints need no more memory than the run had at its start", async ({ stage }) => {
    stage.faults.set(ENGINE, limitedTo(2 ** 31));
    await stage.open({ ...XOR, network: { hidden: [{ width: 200 }, { width: 200 }] }, training: { epochs: 200 } });
    await (await stage.worker()).evaluate(() => (limit = 0));
    await stage.finish();
    expect(await stage.evaluate(() => spawned.length)).toBe(1);
  });

  if (!embedded) return;

  test("where workers are forbidden, what would freeze the page is refused", async ({ stage }) => {
    await stage.visit(HEAVIEST["20 million parameters on a million samples"], 'sandbox="allow-scripts"');
    await expect(stage.notice).toContainText("too large to run where workers are forbidden");
    await stage.visit(HEAVIEST["a step of a billion"], 'sandbox="allow-scripts"');
    await expect(stage.trouble).toContainText("Replaying to step 1,000,000,000");
    await cancelAll(stage);
    await goOnToIris(stage);
  });
});

test("Back leaves a link that is still being opened", async ({ stage, page }) => {
  const follow = (link) => page.evaluate((link) => (location.hash = link), link);
  await stage.open(XOR, 5);
  // The run on show stays while a link opens. Only going back past it shows when Back has arrived.
  await follow(linkOf(XOR, 9));
  await expect(stage.progress).toContainText("step 9.");
  await follow(HEAVIEST["20 million parameters on a million samples"]);
  await expect(stage.trouble).toContainText("long computation");
  await page.evaluate(() => history.go(-2));
  await expect(stage.progress).toContainText("step 5.");
  await stage.button("One step").click();
  await expect(stage.progress).toContainText("step 6.");
});

test("a frozen tab keeps its engine", async ({ stage, page, context }) => {
  await stage.open({ ...XOR, training: { epochs: 1_000_000 } });
  await stage.button("Play").click();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Page.setWebLifecycleState", { state: "frozen" });
  // Longer than any of the page's own limits.
  await new Promise((resolve) => setTimeout(resolve, 35_000));
  await devtools.send("Page.setWebLifecycleState", { state: "active" });
  expect(await page.evaluate(() => [spawned.length, document.querySelector(".trouble.problem")])).toEqual([1, null]);
});

test("whichever script or style sheet a link needs is damaged, the page says so", async ({ stage, page }) => {
  const files = readdirSync("dist/assets").filter((name) => /\.(js|css|wasm)$/.test(name));
  const links = [
    linkOf({ data: { source: "iris" } }, 2, { inspection: "spread", goal: { metric: "accuracy", threshold: 0.9 } }),
    linkOf({ ...XOR, training: { epochs: 1 } }, 0, { mode: "compare" }),
    linkOf(XOR, 0, { mode: "step" }),
    linkOf({}, 0, { lesson: { id: "neuron" } }),
    "#activation=tanh&dataset=xor&networkShape=4,2",
  ];
  // The page does without a worker's script, and without its own it can say nothing.
  const tried = new Set(files.filter((name) => /worker-|^index-.*js/.test(name)));
  const ways = [WAYS.missing, WAYS["an error page"], WAYS["cut off"]];
  for (const link of links) {
    stage.faults.clear();
    const asked = new Set();
    page.on("request", (request) => asked.add(request.url().split("/").pop()));
    await stage.visit(link);
    await expect(page.locator("main")).toBeVisible();
    await page.waitForLoadState("networkidle");
    for (const name of files.filter((it) => asked.has(it) && !tried.has(it))) {
      stage.faults.clear();
      stage.faults.set(new RegExp(`${name}$`), ways[tried.add(name).size % ways.length]);
      await stage.visit(link);
      await expect(page.getByText(/could not be downloaded/).first(), name).toBeVisible();
    }
  }
});
