// npm runs "prepare" when it packs this package and when it installs it from git or a folder, which all need the build.
// It also runs it after a plain "npm install" in a checkout, which does not.
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";

const { npm_command, npm_config_local_prefix = "." } = process.env;
const packing = npm_command === "pack" || npm_command === "publish";
const forAnotherProject = realpathSync(npm_config_local_prefix) !== realpathSync(".");

if (packing || forAnotherProject) {
  // Standard output belongs to npm, which prints the package's name there.
  const { status } = spawnSync(process.execPath, ["scripts/run.ts", "build"], { stdio: ["ignore", 2, 2] });
  process.exitCode = status ?? 1;
}
