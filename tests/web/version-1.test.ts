// What users stored with the first release opens to the same rows, split and weights. A failure here is a broken
// promise: mend the code, never the fixtures.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { isBuiltin } from "../../web/formats/datasets/builtin.ts";
import { loadBuiltin } from "../../web/formats/datasets/load.ts";
import { readPresentation } from "../../web/formats/embed/presentation.ts";
import { decodeLink } from "../../web/formats/link/link.ts";
import { readSafetensors } from "../../web/formats/saved/safetensors.ts";
import { readSaved } from "../../web/formats/saved/saved.ts";
import { readCells, typeColumns } from "../../web/formats/table/index.ts";
import { fileOf, unpackCells } from "../../web/formats/table/packed.ts";
import { COURSE } from "../../web/lessons/course/index.ts";
import { readLesson } from "../../web/lessons/format/format.ts";
import { fingerprint } from "../fixtures/fingerprint.ts";
import { bytesOf, jsonOf, pathOf } from "../fixtures/index.ts";

const { links, runs, saved, course } = jsonOf("expected.json");

/** An engine with the document's table: a built-in one, the packed one, or the file that it names. */
async function engineFor({ data }, packed) {
  const engine = await loadEngine();
  onTestFinished(() => engine.dispose());
  const { source, target = [], inputs = [], missing, types, file } = data;
  const typing = { keep: [...target, ...inputs], missing, types };
  const read = (name) => readFile(`build/public/data/${name}`);
  if (isBuiltin(source)) engine.setTable(source, await loadBuiltin(source, read, typing));
  if (source === "table") {
    const cells = packed ? unpackCells(packed).cells : await readCells(bytesOf(file.name));
    expect(fileOf(file.name, cells).digest).toBe(file.digest);
    engine.setTable(source, typeColumns(cells, typing).table);
  }
  return engine;
}

test.each(Object.entries({ ...links, ...runs }))("link: %s", async (_, { link, step, view, run }) => {
  const decoded = decodeLink(link);
  expect(decoded).toMatchObject({ problems: [], ...(step && { step }), ...(view && { view }) });
  expect(readPresentation(decoded.view ?? {}).problems).toEqual([]);
  const engine = await engineFor(decoded.document, decoded.table);
  expect(fingerprint(engine, decoded.document, step ?? 1)).toEqual(run);
});

test.each(Object.entries(saved))("saved experiment: %s", async (name, { step, run }) => {
  const { experiment, table, start, weights, ...rest } = readSaved(bytesOf(name));
  expect(rest).toMatchObject({ step, checksum: run.atStep });
  const engine = await engineFor(experiment, table);
  expect(fingerprint(engine, experiment, step, start && readSafetensors(start))).toEqual(run);
  expect(fingerprint(engine, experiment, 0, readSafetensors(weights)).start).toBe(run.atStep);
});

test("the command trains them to the same end", () => {
  const checksum = (...args) =>
    JSON.parse(execFileSync(process.execPath, ["build/cli/main.js", "train", ...args, "--json"], { stdio: "pipe" }))
      .checksum;
  const { link, run } = links["table by digest"];
  expect(checksum(link, "--data", pathOf("plants.csv"))).toBe(run.end);
  expect(checksum(pathOf("from-weights.mlp"))).toBe(saved["from-weights.mlp"].run.end);
  expect(checksum(links.edits.link, "--weights", pathOf("moons.safetensors"), "--epochs", "0")).toBe(
    links.edits.run.atStep,
  );
});

test("a lesson is read whole, from its file and from its link", async () => {
  const lesson = jsonOf("lesson.json");
  expect(await readLesson(lesson)).toEqual({ lesson, problems: [] });
  expect(decodeLink(links["own lesson"].link).view.lesson).toEqual({ document: lesson, step: "small" });
});

test.each(Object.entries(course))("the lesson %s keeps the steps that links name", async (id, steps) => {
  const lesson = await COURSE.find((it) => it.id === id).load();
  expect(lesson.steps.map(({ id }) => id)).toEqual(expect.arrayContaining(steps.split(" ")));
});
