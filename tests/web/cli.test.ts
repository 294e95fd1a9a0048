// These run the built command, as a teacher's script would.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { version } from "../../package.json";
import { encodeLink } from "../../web/formats/link/link.ts";
import { readSafetensors, writeSafetensors } from "../../web/formats/saved/safetensors.ts";
import { writeSaved } from "../../web/formats/saved/saved.ts";
import { readCells } from "../../web/formats/table/index.ts";
import { fileOf, packCells } from "../../web/formats/table/packed.ts";

const command = fileURLToPath(new URL("../../build/cli/main.js", import.meta.url));
const reference = JSON.parse(readFileSync(new URL("../reference/cases.json", import.meta.url), "utf8"));
const folder = mkdtempSync(join(tmpdir(), "mlp-playground-"));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name, content) {
  const isPlain = typeof content === "string" || content instanceof Uint8Array;
  writeFileSync(join(folder, name), isPlain ? content : JSON.stringify(content));
  return name;
}
const read = (name) => readFileSync(join(folder, name));
const run = (...args) => spawnSync(process.execPath, [command, ...args], { cwd: folder, encoding: "utf8" });
function train(...args) {
  const { status, stdout, stderr } = run("train", ...args, "--json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const xor = write("xor.json", { version: 1, data: { source: "xor" }, training: { epochs: 3 } });
const oneWeight = { name: "0.weight", shape: [1, 1], values: Float32Array.of(1) };
const plantRows = Array.from({ length: 120 }, (_, i) => {
  const [height, soil] = [((i * 37) % 100) / 10, ["clay", "sand"][i % 2]];
  return [1000 + i, i === 7 ? -200 : height, soil, 2 * height + 3 * (i % 2), height > 5 ? "tree" : "shrub"];
});
const plants = write("plants.csv", ["id,height,soil,mass,kind", ...plantRows].join("\n"));

test("a result that cannot be written is a failure, and a reader that stops early is none", async () => {
  const stdio = ["ignore", openSync(join(folder, xor), "r"), "pipe"];
  const unwritable = spawnSync(process.execPath, [command, "train", xor], { cwd: folder, stdio, encoding: "utf8" });
  expect(unwritable).toMatchObject({ status: 2, stderr: expect.stringMatching(/mlp-playground: .*write/) });

  const unread = spawn(process.execPath, [command, "train", xor], { cwd: folder });
  unread.stdout.destroy();
  expect(await once(unread, "exit")).toEqual([0, null]);
});

test("a link trains the table inside it, asks for one that is not, and notices another", async () => {
  const cells = await readCells(read(plants));
  const experiment = { version: 1, data: { source: "table", file: fileOf(plants, cells) }, training: { epochs: 2 } };
  const link = encodeLink({ experiment });
  expect(train(encodeLink({ experiment, table: packCells(plants, cells) }))).toEqual(train(link, "--data", plants));
  expect(run("train", link)).toMatchObject({ status: 2, stderr: expect.stringContaining("plants.csv. Give it with") });
  const fewer = write("fewer.csv", ["id,height,soil,mass,kind", ...plantRows.slice(1)].join("\n"));
  expect(run("train", link, "--data", fewer).stderr).toContain("not the table that this experiment was made with");
});

describe("PyTorch's answers, through CSV and safetensors", () => {
  test.each(reference.cases)("$name", ({ experiment, columns, rows, weights, expected }) => {
    const tensors = Object.entries(weights).map(([name, values]) => ({
      name,
      shape: Array.isArray(values[0]) ? [values.length, values[0].length] : [values.length],
      values: Float32Array.from(values.flat()),
    }));
    const result = train(
      write("case.json", experiment),
      ...["--data", write("case.csv", [columns, ...rows].join("\n"))],
      ...["--weights", write("in.safetensors", writeSafetensors(tensors)), "--save", "out.safetensors"],
    );
    const expectClose = (actual, wanted) =>
      expect(Math.abs(actual - wanted)).toBeLessThan(reference.tolerance * Math.max(1, Math.abs(wanted)));

    expect(result).toMatchObject({ parameters: expected.parameters, steps: expected.batchLosses.length });
    expect(result.validation).toBeNull();
    expectClose(result.train.loss, expected.finalLoss);
    const saved = readSafetensors(read("out.safetensors"));
    expect(saved.map(({ name }) => name).sort()).toEqual(Object.keys(expected.finalWeights).sort());
    for (const { name, values } of saved) {
      for (const [i, wanted] of expected.finalWeights[name].flat().entries()) expectClose(values[i], wanted);
    }
  });
});

describe("train", () => {
  test("learns a table with no other option", () => {
    const result = train("--data", plants, "--missing", "-200");
    expect(result.data).toEqual({
      rows: 120,
      task: "classification",
      classes: ["shrub", "tree"],
      columns: [
        { name: "id", type: "ignored", missing: 0 },
        { name: "height", type: "numeric", missing: 1 },
        { name: "soil", type: "categorical", missing: 0 },
        { name: "mass", type: "numeric", missing: 0 },
        { name: "kind", type: "categorical", missing: 0 },
      ],
    });
    expect(result.validation.accuracy).toBeGreaterThan(0.9);
    expect(train(result.link, "--data", plants)).toEqual(result);
  });

  test("takes several targets, in any letter case, and names rows that lack one", () => {
    const args = ["--data", plants, "--target", "Height", "--target", "MASS", "--missing=-200", "--epochs", "1"];
    const { stdout, stderr } = run("train", ...args, "--json");
    expect(JSON.parse(stdout)).toMatchObject({
      experiment: { data: { target: ["height", "mass"] } },
      validation: { r2: expect.any(Number) },
    });
    expect(stderr).toMatch(/no target \(1 row\): row 9\./);
  });

  test("gives the same result again from the link, bare or in an address", () => {
    const result = train(xor);
    expect(result).toMatchObject({ status: "finished", diagnoses: [] });
    expect(train(result.link)).toEqual(result);
    expect(train(`https://example.edu/playground/${result.link}`)).toEqual(result);
  });

  test("puts a table in place of another dataset", () => {
    expect(train(train(xor).link, "--data", plants).data.rows).toBe(120);
  });

  test("learns the penguins", () => {
    const { data, validation } = train(write("penguins.json", { version: 1, data: { source: "penguins" } }));
    expect(data).toMatchObject({ rows: 344, classes: ["Adelie", "Chinstrap", "Gentoo"] });
    expect(validation.accuracy).toBeGreaterThanOrEqual(0.95);
  });

  test("evaluates saved weights to the same scores", () => {
    const { checksum, validation } = train(xor, "--save", "xor.safetensors");
    const again = train(xor, "--weights", "xor.safetensors", "--epochs", "0");
    expect(again).toMatchObject({ checksum, validation, steps: 0 });
  });

  test("prints a summary without --json", () => {
    expect(run("train", xor).stdout).toMatch(/^Validation +loss [\d.]+, accuracy [\d.]+%$/m);
  });

  test("reports divergence, and keeps the file that it would have saved to", () => {
    const training = { optimizer: "sgd", learningRate: 10 };
    const wild = write("wild.json", { version: 1, data: { source: "linear" }, network: { hidden: [] }, training });
    const { status, stdout } = run("train", wild, "--json", "--save", write("kept.safetensors", "precious"));
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({ status: "diverged", diagnoses: ["diverged"] });
    expect(read("kept.safetensors").toString()).toBe("precious");
    expect(readdirSync(folder).filter((name) => name.endsWith(".part"))).toEqual([]);
  });
});

test.each([
  [["fit"], /Unknown command "fit"/],
  [["train", "--rate", "1"], /Unknown option '--rate'/],
  [["--data", plants], /option of "mlp-playground train"/],
  [["--port", "70000"], /--port must be/],
  [["train", xor, "--epochs", "-1"], /--epochs must be/],
  [["train", "absent.json"], /absent.json: no such file/],
  [["train", plants], /begins with "id,height.*use --data/],
  [["train", write("binary.bin", "PK\0\0")], /not text/],
  [["train", write("lesson.json", { version: 1, steps: [] })], /is a lesson/],
  [["train", write("result.json", { steps: 3, experiment: {} })], /under "experiment"/],
  [
    ["grade", write("swapped.csv", [1, 2].map((seed) => encodeLink({ experiment: { seed } })).join("\n")), xor],
    /2 different links/,
  ],
  [["train", write("empty.json", "")], /It is empty/],
  [["train", write("broken.json", '{"version": 1,\n}')], /not valid JSON/],
  [["train", write("typo.json", { version: 1, training: { rate: 1 } })], /training\.rate/],
  [["train", write("table.json", { version: 1, data: { source: "table" } })], /--data/],
  [["train", write("blank.json", { version: 1, data: { source: "drawn" } })], /no rows to train on/],
  [["train", "#v1.g6VWQyNQQoAKpqSWud"], /cut off/],
  [["train", "https://playground.tensorflow.org/#noise=much"], /link's noise must be a number/],
  [["train", "--data", "."], /folder/],
  [["train", "--data", write("empty.csv", "")], /empty.csv: The table is empty/],
  [["train", "--data", plants, "--target", "colour"], /colour/],
  [["train", "--data", plants, "--task", "clustering"], /data\.task/],
  [["train", "--data", plants, "--sheet", "2"], /not an .xlsx/],
  [["train", "--data", plants, "--save", plants], /would overwrite/],
  [["train", xor, "--save", "absent/out.safetensors"], /no such file/],
  [["train", xor, "--weights", plants], /not a safetensors file/],
  [["train", xor, "--weights", write("other.safetensors", writeSafetensors([oneWeight]))], /0\.weight/],
])("refuses %j in one line", (args, message) => {
  const { status, stdout, stderr } = run(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^mlp-playground: .+\n$/);
  expect(stderr).toMatch(message);
});

test("--help and --version", () => {
  expect(run("train", "--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--target NAME") });
  expect(run("--version").stdout).toBe(`${version}\n`);
});

test("serves the site on loopback, and nothing outside it", async () => {
  const server = spawn(process.execPath, [command, "--port", "0"]);
  onTestFinished(() => server.kill());
  const firstWords = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
  expect(String(firstWords)).toContain("127.0.0.1");
  const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(firstWords);
  const page = await fetch(address);
  expect(page.headers.get("content-type")).toMatch(/text\/html/);
  expect(await page.text()).toContain("MLP Playground");
  expect((await fetch(`${address}..%2fpackage.json`)).status).toBe(404);
  expect(run("--port", port)).toMatchObject({ status: 2, stderr: expect.stringContaining("is in use") });
});

test("a saved experiment brings its table and its weights", async () => {
  const first = train("--data", plants, "--target", "kind", "--epochs", "2", "--save", "first.safetensors");
  const second = train(
    write("again.json", first.experiment),
    "--data",
    plants,
    "--weights",
    "first.safetensors",
    "--save",
    "second.safetensors",
  );
  const saved = {
    ...{ experiment: second.experiment, step: second.steps, checksum: second.checksum, view: {} },
    ...{ start: read("first.safetensors"), weights: read("second.safetensors") },
    table: packCells(plants, await readCells(read(plants))),
  };
  const file = write("plants.mlp", writeSaved(saved));
  expect(train(file)).toEqual({ ...second, link: expect.any(String) });
  expect(train(file, "--weights", file, "--epochs", "0").checksum).toBe(second.checksum);
});

describe("grade", () => {
  const goal = { metric: "accuracy", threshold: 0.8, steps: 100 };

  test("replays a file of links as train would, and prints CSV or JSON", () => {
    const experiment = { version: 1, data: { source: "iris" }, training: { epochs: 20 } };
    const challenge = encodeLink({ experiment, view: { goal } });
    const [fair, reseeded] = [experiment, { ...experiment, seed: 5 }].map((experiment) => encodeLink({ experiment }));
    const list = write("class.txt", Buffer.from(`\ufeffZoë\t${fair}\r\n=1+1\t${reseeded}\r\n`, "utf16le"));
    const { validation, checksum } = train(fair);
    const { marks } = JSON.parse(run("grade", challenge, list, "--json").stdout);
    expect(marks[0]).toMatchObject({ name: "Zoë", result: { score: validation.accuracy, checksum } });
    const { status, stdout } = run("grade", write("challenge.txt", challenge), list);
    expect([status, stdout.split("\r\n")[2]]).toEqual([0, `2,"'=1+1",flagged,,,,Changed what is measured: Seed.,,`]);
    expect(run("grade", fair, list)).toMatchObject({ status: 2, stdout: "" });
  });

  test("marks on the challenge's own table and no other", async () => {
    const cells = await readCells(read(plants));
    const { experiment, checksum } = train("--data", plants, "--target", "kind", "--epochs", "2");
    experiment.data.file = fileOf(plants, cells);
    const list = write("plant-links.txt", encodeLink({ experiment }));
    const challenge = encodeLink({ experiment, view: { goal } });
    const inside = encodeLink({ experiment, view: { goal }, table: packCells(plants, cells) });
    expect(run("grade", inside, list).stdout).toContain(checksum);
    expect(run("grade", challenge, list, "--data", write("renamed.csv", read(plants))).stdout).toContain(checksum);
    const other = write("other.csv", ["id,height,soil,mass,kind", ...plantRows.slice(1)].join("\n"));
    expect(run("grade", challenge, list, "--data", other)).toMatchObject({ status: 2, stdout: "" });
  });
});
