// What a student can set without changing the experiment. A move turns these, and a check reads them as "view.NAME".
import type { Signal } from "@preact/signals";
import { speeds } from "../../engine/trainer/pacing.ts";
import { inspections } from "../../state/looking/inspecting.ts";
import { lenses, phases } from "../../state/looking/walk.ts";
import type { Playground } from "../../state/playground.ts";
import { modes, type Selection } from "../../state/view.ts";
import { either, fields, flag, list, number, oneOf, type Rule, record, text, whole } from "../format/rules.ts";

/** `rest` is where it stands when a step opens. In a lesson, null means none. */
type Dial = {
  rule: Rule;
  rest: unknown;
  get(playground: Playground): unknown;
  set(playground: Playground, value: never): void;
};

function held<Value>(signalIn: (playground: Playground) => Signal<Value>, rule: Rule, rest?: Value): Dial {
  return {
    rule: rest === undefined ? either(oneOf([null]), rule) : rule,
    rest,
    get: (playground) => signalIn(playground).value,
    set(playground, value: Value) {
      signalIn(playground).value = (value ?? undefined) as Value;
    },
  };
}

const ofBeat = (key: "phase" | "stage", rule: Rule, rest: unknown): Dial => ({
  rule,
  rest,
  get: ({ walk }) => walk.beat.value[key],
  set: ({ walk }, value) => walk.go({ ...walk.beat.peek(), [key]: value }),
});

const ofTrace = (key: "row" | "batch" | "training" | "redraw", rule: Rule, rest: unknown): Dial => ({
  rule,
  rest,
  get: ({ walk }) => walk.request.value[key],
  set: ({ walk }, value) => walk.ask({ [key]: value }),
});

const selection = fields({ stage: whole(), unit: whole() }, { term: either(oneOf(["bias"]), whole()) });
const image = either(fields({ row: whole(), actual: whole() }), fields({ strokes: list(list(number(), 2, 400), 1) }));

/** They are set in this order. */
export const DIALS = {
  mode: { ...held(({ view }) => view.mode, oneOf(modes), "train"), set: (it, mode) => it.setMode(mode) },
  speed: { ...held(({ session }) => session.speed, oneOf(speeds), "watch"), set: (it, to) => it.session.setSpeed(to) },
  selection: held<Selection | undefined>(({ view }) => view.selection, selection),
  popover: held(({ view }) => view.popover, text(40)),
  brush: held(({ view }) => view.brush, number()),
  image: held(({ view }) => view.image, image),
  imageTab: held(({ view }) => view.imageTab, oneOf(["draw", "mistakes", "weights", "scores"]), "draw"),
  axes: held(({ view }) => view.axes, list(record, 1, 2)),
  pinned: held(({ view }) => view.pinned, list(whole(), 0, 2)),
  inspection: held(({ view }) => view.inspection, oneOf(inspections)),
  slopesStage: held(({ view }) => view.inspect.stage, whole(1, 64), 1),
  z: held(({ view }) => view.inspect.z, number(), 1),
  depth: held(({ view }) => view.inspect.depth, number(0, 64), 0),
  piece: held(({ view }) => view.inspect.piece, whole(), 0),
  zoomedOut: held(({ view }) => view.inspect.zoomedOut, flag, false),
  row: ofTrace("row", whole(-1), -1),
  batch: ofTrace("batch", flag, false),
  training: ofTrace("training", flag, true),
  redraw: ofTrace("redraw", whole(), 0),
  phase: ofBeat("phase", oneOf(phases), "input"),
  stage: ofBeat("stage", whole(0, 64), 0),
  lens: held(({ walk }) => walk.lens, oneOf(lenses), "neuron"),
  quiz: held(({ walk }) => walk.quiz, flag, false),
  nudge: held(({ walk }) => walk.nudge, number(1e-6, 1)),
} satisfies Record<string, Dial>;

export type Dials = Partial<Record<keyof typeof DIALS, unknown>>;

export const dialsOf = <Result>(read: (dial: Dial) => Result) =>
  Object.fromEntries(Object.entries(DIALS).map(([name, dial]) => [name, read(dial)]));

export function turn(playground: Playground, settings: Dials): void {
  for (const [name, dial] of Object.entries<Dial>(DIALS)) {
    if (name in settings) dial.set(playground, Reflect.get(settings, name) as never);
  }
}
