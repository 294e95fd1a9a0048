// The built command, in a Node whose WebAssembly memory cannot pass 100 MB.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { encodeLink } from "../../web/formats/link/link.ts";

const wide = { data: { source: "xor" }, network: { hidden: [{ width: 4000 }, { width: 4000 }] } };

test.each([
  ["a network", 1600, wide],
  ["a table", 1000, { data: { source: "mnist" } }],
  ["the engine itself", 1, { data: { source: "xor" } }],
])("the command says in one line that memory cannot hold %s", (_, pages, experiment) => {
  const link = encodeLink({ experiment: { version: 1, ...experiment } });
  const command = [`--wasm-max-mem-pages=${pages}`, "build/cli/main.js", "train", link];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  expect(stderr).toMatch(/^mlp-playground: .*[Mm]emory.* Close other .*\n$/);
  expect(status).toBe(2);
});
