// The lesson format, its text, the tutor and the panels. course.test.ts plays the lessons themselves.

import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { decodeLink } from "../../web/formats/link/link.ts";
import { holds, valueAt } from "../../web/lessons/format/condition.ts";
import { readLesson } from "../../web/lessons/format/format.ts";
import { parseMaths, spansOf } from "../../web/lessons/format/text.ts";
import { loadPanel } from "../../web/lessons/panels/index.ts";
import { withChanges } from "../../web/lessons/tutor/moves.ts";
import { Tutor } from "../../web/lessons/tutor/tutor.ts";
import { openFile } from "../../web/state/files/importing.ts";
import { open } from "./page-state.ts";
import { countWords } from "./words.ts";

vi.setConfig({ testTimeout: 60_000 });
const eventually = (test) => vi.waitUntil(test, { timeout: 30_000, interval: 5 });

const STEP = {
  id: "widen",
  title: "Widen",
  experiment: { version: 1, data: { source: "circle" } },
  panels: ["network"],
  controls: ["width"],
  try: "Add a neuron.",
  check: [{ of: "parameters", atLeast: 21 }],
  hint: "Press +.",
  showMe: [{ change: { "network.hidden.0.width": 5 } }],
  explain: "{{parameters}} parameters.",
};
const lessonWith = (change = {}) => ({ version: 1, title: "Mine", steps: [{ ...STEP, ...change }] });

describe("the format", () => {
  test.each([
    [{ onload: "alert(1)" }, "steps[0].onload"],
    [{ check: [] }, "steps[0].check"],
    [{ check: [{ of: "constructor.name", is: "Object" }] }, "steps[0].check[0].of"],
    [{ check: [{ of: "step" }] }, "steps[0].check[0]"],
    [{ explain: "{{secret}}" }, "steps[0].explain: {{secret}}"],
    [{ panel: "../tutor" }, "steps[0].panel"],
    [{ panel: "gate", start: { panel: { bias: "2" } } }, "steps[0].panel.bias"],
    [{ showMe: [{ view: { mode: "edit" } }] }, "steps[0].showMe[0].view.mode"],
    [{ predict: { question: "?", choices: ["a", "b"], answer: 2 } }, "steps[0].predict.answer"],
    [{ experiment: "toString" }, "steps[0].experiment"],
    [{ goal: { metric: "luck", threshold: 1 } }, "steps[0].goal"],
  ])("refuses %j and names the place", async (change, path) => {
    expect(await readLesson(lessonWith(change))).toEqual({ problems: [{ path, message: expect.any(String) }] });
  });

  test("refuses a later version as such, and a repeated id", async () => {
    expect((await readLesson({ version: 2, scenes: [] })).problems[0].message).toMatch(/newer version/);
    expect((await readLesson({ ...lessonWith(), steps: [STEP, STEP] })).problems[0].path).toBe("steps[1].id");
  });

  test("answers with a lesson or its problems, whatever a field holds", async () => {
    const keys = [...Object.keys(STEP), "start", "predict", "claims", "panel", "goal"];
    const property = fc.property(fc.constantFrom(...keys), fc.jsonValue(), async (key, value) => {
      const { lesson, problems } = await readLesson(lessonWith({ [key]: value }));
      expect(lesson === undefined).toBe(problems.length > 0);
    });
    await fc.assert(property, { seed: 7, numRuns: 400 });
  });

  test("paths neither read nor write what objects inherit", () => {
    expect(valueAt({ a: [1, 2] }, "a.length")).toBe(2);
    expect(valueAt({ a: {} }, "a.constructor")).toBeUndefined();
    withChanges({}, { "__proto__.polluted": 1, "constructor.prototype.polluted": 1 });
    expect({}.polluted).toBeUndefined();
  });

  test("nothing holds of a missing fact", () => {
    expect(holds({ of: "a", isNot: 1 }, {})).toBe(false);
    expect(holds({ of: "a", atMost: { of: "b" } }, { a: 0 })).toBe(false);
    expect(holds({ of: "a", atMost: { of: "b", times: 0.5 } }, { a: 1, b: 2 })).toBe(true);
  });

  test("a file opens as a lesson in the link, and other JSON is explained", async () => {
    const { playground } = await open();
    await openFile(playground, new File(["[1, 2]"], "rows.json"));
    expect(playground.view.notice.value.text).toBe("rows.json is not a lesson.");
    await openFile(playground, new File([`\ufeff${JSON.stringify(lessonWith(), null, 2)}`], "mine.JSON"));
    expect(decodeLink(playground.link.value).view.lesson).toEqual({ document: lessonWith() });
  });
});

describe("text", () => {
  test("prices and markup stay plain", () => {
    expect(spansOf("<b>From $5 to $10</b>")).toEqual([{ kind: "plain", text: "<b>From $5 to $10</b>" }]);
  });

  test("a formula is one word, and a sign is none", () => {
    expect(countWords("The **weighted sum** is $z = w x + b$, or 1 + {{step}}.")).toBe(8);
  });

  test("tells a sign from a subtraction, and ends on any input", async () => {
    expect(parseMaths("-a - b").map(({ kind }) => kind)).toEqual(["upright", "variable", "operator", "variable"]);
    const pieces = fc.array(fc.constantFrom("{", "}", "_", "^", "\\frac", "\\text", "x"), { maxLength: 40 });
    await fc.assert(
      fc.property(pieces, (it) => Array.isArray(parseMaths(it.join("")))),
      { seed: 7 },
    );
  });
});

describe("the tutor", () => {
  async function watching(change = {}) {
    const { playground } = await open();
    const tutor = new Tutor(playground);
    tutor.watch();
    const lesson = lessonWith(change);
    await tutor.open(lesson, lesson.steps[0]);
    return tutor;
  }

  test("passes on the network's state, however it was reached, and keeps the evidence", async () => {
    const tutor = await watching();
    await eventually(() => tutor.facts.value.parameters === 17);
    expect(tutor.passed.value).toBe(false);
    const widen = (width) => tutor.playground.change((it) => withChanges(it, { "network.hidden.0.width": width }));
    await widen(7);
    await eventually(() => tutor.passed.value);
    await widen(2);
    await eventually(() => tutor.facts.value.parameters === 9);
    expect(tutor.evidence.value.parameters).toBe(29);
  });

  test('"Show me" may use only the step\'s controls', async () => {
    const tutor = await watching({ controls: [] });
    await tutor.showMe();
    expect(tutor.problems.value).toEqual([{ path: "Width", message: "locked here" }]);
  });

  test("reports an experiment that the engine refuses, and checks nothing in its place", async () => {
    const tutor = await watching({
      experiment: { version: 1, data: { source: "moon" } },
      check: [{ of: "step", is: 0 }],
    });
    await new Promise((resume) => setTimeout(resume, 20));
    expect(tutor.problems.value[0].path).toBe("data.source");
    expect(tutor.passed.value).toBe(false);
  });
});

describe("panels", () => {
  async function measurer(id) {
    const [{ playground, session }, panel] = await Promise.all([open(), loadPanel(id)]);
    const measure = (state, draw = 1) =>
      panel.measure({ ...panel.initial, ...state }, { playground, run: session.run.value, draw });
    return Object.assign(measure, { session });
  }

  /** Works out the arithmetic that a student is shown. */
  const evaluate = (working) =>
    Function("max", "ln", `return ${working.replaceAll("×", "*").replaceAll("−", "-")}`)(Math.max, Math.log);

  test.each(["neuron", "trace", "cross-entropy"])(
    "the working of a %s exercise gives the engine's answers",
    async (kind) => {
      const measure = await measurer("exercise");
      const seen = new Set();
      for (let draw = 0; draw < 40; draw++) {
        const { sheet, done } = await measure({ kind }, draw);
        expect(done).toBe(false);
        seen.add(JSON.stringify(sheet.given));
        const byHand = sheet.questions.map(({ working }) => evaluate(working));
        const marked = async (answers) => (await measure({ kind, answers }, draw)).done;
        expect(await marked(byHand.map((it) => it.toFixed(2).replace(".", ",")))).toBe(true);
        expect(await marked(byHand.map((it, at) => `${it + (at === 0 ? 0.05 : 0)}`))).toBe(false);
      }
      expect(seen.size).toBeGreaterThan(30);
    },
  );

  test("the calculator counts as the engine does", async () => {
    const measure = await measurer("count");
    const property = fc.property(
      fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 2, maxLength: 6 }),
      async (widths) => {
        const { description } = await measure.session.preview({
          version: 1,
          data: { source: "linear", dimensions: widths[0], outputs: widths.at(-1), samples: 16 },
          network: { hidden: widths.slice(1, -1).map((width) => ({ width })) },
        });
        expect((await measure({ architecture: widths.join(" ") })).parameters).toBe(description.parameters);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 25 });
  });

  test("no threshold neuron gets XOR's four corners", async () => {
    const measure = await measurer("gate");
    let best = 0;
    for (const w1 of [-2, -1, 0, 1, 2])
      for (const w2 of [-2, -1, 0, 1, 2])
        for (const bias of [-1.5, -0.5, 0, 0.5, 1.5])
          best = Math.max(best, (await measure({ gate: "XOR", w1, w2, bias })).right);
    expect(best).toBe(3);
  });
});
