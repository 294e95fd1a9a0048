// A lesson panel shows what the stage cannot. Its state is plain data, which a lesson sets and checks.
import type { ComponentType } from "preact";
import type { Inside, Trace } from "../../engine/inside.ts";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Sketches } from "../../engine/trainer/sketch.ts";
import type { Draft, Table } from "../../engine/types.ts";
import type { Playground } from "../../state/playground.ts";
import type { Rule } from "../format/rules.ts";

/** `draw` seeds an exercise's numbers. It changes when the student asks for fresh ones. */
export type Bench = { playground: Playground; run: Run; draw: number };

export type PanelProps<State, Measured> = {
  state: State;
  /** It may be a moment behind `state`. */
  measured: Measured;
  set(change: Partial<State>): void;
  /** Starts again with fresh numbers. */
  redraw(): void;
};

export type LessonPanel<State = Record<string, unknown>, Measured = object> = {
  label: string;
  initial: State;
  /** What a lesson may put in each field of the state. */
  rules: Record<keyof State, Rule>;
  /** Asks the engine. A lesson reads the state and these answers as "panel.NAME". It runs again as the run moves. */
  measure(state: State, bench: Bench): Promise<Measured | undefined>;
  /** What to show meanwhile, where the first measuring takes long. */
  unmeasured?: Measured;
  View: ComponentType<PanelProps<State, Measured>>;
};

export const definePanel = <State, Measured>(panel: LessonPanel<State, Measured>) => panel as unknown as LessonPanel;

/** Tensors by name, row by row. */
export type Weights = Record<string, number[]>;

export const editsFor = (weights: Weights, step = 0) =>
  Object.entries(weights).flatMap(([parameter, values]) =>
    values.map((value, index) => ({ step, parameter, index, value })),
  );

type Question = { [Name in keyof Sketches]: [Name, ...Parameters<Sketches[Name]>] }[keyof Sketches];
type Answers<Asked extends Question[]> = { [Index in keyof Asked]: ReturnType<Sketches[Asked[Index][0]]> };

/** Asks about a network written down on the spot, on generated data or on `table`. The run is left alone. */
export async function sketch<Asked extends Question[]>(
  { playground }: Bench,
  { weights = {}, steps = 0, table, ...draft }: Draft & { weights?: Weights; steps?: number; table?: Table },
  ...asked: Asked
): Promise<Answers<Asked> | undefined> {
  const document = { version: 1, edits: editsFor(weights), ...draft };
  return (await playground.session.call("sketch", document, asked, steps, table)) as Answers<Asked> | undefined;
}

/** Follows one example through the run as it stands. */
export async function traceIn({ playground, run }: Bench, request: Parameters<Inside["trace"]>[0]) {
  const reply = await playground.session.call("look", run.id, "trace", [request]);
  return reply && { trace: reply.answer as Trace, step: reply.step };
}

/** A student's answers to `count` questions, with one of them changed. */
export const withAnswer = (answers: string[], count: number, at: number, answer: string) =>
  Array.from({ length: count }, (_, index) => (index === at ? answer : (answers[index] ?? "")));
