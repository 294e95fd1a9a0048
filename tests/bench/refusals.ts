// How soon the command refuses each input that is past a limit.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pastLimits } from "../web/past-limits.ts";
import { figure, table } from "./report.ts";

export function refusalTable(): string {
  const folder = mkdtempSync(join(tmpdir(), "mlp-refusals-"));
  const timed = pastLimits(folder).map(([name, makeArguments]) => {
    const args = makeArguments();
    const start = performance.now();
    const { status } = spawnSync(process.execPath, ["build/cli/main.js", ...args]);
    if (status !== 2) throw new Error(`"${name}" was not refused.`);
    return { name, seconds: (performance.now() - start) / 1000 };
  });
  rmSync(folder, { recursive: true });
  timed.sort((a, b) => a.seconds - b.seconds);
  const slowest = timed.at(-1);
  return table([
    {
      Refusals: String(timed.length),
      Median: `${figure(timed[timed.length >> 1].seconds)} s`,
      Slowest: `${figure(slowest.seconds)} s (${slowest.name})`,
      Target: "1 s",
    },
  ]);
}
