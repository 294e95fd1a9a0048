// The entry to every npm script. It imports the tasks only once the packages that they need are installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const wanted = readFileSync("package-lock.json", "utf8");
const record = "node_modules/.installed.json";

if (!existsSync(record) || readFileSync(record, "utf8") !== wanted) {
  console.error("▸ Installing the npm packages");
  // Said in full, since the flags of an "npm pack --dry-run" or "npm install --global" around us would carry over.
  const flags = ["--no-save", "--include=dev", "--global=false", "--dry-run=false"];
  const { status } = spawnSync("npm", ["install", ...flags], { stdio: "inherit" });
  if (status !== 0) process.exit(1);
  writeFileSync(record, wanted);
}

await import("./tasks.ts");
