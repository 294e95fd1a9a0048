// Every feature once, through a browser or through the command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Stopwatch } from "./stopwatch.ts";
import { throttle } from "./throttle.ts";

const PROGRESS = "[aria-label=Progress]";
const LOSS = "[aria-label=Loss]";

async function training(watch: Stopwatch, { link, width, steps }) {
  await watch.open("Open a link at its last step", link(steps), PROGRESS, /Finished/);
  await watch.open("Open a link", link(), `${LOSS} .legend b`);
  await watch.until("Train to the end", watch.click("Play"), PROGRESS, /Finished/);
  const timeline = watch.frame.getByRole("slider", { name: "Timeline" });
  const elsewhere = `[aria-label=Timeline]:not([aria-valuenow="${steps}"], [aria-busy=true])`;
  await watch.until("Seek", () => timeline.click(), elsewhere);

  const parameters = 3 * (width + 1) + (width + 2) * width + (width + 1);
  const count = new RegExp(`${parameters.toLocaleString("en")} parameters`);
  const architecture = watch.frame.getByRole("textbox", { name: "Architecture" });
  await architecture.fill(`2 ${width + 1} ${width} 1`);
  await watch.until("Change a width", () => architecture.press("Enter"), "button", count);
}

async function looking(watch: Stopwatch, { link }) {
  const walking = ["[aria-label=Calculation] h2", /Input/];
  const compared = ["[aria-label=Comparison]", /did best/];
  if (watch.embedded) {
    await watch.open("Open Step", link(0, { mode: "step" }), ...walking);
  } else {
    await watch.open(undefined, link(), `${LOSS} .legend b`);
    await watch.until("Inspect", watch.click("Inspect"), ".spreads .measure", /\d/);
    await watch.until("Open Step", watch.click("Step", "radio"), ...walking);
  }
  await watch.until("Next beat", watch.click("Next"), walking[0], /Forward/);
  if (watch.embedded) await watch.open("Compare 25 runs", link(0, { mode: "compare" }), ...compared);
  else await watch.until("Compare 25 runs", watch.click("Compare", "radio"), ...compared);
}

async function tables(watch: Stopwatch, { link, files }) {
  for (const [name, feature] of [
    ["orders.xlsx", "Workbook to first step"],
    ["orders.csv", "CSV to first step"],
  ]) {
    await watch.open(undefined, link(), `${LOSS} .legend b`);
    await watch.until(feature, await watch.drag(name, files[name]), LOSS, /step [1-9][\d,]* of/);
  }
  await watch.wait(PROGRESS, /Finished/);
  if (watch.embedded) return;

  await watch.until("Data view", watch.click("Review"), ".column-list .bars");
  await watch.click("Close")();
  await watch.until("Judge", watch.click(/^Judge/), ".judge-details:has(.worst-rows tbody tr)");
  await watch.click("New file", "radio")();
  await watch.until("Predict a file", await watch.drag("new.csv", files["orders.csv"]), "button", /Download pred/);
  await watch.click("Close")();

  await watch.until("Share", watch.click("Share"), ".checksum", /[\da-f]{8}/);
  await watch.until("Show PyTorch code", watch.click("Code", "radio"), ".export-code pre", /nn\.Linear/);
  await watch.download("Save code and data", "Download");
  await watch.click("Files", "radio")();
  await watch.download("Save ONNX", "Save the ONNX model");
  await watch.download("Save a picture", "Save a picture: Loss");
  const saved = await buffer(
    await (await watch.download("Save the experiment", "Save the experiment")).createReadStream(),
  );
  await watch.open(undefined, link(), `${LOSS} .legend b`);
  await watch.until("Reopen it", await watch.drag("orders.mlp", saved), PROGRESS, /Finished/);
}

async function teaching(watch: Stopwatch, { link, digits, challenge, entries }) {
  await watch.open("Open MNIST", digits, `${LOSS} .legend b`);
  if (watch.embedded) return;
  await watch.open(undefined, link(), `${LOSS} .legend b`);
  await watch.click("Lessons")();
  await watch.until("Open a lesson", watch.click(/One neuron/), "[aria-label=Lesson]");

  await watch.open(undefined, link(), `${LOSS} .legend b`);
  await watch.click("Share")();
  await watch.click("Challenge", "radio")();
  await watch.click("Mark links")();
  await watch.frame.getByLabel("Your challenge’s link").fill(challenge);
  await watch.frame.getByLabel("The class’s links").fill(entries);
  await watch.until("Mark a class", watch.click("Mark"), "[aria-label=Marks]:not([aria-busy=true]) [data-verdict]");
}

export async function tourInBrowser(watch: Stopwatch, inputs) {
  for (const part of [training, looking, tables, teaching]) await part(watch, inputs);
  await watch.page.close();
  return watch.times;
}

/** From start to exit. */
export async function tourByCommand({ link, steps, files, digits, challenge, entries }, slowdown: number) {
  const cwd = mkdtempSync(join(tmpdir(), "mlp-features-"));
  for (const [name, content] of Object.entries({ ...files, "class.txt": entries }))
    writeFileSync(join(cwd, name), content);
  const commands = {
    "Open a link": ["train", link(), "--epochs", "0"],
    "Train to the end": ["train", link(steps)],
    "Workbook to first step": ["train", "--data", "orders.xlsx", "--epochs", "0"],
    "CSV to first step": ["train", "--data", "orders.csv", "--epochs", "0"],
    "Open MNIST": ["train", digits, "--epochs", "0"],
    "Mark a class": ["grade", challenge, "class.txt"],
  };
  const times = {};
  for (const [feature, args] of Object.entries(commands)) {
    const start = performance.now();
    const child = spawn(process.execPath, [resolve("build/cli/main.js"), ...args], {
      cwd,
      detached: true,
      stdio: "ignore",
    });
    const release = throttle(child.pid, slowdown);
    const [status] = await once(child, "exit");
    times[feature] = performance.now() - start;
    release();
    if (status !== 0) throw new Error(`"${feature}" ended with status ${status}.`);
  }
  rmSync(cwd, { recursive: true });
  return times;
}
