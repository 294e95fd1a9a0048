// Runs the fuzzers one after another. docs/development.md has the options. With the same code and options, each tries
// the same inputs in the same order.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { build } from "vite";
import { seeds } from "./seeds.ts";

const RUNS = {
  engine: 80_000,
  link: 30_000,
  linked: 30_000,
  tensorflow: 30_000,
  attributes: 30_000,
  entries: 30_000,
  safetensors: 30_000,
  saved: 20_000,
  lesson: 20_000,
  prose: 20_000,
  table: 20_000,
  sheet: 5_000,
  column: 30_000,
};
const FOLDER = "build/fuzz";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    times: { type: "string", default: "1" },
    seed: { type: "string", default: "1" },
    input: { type: "string" },
  },
});

const runsOf = (name) => Math.round(RUNS[name] * Number(options.times));

function show(program, args) {
  if (spawnSync(program, args, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}

function fuzzEngine() {
  const files = seeds.engine.map((_, index) => `${FOLDER}/seeds/${index}`);
  for (const [index, file] of files.entries()) writeFileSync(file, seeds.engine[index]);
  const campaign = [
    `-seed=${options.seed}`,
    `-runs=${runsOf("engine")}`,
    `-artifact_prefix=${FOLDER}/engine-`,
    "-max_len=4096",
    // A folder's order differs between machines, and what libFuzzer learns from memcmp() between runs.
    `-seed_inputs=${files.join(",")}`,
    "-use_cmp=0",
    "-use_memmem=0",
  ];
  if (options.input) return show("build/fuzzer/mlp_fuzzer", [options.input]);
  const { status, stderr, error } = spawnSync("build/fuzzer/mlp_fuzzer", campaign, {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const [, inputs, edges] = /^#(\d+)\s+DONE\s+cov: (\d+)/m.exec(stderr) ?? [];
  if (status === 0) return console.log(`engine: ${inputs} inputs, which reached ${edges} edges`);
  console.error("engine:", error ?? stderr.replace(/^(#\d+\s+(NEW|REDUCE|pulse)|\s*NEW_FUNC).*\n/gm, ""));
  process.exitCode = 1;
}

/** Compiled by Vite, since the lessons find their panels with its import.meta.glob(). */
async function fuzzReaders(names) {
  const output = { preserveModules: true, preserveModulesRoot: ".", entryFileNames: "[name].js" };
  const settings = { ssr: "tests/fuzz/loop.ts", outDir: `${FOLDER}/code`, rolldownOptions: { output } };
  await build({ configFile: false, publicDir: false, logLevel: "error", build: settings });
  const runs = Object.fromEntries(names.map((name) => [name, runsOf(name)]));
  const job = { runs, seed: Number(options.seed), input: options.input, folder: FOLDER };
  show(process.execPath, [`${FOLDER}/code/tests/fuzz/loop.js`, JSON.stringify(job)]);
}

const names = positionals.length > 0 ? positionals : Object.keys(RUNS);
if (!names.every((name) => name in RUNS)) throw new Error(`The fuzzers are ${Object.keys(RUNS).join(", ")}.`);
mkdirSync(`${FOLDER}/seeds`, { recursive: true });
if (names.includes("engine")) fuzzEngine();
if (names.some((name) => name !== "engine")) await fuzzReaders(names.filter((name) => name !== "engine"));
