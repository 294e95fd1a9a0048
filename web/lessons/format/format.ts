// The lesson format, which docs/lessons.md describes. A lesson is data: nothing in it is ever run.

import type { Draft, Problem } from "../../engine/types.ts";
import { type Goal, readGoal } from "../../formats/challenge/goal.ts";
import { type ControlId, controlIds } from "../../formats/embed/controls.ts";
import { type PanelId, panelIds } from "../../formats/embed/presentation.ts";
import { isRecord } from "../../formats/json.ts";
import { lessonPanelIds, loadPanel } from "../panels/index.ts";
import type { Weights } from "../panels/panel.ts";
import { type Dials, dialsOf } from "../tutor/dials.ts";
import { factNames, sourceOf } from "../tutor/facts.ts";
import { type Condition, pathsIn } from "./condition.ts";
import { all, either, fields, flag, keyed, list, number, oneOf, record, rule, text, whole } from "./rules.ts";
import { factsIn } from "./text.ts";

/** Something a student could do. Its parts happen in this order. */
export type Move = {
  /** New values by path in the experiment, where "*" means every layer. The run starts again. */
  change?: Record<string, unknown>;
  /** Jumps to a step of the run. */
  to?: number | "end";
  /** Sets weights by hand, at the step on show. */
  weights?: Weights;
  view?: Dials;
  panel?: Record<string, unknown>;
  /** Trains in plain sight, up to a step. */
  play?: number | "end";
};

/** A statement in the text, as conditions. They hold after "Show me", or after `given` from the step's start. */
export type Claim = { given?: Move[]; that: Condition[] };

export type Step = {
  id: string;
  title: string;
  /** Names the part of the lesson that begins here. */
  part?: string;
  /** Ideas of the course, such as "2.3". Only its test reads them. */
  covers?: string[];
  challenge?: boolean;
  /** A score to reach within a budget. It shows as a meter, and the fact "goal.met" checks it. */
  goal?: Goal;
  /** An experiment document, or the name of one in the lesson's `experiments`. */
  experiment: Draft | string;
  /** The stage's panels that show, and the controls that work. */
  panels: PanelId[];
  controls?: ControlId[];
  /** Whether the stage says what is wrong with a run. It would often give the answer away. */
  diagnose?: boolean;
  /** A lesson panel to show beside them. */
  panel?: string;
  start?: Move;
  predict?: { question: string; choices: string[]; answer: number };
  try: string;
  check: Condition[];
  hint: string;
  showMe: Move[];
  explain: string;
  claims?: Claim[];
};

export type Lesson = {
  version: 1;
  title: string;
  summary?: string;
  experiments?: Record<string, Draft>;
  steps: Step[];
};

const isFact = (path: unknown) => typeof path === "string" && factNames.includes(sourceOf(path));
const fact = rule(isFact, `a path that begins with one of ${factNames.join(", ")}`);
const prose = all(text(), (value, path) => factsIn(value as string).flatMap((it) => fact(it, `${path}: {{${it}}}`)));
const scalar = either(flag, number(), text(100));
const bound = either(fields({ of: fact }, { times: number() }), number());
const condition = all(
  fields({ of: fact }, { is: scalar, isNot: scalar, atLeast: bound, atMost: bound }),
  rule((it) => Object.keys(it as object).length > 1, "given one of is, isNot, atLeast, atMost"),
);
const moment = either(oneOf(["end"]), whole());
const dials = dialsOf((dial) => dial.rule);
const move = fields(
  {},
  {
    change: record,
    to: moment,
    weights: keyed(list(number(), 1, 1000)),
    view: fields({}, dials),
    panel: record,
    play: moment,
  },
);
const prediction = all(fields({ question: prose, choices: list(text(80), 2, 4), answer: whole(0, 3) }), (it, path) => {
  const { choices, answer } = it as Required<Step>["predict"];
  return whole(0, choices.length - 1)(answer, `${path}.answer`);
});

const step = fields(
  {
    id: rule((it) => typeof it === "string" && /^[a-z0-9-]{1,40}$/.test(it), "small letters, digits and hyphens"),
    title: text(80),
    experiment: either(text(40), record),
    panels: list(oneOf(panelIds), 0, panelIds.length),
    try: prose,
    check: list(condition, 1, 10),
    hint: prose,
    showMe: list(move, 1, 40),
    explain: prose,
  },
  {
    part: text(30),
    covers: list(text(10)),
    challenge: flag,
    diagnose: flag,
    goal: rule((it) => readGoal(it) !== undefined, "a metric and a threshold, with any split, parameters and steps"),
    controls: list(oneOf(controlIds)),
    panel: oneOf(lessonPanelIds),
    start: move,
    predict: prediction,
    claims: list(fields({ that: list(condition, 1) }, { given: list(move) })),
  },
);

const lesson = fields(
  { version: oneOf([1]), title: text(80), steps: list(step, 1) },
  { summary: text(200), experiments: keyed(record) },
);

export function experimentOf({ experiments = {} }: Lesson, { experiment }: Step): Draft | undefined {
  if (typeof experiment !== "string") return experiment;
  return Object.hasOwn(experiments, experiment) ? experiments[experiment] : undefined;
}

/** Some steps in a row, to be done at one sitting. A lesson that names no part is one. */
export type Part = { name: string | undefined; steps: Step[] };

export function partsOf({ steps }: Lesson): Part[] {
  const starts = [...steps.keys()].filter((index) => index === 0 || steps[index]?.part);
  return starts.map((start, index) => ({ name: steps[start]?.part, steps: steps.slice(start, starts[index + 1]) }));
}

/** The facts that a step's check and its words need. */
export function factsOf(step: Step): string[] {
  const words = [step.predict?.question ?? "", step.try, step.hint, step.explain];
  return [...pathsIn(step.check), ...words.flatMap(factsIn)];
}

/** What a step must agree with outside itself: its neighbours, the lesson's experiments and its panel. */
async function crossCheck(lesson: Lesson, step: Step, index: number): Promise<Problem[]> {
  const path = `steps[${index}]`;
  const problems: Problem[] = [];
  const complain = (key: string, message: string) => problems.push({ path: `${path}.${key}`, message });
  if (lesson.steps.findIndex(({ id }) => id === step.id) < index) complain("id", "is used twice");
  if (!experimentOf(lesson, step)) complain("experiment", "is not named in experiments");
  if (!step.panel && step.panels.length === 0) complain("panels", "must list a panel");
  const state = fields({}, (await loadPanel(step.panel))?.rules);
  const moves = [step.start, ...step.showMe, ...(step.claims ?? []).flatMap(({ given = [] }) => given)];
  return [...problems, ...moves.flatMap((it) => state(it?.panel ?? {}, `${path}.panel`))];
}

/** A lesson, or everything that is wrong with it. The engine validates each experiment as its step opens. */
export async function readLesson(document: unknown): Promise<{ lesson?: Lesson; problems: Problem[] }> {
  if (isRecord(document) && Number(document.version) > 1) {
    return { problems: [{ path: "version", message: "needs a newer version of MLP Playground" }] };
  }
  const malformed = lesson(document, "");
  if (malformed.length > 0) return { problems: malformed };
  const read = document as Lesson;
  const problems = (await Promise.all(read.steps.map((step, index) => crossCheck(read, step, index)))).flat();
  return problems.length > 0 ? { problems } : { lesson: read, problems };
}
