import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { buildSync } from "esbuild";
import { creditsText } from "./credits.ts";
import { announce, run } from "./programs.ts";
import { installToolchain, runTool, toolchain } from "./toolchain.ts";

/** Configures a build folder once. From then on Ninja reconfigures it when CMakeLists.txt changes. */
export function configure(target: "wasm" | "native"): void {
  installToolchain();
  if (existsSync(`build/${target}/build.ninja`)) return;
  const args = [
    "-GNinja",
    `-Bbuild/${target}`,
    `-DMLP_DEPENDENCIES=${toolchain}`,
    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
  ];
  if (target === "wasm") runTool("emcmake", ["cmake", ...args, "-DCMAKE_BUILD_TYPE=Release"]);
  else runTool("cmake", [...args, `-DCMAKE_CXX_COMPILER=${toolchain}/bin/clang++`]);
}

function compile(target: "wasm" | "native", ...programs: string[]): void {
  runTool("ninja", ["-C", `build/${target}`, `-j${availableParallelism()}`, ...programs]);
}

/** The WebAssembly, and the TypeScript types generated from it. */
export function buildEngine(): void {
  configure("wasm");
  const wait = existsSync("build/wasm/engine.wasm") ? "" : " (the first link also builds system libraries: 2 minutes)";
  announce(`Building the engine${wait}`);
  compile("wasm");
  run("tsx", ["scripts/catalogue.ts"]);
}

export function buildNativeTests(): void {
  configure("native");
  announce("Building the C++ tests");
  compile("native");
}

export function buildFuzzer(): void {
  configure("native");
  announce("Building the engine's fuzzer");
  compile("native", "mlp_fuzzer");
}

export function buildDatasets(): void {
  announce("Preparing the datasets");
  run("tsx", ["scripts/datasets.ts"]);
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
    target: "node20",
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
