// The conda environments: the compilers with the C++ libraries, the Python that checks exports, and the linters.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join, relative, resolve } from "node:path";
import { announce, Failure, findProgram, run } from "./programs.ts";

export const toolchain = resolve(".toolchain");

/** Only C++ tools get these: the environment brings a Node of its own, which must not replace the user's. */
const toolchainSettings = {
  PATH: [join(toolchain, "bin"), process.env.PATH].join(delimiter),
  // The environment's Binaryen is too old for its Emscripten, which fails at -O3 on "--no-stack-ir". The npm
  // package stays at the one version that this Emscripten expects.
  EM_BINARYEN_ROOT: resolve("node_modules/binaryen"),
};

/** Installs an environment file's packages into `prefix`, unless they are there. `built` depends on the old ones. */
function install(what: string, size: string, file: string, prefix: string, built: string[] = []): void {
  const wanted = readFileSync(file, "utf8");
  const record = join(prefix, "installed.yml");
  if (existsSync(record) && readFileSync(record, "utf8") === wanted) return;

  // These tools are often shell functions, which leave the program's path in a variable.
  const { MAMBA_EXE = "mamba", CONDA_EXE = "conda" } = process.env;
  const installer = findProgram("micromamba", MAMBA_EXE, "mamba", CONDA_EXE, "conda");
  if (!installer) {
    throw new Failure(
      `Installing ${what} needs micromamba, mamba or conda, and none of them is on PATH.\n` +
        "Install one (micromamba is a single file: see mamba.readthedocs.io) and run this again.",
    );
  }
  announce(`Installing ${what} into ${relative(".", prefix)}/ (once; about ${size})`);
  for (const stale of [prefix, ...built]) rmSync(stale, { recursive: true, force: true });
  // The three disagree on how to read an environment file's channels, but all take packages by name.
  const packages = wanted.split("dependencies:")[1]?.match(/(?<=^ +- )\S+/gm) ?? [];
  run(installer, ["create", "--yes", "--prefix", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
  writeFileSync(record, wanted);
}

export function installToolchain(): void {
  install("the C++ toolchain", "2 GB", "environment.yml", toolchain, ["build/wasm", "build/native", "build/fuzzer"]);
}

/** CMakeLists.txt checks its version. */
export function findGcc(): string {
  const gcc = findProgram(process.env.CXX ?? "g++");
  if (!gcc) throw new Failure("The C++ tests need GCC 16. Put g++ on PATH, or name it in CXX.");
  return gcc;
}

/** A Python with PyTorch, NumPy and ONNX Runtime, for checking the exports. */
export function findPython(): string {
  if (process.env.EXPORTS_PYTHON) return process.env.EXPORTS_PYTHON;
  install("PyTorch and ONNX Runtime", "2 GB", "tests/python/environment.yml", resolve(".python"));
  return resolve(".python/bin/python");
}

export function runLinter(linter: string, args: string[]): void {
  install("the linters", "1 GB", "scripts/linters.yml", resolve("build/linters"));
  const programs = resolve("build/linters/bin");
  run(join(programs, linter), args, { PATH: [programs, process.env.PATH].join(delimiter) });
}

export function runTool(tool: string, args: string[]): void {
  installToolchain();
  run(join(toolchain, "bin", tool), args, toolchainSettings);
}

export function toolOutput(tool: string, args: string[]): string {
  installToolchain();
  const env = { ...process.env, ...toolchainSettings };
  return execFileSync(join(toolchain, "bin", tool), args, { encoding: "utf8", env }).trim();
}
