import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { buildSync } from "esbuild";
import { creditsText } from "./credits.ts";
import { announce, run } from "./programs.ts";
import { findGcc, installToolchain, runTool, toolchain } from "./toolchain.ts";

/** The folders in build/. Emscripten compiles the engine, the system's GCC its tests, and Clang its fuzzer. */
export type Target = "wasm" | "native" | "fuzzer";

/** Configures a build folder once. From then on Ninja reconfigures it when CMakeLists.txt changes. */
export function configure(target: Target): void {
  installToolchain();
  if (existsSync(`build/${target}/build.ninja`)) return;
  const args = ["--fresh", "-GNinja", `-Bbuild/${target}`, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"];
  const compiler = (path: string) => `-DCMAKE_CXX_COMPILER=${path}`;
  if (target === "wasm") runTool("emcmake", ["cmake", ...args, "-DCMAKE_BUILD_TYPE=Release"]);
  else if (target === "native") runTool("cmake", [...args, compiler(findGcc())]);
  else runTool("cmake", [...args, compiler(`${toolchain}/bin/clang++`), "-DMLP_FUZZ=ON"]);
}

function compile(target: Target, ...programs: string[]): void {
  runTool("ninja", ["-C", `build/${target}`, `-j${availableParallelism()}`, ...programs]);
}

/** The WebAssembly, and the TypeScript types generated from it. */
export function buildEngine(): void {
  configure("wasm");
  const wait = existsSync("build/wasm/engine.wasm") ? "" : " (the first link also builds system libraries: 2 minutes)";
  announce(`Building the engine${wait}`);
  compile("wasm");
  run(process.execPath, ["scripts/catalogue.ts"]);
}

export function buildNativeTests(): void {
  configure("native");
  announce("Building the C++ tests");
  compile("native");
}

export function buildFuzzer(): void {
  configure("fuzzer");
  announce("Building the engine's fuzzer");
  compile("fuzzer", "mlp_fuzzer");
}

export function buildDatasets(): void {
  announce("Preparing the datasets");
  run(process.execPath, ["scripts/datasets.ts"]);
}

function buildCommand(): void {
  announce("Building the command line");
  const { metafile } = buildSync({
    entryPoints: ["web/cli/main.ts"],
    metafile: true,
    outdir: "build/cli",
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node26",
    // Bundled CommonJS packages still call require() for Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
  copyFileSync("build/wasm/engine.wasm", "build/cli/engine.wasm");
  writeFileSync("build/cli/credits.txt", creditsText(Object.keys(metafile.inputs)));
}

export function build(): void {
  buildEngine();
  buildDatasets();
  announce("Building the page");
  run("vite", ["build"]);
  buildCommand();
}
