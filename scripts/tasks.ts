// What each npm script does. docs/development.md describes them.
import { pathToFileURL } from "node:url";
import { findChromium, findFirefox } from "./browser.ts";
import { build, buildDatasets, buildEngine, buildFuzzer, buildNativeTests } from "./build.ts";
import { checks, format } from "./lint.ts";
import { announce, Failure, run } from "./programs.ts";
import { findPython } from "./toolchain.ts";

const suites: Record<string, (args: string[]) => void> = {
  cpp(args) {
    buildNativeTests();
    run("build/native/mlp_tests", ["--gtest_brief=1", ...args]);
  },
  web: (args) => run("vitest", ["run", "--project=web", ...args]),
  e2e: (args) => run("playwright", ["test", ...args]),
  browsers: (args) => run("vitest", ["run", "--project=browsers", ...args]),
};

/** Runs the step named first in `args`, or else every step, even after one fails. */
function runSteps(steps: Record<string, (args: string[]) => void>, [only, ...args]: string[]): void {
  const chosen = Object.entries(steps).filter(([name]) => only === undefined || name === only);
  if (chosen.length === 0) throw new Failure(`"${only}" is not one of: ${Object.keys(steps).join(", ")}.`);
  const failed = [];
  for (const [name, step] of chosen) {
    announce(`Running ${name}`);
    try {
      step(args);
    } catch (error) {
      report(error);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Failure(`Failed: ${failed.join(", ")}.`);
}

const tasks: Record<string, (args: string[]) => void> = {
  build,
  "build:engine": buildEngine,
  start(args) {
    build();
    run(process.execPath, ["build/cli/main.js", ...args]);
  },
  dev(args) {
    buildEngine();
    buildDatasets();
    run("vite", args);
  },
  test(args) {
    // A missing browser is reported before the long build, not after it.
    if (args.length === 0) for (const find of [findChromium, findFirefox]) find();
    if (args[0] !== "cpp") build();
    runSteps(suites, args);
  },
  "test:long"(args) {
    findChromium();
    build();
    run("playwright", ["test", "--config=tests/long", ...args]);
  },
  "test:exports"(args) {
    buildEngine();
    run("vitest", ["run", "--project=python", ...args], { PYTHON: findPython() });
  },
  "test:fuzz"(args) {
    buildEngine();
    buildFuzzer();
    run(process.execPath, ["tests/fuzz/main.ts", ...args]);
  },
  "test:install"(args) {
    findChromium();
    run("playwright", ["test", "package.spec", ...args], { INSTALL_FROM: `git+${pathToFileURL(".")}` });
  },
  bench(args) {
    if (args.includes("--node")) {
      buildEngine();
      buildDatasets();
    } else {
      findChromium();
      build();
    }
    run(process.execPath, ["tests/bench/main.ts", ...args]);
  },
  lint: (args) => runSteps(checks, args),
  format,
};

function report(error: unknown): void {
  if (!(error instanceof Failure)) throw error;
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}

const [name = "", ...args] = process.argv.slice(2);
try {
  const task = tasks[name];
  if (!task) throw new Failure(`"${name}" is not one of: ${Object.keys(tasks).join(", ")}.`);
  task(args);
} catch (error) {
  report(error);
}
