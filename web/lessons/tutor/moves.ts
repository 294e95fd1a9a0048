// Carries out a lesson's moves on a playground.
import { effect } from "@preact/signals";
import { NOT_DOWNLOADED } from "../../engine/threads/failure.ts";
import type { Experiment, Problem } from "../../engine/types.ts";
import { withEdit } from "../../state/editing/changes.ts";
import type { Playground } from "../../state/playground.ts";
import { editsFor, type Weights } from "../panels/panel.ts";

/** A copy with one value replaced. In a list, "*" replaces it in every item. */
function withValue(root: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(root))
    return root.map((it, at) => (key === "*" || key === `${at}` ? withValue(it, rest, value) : it));
  return { ...(root as object), [key]: withValue(Reflect.get(Object(root), key), rest, value) };
}

export function withChanges<Document>(document: Document, changes: Record<string, unknown> = {}): Document {
  const change = (it: unknown, [path, value]: [string, unknown]) => withValue(it, path.split(".", 6), value);
  return Object.entries(changes).reduce(change, document) as Document;
}

export function withWeights(experiment: Experiment, weights: Weights, step: number): Experiment {
  return editsFor(weights, step).reduce(withEdit, experiment);
}

/** Resolves once a test of some signals passes. */
export async function until(test: () => unknown): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => void (test() && resolve()));
  });
  stop();
}

export function atRest({ session, editor }: Playground): Promise<void> {
  const moving = () => editor.busy.value || session.playing.value || session.frame.value?.running;
  return until(() => session.failure.value || !moving());
}

/** Goes to a step and waits there. The frame on show may be older than the command, so the wait is for a newer one. */
export async function travel(playground: Playground, step: number | "end", visibly: boolean): Promise<void> {
  const { session } = playground;
  const target = step === "end" ? (session.run.peek()?.description.totalSteps ?? 0) : step;
  const before = session.frame.peek();
  const from = session.step.peek();
  if (target === from) return;
  session.go(visibly && target > from ? { step: from, play: true, until: target } : { step: target, play: false });
  await until(() => session.frame.value?.revision !== before?.revision || session.failure.value);
  await atRest(playground);
}

export const UNFETCHED: Problem = { path: "", message: NOT_DOWNLOADED };
