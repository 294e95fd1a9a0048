// Plays every step of every lesson on the real engine. `-t "lesson 3"` runs one lesson; FACTS=1 prints what it measures.

import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { Shelf } from "../../web/formats/table/shelf.ts";
import { COURSE } from "../../web/lessons/course/index.ts";
import { holds, pathsIn } from "../../web/lessons/format/condition.ts";
import { factsOf, partsOf, readLesson } from "../../web/lessons/format/format.ts";
import { atRest } from "../../web/lessons/tutor/moves.ts";
import { Tutor } from "../../web/lessons/tutor/tutor.ts";
import { comparisonOf } from "../../web/state/compare/comparison.ts";
import { open } from "./page-state.ts";
import { SYLLABUS } from "./syllabus.ts";
import { countWords } from "./words.ts";

vi.mock("../../web/state/files/shelf.ts", () => ({
  connectShelf: () => new Shelf(() => (file) => readFile(`build/public/data/${file}`)),
}));

const PATIENCE = { timeout: 120_000, interval: 20 };

async function tutorFor() {
  const { playground, session } = await open();
  const setSpeed = session.setSpeed.bind(session);
  session.setSpeed = () => setSpeed("instant");
  return new Tutor(playground);
}

/** The facts once everything has come to rest. In the page, Compare's panel does the following. */
async function settledFacts(tutor, paths) {
  const { playground } = tutor;
  await atRest(playground);
  if (playground.view.mode.value === "compare" && paths.some((path) => path.startsWith("compare"))) {
    const comparison = comparisonOf(playground);
    const stop = comparison.follow();
    await vi.waitUntil(async () => (await tutor.measure(["compare"])).facts.compare, PATIENCE);
    stop();
  }
  if (paths.some((path) => path.startsWith("baselines"))) {
    await vi.waitUntil(async () => "forest" in (await tutor.measure(["baselines"])).facts.baselines, PATIENCE);
  }
  expect(tutor.problems.value).toEqual([]);
  const { facts } = await tutor.measure(paths);
  if (process.env.FACTS) process.stdout.write(`${tutor.step.value.id} ${JSON.stringify(facts)}\n`);
  return facts;
}

const failing = (conditions, facts) =>
  conditions.filter((it) => !holds(it, facts)).map((it) => ({ ...it, measured: facts[it.of] }));

const course = await Promise.all(COURSE.map(async ({ number, load }) => ({ number, ...(await load()) })));

test("every idea of the syllabus has a step, and no step names another", () => {
  const covered = course.flatMap(({ steps }) => steps.flatMap(({ covers = [] }) => covers));
  expect(new Set(covered)).toEqual(new Set(Object.keys(SYLLABUS)));
});

test("the manual lists the lessons as they are", async () => {
  const rows = course.map(({ number, title, summary, steps }) => {
    const parts = steps.flatMap(({ part }) => part ?? []).join(", ");
    return `| ${number} | ${title} | ${summary} | ${steps.length} | ${parts && `${parts} `}|`;
  });
  expect((await readFile("docs/lessons.md", "utf8")).match(/^\| \d.*/gm)).toEqual(rows);
});

const documented = JSON.parse(/```json\n(.*?)```/s.exec(await readFile("docs/lessons.md", "utf8"))[1]);

for (const { number, load } of [...COURSE, { number: "in the manual", load: () => documented }]) {
  const lesson = await load();

  describe(`lesson ${number}:`, () => {
    test("is valid, has at most ten steps to a sitting, and ends in a challenge", PATIENCE, async () => {
      expect((await readLesson(lesson)).problems).toEqual([]);
      expect(Math.max(...partsOf(lesson).map(({ steps }) => steps.length))).toBeLessThanOrEqual(10);
      expect(lesson.steps.at(-1).challenge).toBe(true);
    });

    for (const step of lesson.steps) {
      test(`${step.id} is short, and asks before it tells`, () => {
        expect(countWords(`${step.predict?.question ?? ""} ${step.try} ${step.explain}`)).toBeLessThanOrEqual(50);
        expect(countWords(step.hint)).toBeLessThanOrEqual(35);
        expect((step.controls ?? []).length).toBeLessThanOrEqual(3);
        expect(step.predict ?? step.challenge ?? step.panel, "a prediction, unless a panel asks for one").toBeTruthy();
        if (step.panel !== "exercise") expect(step.try, "one action").not.toMatch(/\bthen\b/i);
        if (step.showMe.some((move) => "play" in move)) expect(step.controls).toContain("play");
      });

      test(`${step.id} fails before "Show me", passes after, and its claims hold`, PATIENCE, async () => {
        const tutor = await tutorFor();
        await tutor.open(lesson, step);
        expect(failing(step.check, await settledFacts(tutor, pathsIn(step.check)))).not.toEqual([]);

        await tutor.showMe();
        const claims = step.claims ?? [];
        const expected = [...step.check, ...claims.flatMap(({ given, that }) => (given ? [] : that))];
        const facts = await settledFacts(tutor, [...factsOf(step), ...pathsIn(expected)]);
        expect.soft(failing(expected, facts)).toEqual([]);
        expect.soft(factsOf(step).filter((path) => facts[path] === undefined)).toEqual([]);

        for (const { given, that } of claims.filter((claim) => claim.given)) {
          await tutor.open(lesson, step);
          for (const move of given) await tutor.make(move, false);
          expect.soft(failing(that, await settledFacts(tutor, pathsIn(that)))).toEqual([]);
        }
      });
    }
  });
}

test("a step that is opened while another is being set ends up set", PATIENCE, async () => {
  const lesson = course.find(({ number }) => number === 2);
  const [first, , third] = lesson.steps;
  const tutor = await tutorFor();
  for (let turns = 0; turns < 20; turns++) {
    void tutor.open(lesson, first);
    for (let turn = 0; turn < turns; turn++) await setImmediate();
    await tutor.open(lesson, third);
    expect(tutor.step.value).toBe(third);
    expect(await settledFacts(tutor, ["status", "view.lens"])).toEqual({ status: "finished", "view.lens": "matrix" });
  }
});
