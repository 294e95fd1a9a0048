// From dropping a CSV on the built page to its first training step, beside the CSV library alone.
import Papa from "papaparse";
import { encodeLink } from "../../web/formats/link/link.ts";
import { figure, table } from "./report.ts";

const COLUMNS = 30;
const SIZES = [100_000, 1_000_000];
const ROUNDS = 3;
/** From a file's entering the window to its being let go. */
const DRAG_MS = 300;

/** Runs in the page. Numbers of several kinds, two columns of labels and some gaps, with the target last. */
function makeCsv({ rows, columns }) {
  const kinds = ["north", "south", "east", "west", "centre"];
  const lines = [
    Array.from({ length: columns }, (_, column) => (column < columns - 1 ? `x${column}` : "target")).join(),
  ];
  let seed = 1;
  for (let row = 0; row < rows; row++) {
    const cells = [];
    let sum = 0;
    for (let column = 0; column < columns - 1; column++) {
      seed = (seed * 48271) % 2147483647;
      const value = seed / 2147483647;
      sum += value;
      if (column < 2) cells.push(kinds[seed % kinds.length]);
      else if (column === 2 && value < 0.05) cells.push("");
      else cells.push((200 * value - 50).toFixed(column % 4));
    }
    lines.push(`${cells.join()},${sum.toFixed(3)}`);
  }
  globalThis.csv = new File([lines.join("\n")], "large.csv");
}

/** Runs in the page. Text to rows of strings with the library's defaults: no numbers are read. */
export async function parseAlone(rows: number): Promise<number> {
  makeCsv({ rows, columns: COLUMNS });
  const text = await globalThis.csv.text();
  const start = performance.now();
  const { data } = Papa.parse(text);
  if (data.length !== rows + 1) throw new Error(`Papa Parse read ${data.length} rows.`);
  return performance.now() - start;
}

/** Runs in the page. */
async function dropAndWait(counter, dragMs) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(globalThis.csv);
  for (const type of ["dragenter", "dragover"]) dispatchEvent(new DragEvent(type, { dataTransfer }));
  await new Promise((resume) => setTimeout(resume, dragMs));
  const start = performance.now();
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
  while (!/step [1-9][\d,]* of/.test(counter.textContent)) {
    if (document.querySelector(".notice.problem")) throw new Error(document.querySelector(".notice").textContent);
    await new Promise(requestAnimationFrame);
  }
  return { ms: performance.now() - start, bytes: globalThis.csv.size };
}

async function timePage({ browser, site }, rows: number) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const link = encodeLink({ experiment: { version: 1 }, step: 0, view: { speed: "instant" } });
  await page.goto(`${site.origin}/dist/${link}`);
  const loss = page.getByRole("region", { name: "Loss" });
  await loss.getByText(/step 0 of [1-9]/).waitFor();
  const counter = await loss.elementHandle();
  await page.evaluate(makeCsv, { rows, columns: COLUMNS });
  const timed = await counter.evaluate(dropAndWait, DRAG_MS);
  await page.close();
  return timed;
}

export async function readingTable(host): Promise<string> {
  const best = SIZES.map((rows) => ({ rows, ms: Number.POSITIVE_INFINITY, bytes: 0 }));
  let alone = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    alone = Math.min(alone, await host.measure("parseAlone", SIZES[0]));
    for (const size of best) {
      const timed = await timePage(host, size.rows);
      if (timed.ms < size.ms) Object.assign(size, timed);
    }
  }
  return table(
    best.map(({ rows, ms, bytes }, index) => ({
      CSV: `${figure(rows)} × ${COLUMNS}`,
      Size: `${figure(bytes / 1e6)} MB`,
      "Drop to training": `${figure(ms / 1000)} s`,
      Against: index === 0 ? `Papa Parse alone, ${figure(alone / 1000)} s` : "the first row",
      Ratio: `${(ms / (index === 0 ? alone : best[0].ms)).toFixed(1)}×`,
      Target: index === 0 ? "3×" : "about 10×",
    })),
  );
}
