// The built page as a user meets it: training rate, smoothness, and how soon an edit shows.
import { encodeLink } from "../../web/formats/link/link.ts";
import { figure, percent, table } from "./report.ts";

const networks = [
  { name: "2→8→8→1", widths: [8, 8] },
  { name: "six layers of 64", widths: [64, 64, 64, 64, 64, 64] },
];
const speeds = ["Slow", "Watch", "Fast", "Instant"];

function experimentOf(widths: number[]) {
  return {
    version: 1,
    data: { source: "spiral", samples: 500, noise: 0.1 },
    network: { hidden: widths.map((width) => ({ width, activation: "relu" })) },
    training: { optimizer: "adam", learningRate: 0.001, batchSize: 32, epochs: 1_000_000 },
  };
}

/** Runs in the page. Reads the step counter in every frame. */
async function watch(counter, seconds) {
  const changes = [];
  let frames = 0;
  const start = await new Promise(requestAnimationFrame);
  let time = start;
  for (; time < start + 1000 * seconds; frames++) {
    time = await new Promise(requestAnimationFrame);
    const step = Number(/step ([\d,]+) of/.exec(counter.textContent)[1].replaceAll(",", ""));
    if (step !== changes.at(-1)?.step) changes.push({ time, step });
  }
  // The first reading is of a step that was shown some time before.
  const [first, last] = [changes[1], changes.at(-1)];
  if (changes.length < 3) throw new Error("The page showed fewer than two new steps. Give it more --seconds.");
  return {
    steps: (1000 * (last.step - first.step)) / (last.time - first.time),
    frames: (1000 * frames) / (time - start),
    pictures: (1000 * (changes.length - 1)) / (time - start),
  };
}

/** Runs in the page. Times from the next key press until the paint after the parameter count changes. */
function timeNextEdit(count) {
  const before = count.textContent;
  const delay = new Promise((resolve) => addEventListener("keydown", resolve, { once: true, capture: true })).then(
    async (press) => {
      do await new Promise(requestAnimationFrame);
      while (count.textContent === before);
      await new Promise((resolve) => scheduler.postTask(resolve, { priority: "user-blocking" }));
      return performance.now() - press.timeStamp;
    },
  );
  return { delay };
}

/** The browser's own observers report only tasks over 50 ms, so the longest comes from a trace. */
export function longestTask(trace: Buffer): number {
  const { traceEvents } = JSON.parse(trace.toString());
  const mainThreads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
  const onMain = (event) => mainThreads.some(({ pid, tid }) => pid === event.pid && tid === event.tid);
  const tasks = traceEvents.filter((event) => event.name === "RunTask" && event.dur && onMain(event));
  if (tasks.length === 0) throw new Error("The trace holds no main-thread tasks.");
  return tasks.reduce((longest, { dur }) => Math.max(longest, dur / 1000), 0);
}

async function drive({ browser, site }, widths: number[], speed: string, seconds: number) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${site.origin}/dist/${encodeLink({ experiment: experimentOf(widths), step: 0 })}`);
  const architecture = await page.getByRole("textbox", { name: "Architecture" }).elementHandle();
  const count = await page.getByRole("button", { name: /\d parameters/ }).elementHandle();
  const counter = await page.getByRole("region", { name: "Loss" }).elementHandle();
  await page.getByRole("radio", { name: speed }).check();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.waitForTimeout(1000 * seconds);
  const rates = await counter.evaluate(watch, seconds);

  // Tracing slows the worker, so it has a spell of its own: more training, then three edits.
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await page.waitForTimeout(500 * seconds);
  const delays = [];
  for (const change of [-1, 0, -1]) {
    await architecture.fill([2, widths[0] + change, ...widths.slice(1), 1].join("→"));
    const edit = await count.evaluateHandle(timeNextEdit);
    await page.keyboard.press("Enter");
    delays.push(await edit.evaluate(({ delay }) => delay));
    await page.waitForTimeout(300);
  }
  const longest = longestTask(await browser.stopTracing());
  await page.close();
  return { ...rates, longest, edit: Math.max(...delays) };
}

export async function pageTable(host, seconds: number): Promise<string> {
  const rows = [];
  for (const { name, widths } of networks) {
    const bare = await host.measure("bare", { experiment: experimentOf(widths), seconds });
    for (const speed of speeds) {
      const { steps, frames, pictures, longest, edit } = await drive(host, widths, speed, seconds);
      rows.push({
        Network: name,
        Speed: speed,
        "Steps/s": figure(steps),
        "Of the engine": speed === "Instant" ? percent(steps / bare) : "–",
        "Frames/s": frames.toFixed(0),
        "Redraws/s": pictures.toFixed(0),
        "Longest task": `${longest.toFixed(0)} ms`,
        "Slowest edit": `${edit.toFixed(0)} ms`,
      });
    }
  }
  return table(rows, 2);
}
