// npm run bench. docs/speed.md describes the options and the method.
import { readFileSync, writeFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { baselineCases, baselineTable } from "./baselines.ts";
import { chart } from "./chart.ts";
import { embedTable } from "./embeds.ts";
import { featureTable } from "./features/index.ts";
import { inChromium, inNode } from "./hosts.ts";
import { lookingTable } from "./inside.ts";
import { pageTable } from "./page.ts";
import { refusalTable } from "./refusals.ts";
import { figure, raceTable, sweepTable } from "./report.ts";
import { sweeps } from "./sweeps.ts";
import { readingTable } from "./tables.ts";
import { timeTables } from "./time.ts";
import { workloads } from "./workloads.ts";

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    node: { type: "boolean" },
    write: { type: "boolean" },
    rounds: { type: "string", default: "8" },
    seconds: { type: "string", default: "0.4" },
  },
});
const effort = { rounds: Number(options.rounds), seconds: Number(options.seconds) };

const wanted = (...labels) => names.length === 0 || labels.some((label) => names.includes(label));
const chosenWorkloads = workloads.filter(({ name }) => wanted("workloads", name));
const chosenSweeps = Object.entries(sweeps)
  .filter(([sweep, cases]) => wanted("sweeps", sweep, ...cases.map(({ name }) => name)))
  .map(([sweep, cases]) => [sweep, cases.filter(({ name }, i) => i === 0 || wanted("sweeps", sweep, name))]);

function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** Each makes the table of that name in docs/speed.md, by driving the built page or command. */
const inPage = {
  page: (host) => pageTable(host, 5 * effort.seconds),
  embeds: (host) => embedTable(host, 5 * effort.seconds),
  reading: readingTable,
  time: timeTables,
  features: featureTable,
  refusals: refusalTable,
};
const sections = ["workloads", "sweeps", "inside", "baselines", ...Object.keys(inPage)];
const groups = [...sections, ...workloads.map(({ name }) => name), ...Object.keys(sweeps)];
const known = [...groups, ...Object.values(sweeps).flatMap((cases) => cases.map(({ name }) => name))];
const unknown = names.find((name) => !known.includes(name));
if (unknown) refuse(`"${unknown}" is not a row of a sweep, nor one of: ${groups.join(", ")}.`);
if (!(effort.rounds >= 1 && effort.seconds > 0)) refuse("--rounds and --seconds take positive numbers.");
if (options.node && (options.write || names.some((name) => name in inPage))) {
  refuse(`--write, ${Object.keys(inPage).join(", ")} need Chromium: drop --node.`);
}
if (options.write && names.some((name) => !sections.includes(name))) {
  refuse(`--write records whole sections: ${sections.join(", ")}.`);
}

if (!options.node && loadavg()[0] > cpus().length / 2) {
  console.error("The machine has been busy in the last minute. Figures taken beside other work are unreliable.\n");
}
const host = options.node ? inNode(effort) : await inChromium(effort);

/** Replaces what stands between a section's markers in docs/speed.md. */
function record(section, text) {
  if (!options.write) return;
  const [start, end] = [`<!-- bench:${section} -->`, `<!-- /bench:${section} -->`];
  const page = readFileSync("docs/speed.md", "utf8");
  if (!page.includes(start) || !page.includes(end)) throw new Error(`docs/speed.md lacks ${start} and ${end}.`);
  writeFileSync("docs/speed.md", `${page.split(start)[0]}${start}\n\n${text}\n\n${end}${page.split(end)[1]}`);
}

function show(text) {
  console.log(`${text}\n`);
  return text;
}

try {
  const peak = await host.measure("peak");
  const machine = show(`${host.name} on ${cpus()[0].model.trim()}. SIMD128 peak: ${figure(peak / 1e9)} GFLOP/s.`);

  if (chosenWorkloads.length > 0) {
    const races = [];
    for (const workload of chosenWorkloads) races.push(await host.measure("race", workload));
    const picture = "![Steps a second on each workload, beside the peers](speed.svg)";
    record("workloads", [picture, show(raceTable(races, peak)), machine].join("\n\n"));
    if (options.write) writeFileSync("docs/speed.svg", chart(races));
  }

  for (const [name, tableOf] of Object.entries(inPage)) {
    if (wanted(name) && !options.node) record(name, [show(await tableOf(host)), machine].join("\n\n"));
  }

  if (wanted("inside")) record("inside", [show(await lookingTable(host)), machine].join("\n\n"));

  if (wanted("baselines")) {
    const results = [];
    for (const subject of baselineCases) results.push(await host.measure("baselines", subject));
    record("baselines", [show(baselineTable(results)), machine].join("\n\n"));
  }

  if (chosenSweeps.length > 0) {
    const tables = [];
    for (const [name, cases] of chosenSweeps)
      tables.push(show(sweepTable(name, await host.measure("sweep", cases), peak)));
    record("sweeps", [...tables, machine].join("\n\n"));
  }
} finally {
  await host.close();
}
