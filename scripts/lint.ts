import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildEngine, configure, type Target } from "./build.ts";
import { wrongDependencies } from "./dependencies.ts";
import { Failure, run } from "./programs.ts";
import { runLinter, toolOutput } from "./toolchain.ts";

function filesIn(folders: string[], pattern: RegExp): string[] {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
    .filter((path) => pattern.test(path));
}

const cppFiles = () => filesIn(["cpp", "tests/cpp", "tests/fuzz"], /\.[ch]pp$/);

/** Checks the files whose paths contain `part`. */
function clangTidy([part = ""]: string[]): void {
  const files = cppFiles().filter((path) => path.endsWith(".cpp") && path.includes(part));
  if (files.length === 0) throw new Failure(`No C++ source file has "${part}" in its path.`);
  const tidy = (target: Target, chosen: string[], flags: string[]) => {
    if (chosen.length === 0) return;
    configure(target);
    runLinter("run-clang-tidy", ["-quiet", `-p=build/${target}`, ...flags.map((f) => `-extra-arg=${f}`), ...chosen]);
  };
  // The bindings compile only for WebAssembly, so clang-tidy needs the flags that em++ would add for them.
  const bindings = files.filter((path) => path.startsWith("cpp/bindings/"));
  const others = files.filter((path) => !bindings.includes(path));
  tidy("wasm", bindings, toolOutput("em++", ["--cflags", "-fwasm-exceptions"]).split(/\s+/));
  // The fuzzer's folder has Clang's flags for all the rest.
  tidy("fuzzer", others, []);
}

export const checks: Record<string, (args: string[]) => void> = {
  dependencies() {
    const files = filesIn(["cpp", "web"], /\.([ch]pp|tsx?)$/);
    const problems = files.flatMap((path) => wrongDependencies(path, readFileSync(path, "utf8")));
    if (problems.length > 0) throw new Failure(problems.join("\n"));
  },
  biome: () => run("biome", ["check", "--error-on-warnings"]),
  "clang-format": () => runLinter("clang-format", ["--dry-run", "--Werror", ...cppFiles()]),
  actionlint: () => runLinter("actionlint", filesIn([".github/workflows"], /\.yml$/)),
  tsc() {
    buildEngine();
    for (const project of ["tsconfig.json", "tsconfig.worker.json", "tsconfig.node.json"]) run("tsc", ["-p", project]);
  },
  "clang-tidy": clangTidy,
};

export function format(): void {
  runLinter("clang-format", ["-i", ...cppFiles()]);
  run("biome", ["check", "--write"]);
}
