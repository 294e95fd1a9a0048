import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "../../web/app/exhibit/layout.ts";
import { readAttributes } from "../../web/formats/embed/attributes.ts";
import { controlIds, FEW_CONTROLS } from "../../web/formats/embed/controls.ts";
import { panelIds, panelsIn, readPresentation } from "../../web/formats/embed/presentation.ts";
import { SNIPPETS } from "../../web/formats/embed/snippets.ts";
import { decodeLink } from "../../web/formats/link/link.ts";

const manual = readFileSync("docs/embedding.md", "utf8");

test("the teacher's page has the snippets that the builder writes, and names every id", () => {
  const [address] = /https:\/\/example\.edu\/playground\/#[\w.-]+/.exec(manual);
  const { view, problems } = decodeLink(address);
  expect([...problems, ...readPresentation(view).problems]).toEqual([]);
  for (const { write } of Object.values(SNIPPETS)) {
    expect(manual).toContain(write({ address, title: view.prompt, width: 700, height: 500 }));
  }
  for (const id of [...controlIds, ...panelIds]) expect(manual).toMatch(new RegExp(`^\\|[^|]*\`${id}\``, "m"));
});

test("no title adds markup, a line or a template to a snippet", async () => {
  const embed = { address: "https://example.edu/#v1.a.b", title: "", width: 700, height: 500 };
  const skeleton = (text) => text.replace(/[^<>"{}`\n]/g, "");
  const awkward = fc.string({ unit: fc.constantFrom(..."<>\"'{}`\\\n\r&%a ") });
  await fc.assert(
    fc.property(awkward, (title) => {
      for (const { write } of Object.values(SNIPPETS)) {
        expect(skeleton(write({ ...embed, title }))).toBe(skeleton(write(embed)));
      }
    }),
    { seed: 1 },
  );
});

test("naming the editable controls hides the rest, unless a star says otherwise", () => {
  const controlsOf = (attributes) => readAttributes(attributes).overrides.view.controls;
  expect(controlsOf({})).toBeUndefined();
  expect(controlsOf({ editable: " play,width " })).toEqual({ ...FEW_CONTROLS, play: "editable", width: "editable" });
  expect(controlsOf({ editable: "play", locked: "*" })).toEqual({ "*": "locked", play: "editable" });
  expect(controlsOf({ hide: "noise" })).toEqual({ noise: "hidden" });
});

test("any panels make a valid grid, and all show at the height that it asks for", async () => {
  const modes = fc.constantFrom("train", "step", "compare");
  const sizes = fc.record({ width: fc.integer({ min: 280, max: 1600 }), height: fc.integer({ min: 160, max: 1200 }) });
  await fc.assert(
    fc.property(modes, fc.subarray([...panelIds]), sizes, (mode, panels, size) => {
      const chosen = panelsIn(mode, panels);
      const { template, height, shown } = layOut(mode, chosen, size);
      const rows = [...template.matchAll(/"(.*?)"/g)].map(([, row]) => row.split(" "));
      expect(new Set(rows.map(({ length }) => length)).size).toBe(1);
      // CSS drops the whole template if an area is not one rectangle.
      for (const area of new Set(rows.flat().filter((name) => name !== "."))) {
        const spans = rows.map((row) => row.map((name) => Number(name === area)).join(""));
        expect(spans.join("|")).toMatch(/^(0+\|)*(0*1+0*)(\|\2)*(\|0+)*$/);
      }
      expect(chosen).toEqual(expect.arrayContaining(shown));
      expect(layOut(mode, chosen, { ...size, height: height + 1 })).toMatchObject({ height, shown: chosen, turns: [] });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("the element's types stand alone, describe the engine's result, and catch a misuse", () => {
  const source = `
    import type { Result } from "../web/embed/types.ts";
    import type { Result as Actual } from "../web/engine/result.ts";
    export const described = (actual: Actual): Result => actual;
    const element = document.createElement("mlp-playground");
    element.experiment = { version: 1 };
    element.addEventListener("finish", ({ detail }) => detail.checksum.length);
    element.addEventListener("click", ({ clientX }) => clientX);
    element.speed = "quick";`;
  writeFileSync("build/use.ts", source);
  const options = "--ignoreConfig --strict --noEmit --allowImportingTsExtensions --skipLibCheck --module preserve";
  const { stdout } = spawnSync("node_modules/.bin/tsc", [...options.split(" "), "build/use.ts"], { encoding: "utf8" });
  const errors = stdout.match(/(?<=^build\/use\.ts.*error TS\d+: ).*/gm);
  expect(errors).toEqual([`Type '"quick"' is not assignable to type 'Speed'.`]);
  expect(readFileSync("web/embed/types.ts", "utf8")).not.toMatch(/^import /m);
});
