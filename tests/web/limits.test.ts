// docs/limits.md says what the code does, and the built command refuses what is past a limit in one line.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { limits } from "../../web/formats/table/limits.ts";
import { pastLimits } from "./past-limits.ts";

describe("docs/limits.md", () => {
  const sources = ["cpp", "web"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => /\.(tsx?|[ch]pp)$/.test(path))
    .map((path) => ({ path, text: readFileSync(path, "utf8") }));
  const UNITS = { "": 1, MB: 1e6, MiB: 2 ** 20, s: 1000 };
  const rows = readFileSync("docs/limits.md", "utf8")
    .split("\n")
    .filter((line) => line.endsWith("` |"))
    .map((line) => {
      const [, figure, unit, file = "", name] = /\| ([\d,]+) ?(\w*) \| (?:`(\S+)` )?`(\w+)` \|$/.exec(line);
      return { name, file, stated: Number(figure.replaceAll(",", "")) * UNITS[unit] };
    });

  /** Of a literal such as 20'000, 8_000 or std::size_t{64} << 20. */
  function numberIn(literal) {
    const [digits, shift = 0] = literal.replace(/std::\w+|[{}'_]/g, "").split("<<");
    return Number(digits) * 2 ** Number(shift);
  }

  test.each(rows)("states $name as the code has it", ({ name, file, stated }) => {
    const definition = new RegExp(`(?:const.* ${name} =|^  ${name}:) (std::[^;]+|[\\d'_e]+)[;,]`, "gm");
    const found = sources
      .filter(({ path }) => path.endsWith(file))
      .flatMap(({ text }) => [...text.matchAll(definition)].map(([, literal]) => numberIn(literal)));
    expect(found).toEqual([stated]);
  });

  test("states every limit of the engine and of the table reader", () => {
    const engine = readFileSync("cpp/core/limits.hpp", "utf8").match(/k[A-Z]\w+(?= =)/g);
    expect(rows.map(({ name }) => name)).toEqual(expect.arrayContaining([...engine, ...Object.keys(limits)]));
  });
});

describe("the command refuses, in one line and under 1 GB,", () => {
  const folder = mkdtempSync(join(tmpdir(), "mlp-limits-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const REPORT_PEAK = `data:text/javascript,import { writeSync } from "node:fs";
    process.on("exit", () => writeSync(3, String(1024 * process.resourceUsage().maxRSS)));`;

  test.each(pastLimits(folder))("%s", (_, args, message) => {
    const { status, output } = spawnSync(process.execPath, ["--import", REPORT_PEAK, "build/cli/main.js", ...args()], {
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      encoding: "utf8",
      timeout: 50_000,
    });
    const [, stdout, stderr, peakBytes] = output;
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(/^mlp-playground: .{10,600}\n$/);
    expect(stderr).toMatch(message);
    expect(Number(peakBytes)).toBeGreaterThan(1e7);
    expect(Number(peakBytes)).toBeLessThan(1e9);
  });
});
