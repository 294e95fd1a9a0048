// Weights as PyTorch's users save them, and runs that began with a file of weights.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unzipSync, Zip, ZipDeflate } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { decodeLink } from "../../web/formats/link/link.ts";
import { writeSafetensors } from "../../web/formats/saved/safetensors.ts";
import { readWeights } from "../../web/formats/saved/weights.ts";
import { bytesOf, jsonOf, pathOf } from "../fixtures/index.ts";

const fileWith = (names, metadata = {}, shape = [1]) =>
  writeSafetensors(
    names.map((name) => ({ name, shape, values: Float32Array.of(1) })),
    metadata,
  );
const namesIn = (names) => readWeights(fileWith(names)).tensors.map(({ name }) => name);

test.each(["", "net.", "module.layers.", "_orig_mod."])("an nn.Sequential loads from inside %j", (wrapper) => {
  const names = ["0.weight", "1.running_mean", "2.body.0.bias"];
  expect(namesIn(names.map((name) => wrapper + name))).toEqual(names);
});

test.each(["", "fc."])("a lone nn.Linear loads from inside %j", (wrapper) => {
  expect(namesIn([`${wrapper}bias`, `${wrapper}weight`])).toEqual(["0.bias", "0.weight"]);
});

test.each([[["fc1.weight", "fc2.weight"]], [["body.0.weight", "head.0.weight"]], [["0.weight", "out.weight"]]])(
  "the order of %j is not guessed",
  (names) => expect(() => namesIn(names)).toThrow(/have names.*nn\.Sequential/),
);

test("a convolution is named as the cause", () => {
  expect(() => readWeights(fileWith(["0.weight"], {}, [1, 1, 1, 1]))).toThrow(/no matrix or vector/);
});

test("only our own metadata brings a network", () => {
  expect(readWeights(fileWith(["0.bias"], { network: "my MLP" })).network).toBeUndefined();
  expect(readWeights(bytesOf("moons.safetensors")).network.hidden).toHaveLength(1);
});

describe("the command", () => {
  const { links, saved, weightsLink } = jsonOf("expected.json");
  const weights = pathOf("moons.safetensors");
  const folder = mkdtempSync(join(tmpdir(), "mlp-weights-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const train = (...args) =>
    spawnSync(process.execPath, ["build/cli/main.js", "train", ...args, "--json"], { encoding: "utf8" });

  test("asks for the weights that a link's run began with, and names them in its own link", () => {
    expect(train(weightsLink)).toMatchObject({ status: 2, stderr: expect.stringContaining("moons.safetensors") });
    const { stdout, stderr } = train(weightsLink, "--weights", weights);
    const { checksum, link } = JSON.parse(stdout);
    expect(checksum).toBe(saved["from-weights.mlp"].run.end);
    expect(decodeLink(link).view).toEqual({ weights: "moons.safetensors" });
    expect(stderr).not.toContain("another experiment");
  });

  test("notices weights that fit, but come from another network", () => {
    const { document } = decodeLink(links.edits.link);
    document.network.hidden[0].activation = "sin";
    writeFileSync(join(folder, "sin.json"), JSON.stringify(document));
    expect(train(join(folder, "sin.json"), "--weights", weights).stderr).toContain("Their network has other settings.");
  });

  test("does not save weights over the saved experiment that they came from", () => {
    const path = join(folder, "moons.mlp");
    copyFileSync(pathOf("moons.mlp"), path);
    expect(train(links.edits.link, "--weights", path, "--save", path).status).toBe(2);
    expect(readFileSync(path)).toEqual(bytesOf("moons.mlp"));
  });

  test("opens a saved experiment that was unpacked and zipped again", () => {
    const chunks = [];
    // Streamed, so that sizes follow the data, as in macOS's archives.
    const zip = new Zip((_, chunk) => chunks.push(chunk));
    const entries = Object.entries(unzipSync(bytesOf("plants.mlp"))).reverse();
    for (const [name, bytes] of [[".DS_Store", new Uint8Array(9)], ...entries]) {
      const entry = new ZipDeflate(name);
      zip.add(entry);
      entry.push(bytes, true);
    }
    zip.end();
    writeFileSync(join(folder, "again.mlp"), Buffer.concat(chunks));
    expect(JSON.parse(train(join(folder, "again.mlp")).stdout).checksum).toBe(saved["plants.mlp"].run.end);
  });
});
