// Everything that a check, a claim or a caption can measure. A fact's path begins with one of these names.
import type { Inside } from "../../engine/inside.ts";
import type { Frame, Run } from "../../engine/trainer/protocol.ts";
import type { Activation } from "../../engine/types.ts";
import { type Goal, standingOf } from "../../formats/challenge/goal.ts";
import { comparisonOf } from "../../state/compare/comparison.ts";
import { begun, diverged, type Outcome } from "../../state/compare/summary.ts";
import { judgingOf } from "../../state/looking/judging.ts";
import type { Playground } from "../../state/playground.ts";
import { type Facts, valueAt } from "../format/condition.ts";
import { dialsOf } from "./dials.ts";

/** `panel` is what the step's own panel holds and has measured. */
export type Scene = { playground: Playground; run: Run; frame: Frame; panel: unknown; goal: Goal | undefined };

async function look<Name extends keyof Inside>(scene: Scene, name: Name, ...question: Parameters<Inside[Name]>) {
  const reply = await scene.playground.session.call("look", scene.run.id, name, question);
  return reply?.answer as ReturnType<Inside[Name]> | undefined;
}

export function range(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return { least: sorted[0], median: sorted[sorted.length >> 1], most: sorted.at(-1) };
}

function summarise(outcome: Outcome) {
  const trials = begun(outcome);
  const over = (split: "train" | "validation") => ({
    loss: range(trials.map(({ scores }) => scores[split].loss)),
    metric: range(trials.map(({ scores }) => scores[split].metric)),
  });
  return { train: over("train"), validation: over("validation"), diverged: trials.filter(diverged).length };
}

const SOURCES: Record<string, (scene: Scene) => unknown> = {
  step: ({ frame }) => frame.progress.step,
  status: ({ frame }) => frame.progress.status,
  train: ({ frame }) => frame.scores.train,
  validation: ({ frame }) => frame.scores.validation,
  parameters: ({ run }) => run.description.parameters,
  experiment: ({ run }) => run.experiment,
  description: ({ run }) => run.description,
  outputs: ({ run }) => run.description.stages.at(-1)?.width,
  diagnosis: ({ frame }) => frame.diagnoses[0] ?? { id: "none" },
  best({ frame: { history } }) {
    const loss = Math.min(...history.validation);
    return { loss, step: history.steps[history.validation.indexOf(loss)] };
  },
  /** In motion a large split is scored on a sample, which settles nothing. */
  goal({ goal, run: { description }, frame: { scores, progress } }) {
    if (!goal) return undefined;
    const standing = standingOf(goal, { description, scores, step: progress.step });
    const split = goal.split ?? "validation";
    return { ...standing, met: standing.met && scores[split].rows === description[`${split}Rows`] };
  },
  view: ({ playground }) => dialsOf((dial) => dial.get(playground)),
  panel: ({ panel }) => panel,
  layers: (scene) => look(scene, "layerStatistics"),
  /** The activation and its slope at the marker in Inspect's Slopes. */
  async marker(scene) {
    const { stage, z } = scene.playground.view.inspect;
    const activation = scene.run.description.stages[stage.value]?.activation as Activation | undefined;
    const curve = activation && (await look(scene, "activationCurve", activation, [z.value]));
    return curve && { value: curve.values[0], slope: curve.slopes[0] };
  },
  collapse: (scene) => look(scene, "collapse"),
  /** The values that a curve's fit takes in the last stretch on the right of Inspect's zoomed-out plot. */
  async beyond(scene) {
    const { stages, bounds, view } = scene.run.description;
    const span = bounds.right - bounds.left;
    const stretch = { ...bounds, left: bounds.right + span / 4, right: bounds.right + span };
    const pieces = view === "curve" ? await look(scene, "pieces", stages.length - 1, stretch, 64) : undefined;
    return pieces && range([...pieces.fit]);
  },
  trace: (scene) => look(scene, "trace", scene.playground.walk.request.value),
  /** The selected weight: its gradient, and the slope that nudging it measures. */
  weight(scene) {
    const { view, walk } = scene.playground;
    const { stage = 0, unit = 0, term } = view.selection.value ?? {};
    const layer = scene.run.description.stages[stage];
    if (!layer?.weight || term === undefined) return undefined;
    const [name, index] = term === "bias" ? [layer.bias, unit] : [layer.weight, unit * layer.inputs + term];
    return look(scene, "followParameter", walk.request.value, name, index, walk.nudge.value ?? 0.01);
  },
  /** One for each cell, once every run has ended. */
  compare({ playground }) {
    const { running, outcomes } = comparisonOf(playground);
    const ended = outcomes.value.every(({ trials }) => trials.every((trial) => trial?.checksum));
    return playground.view.mode.value === "compare" && !running.value && ended
      ? outcomes.value.map(summarise)
      : undefined;
  },
  baselines({ playground, run }) {
    const { baselines } = judgingOf(playground.session);
    baselines.want(run);
    return baselines.of(run);
  },
};

export const factNames = Object.keys(SOURCES);
export const sourceOf = (path: string) => path.split(".", 1)[0] ?? "";

export async function measure(paths: string[], scene: Scene): Promise<Facts> {
  const names = [...new Set(paths.map(sourceOf))];
  const sources = Object.fromEntries(await Promise.all(names.map(async (it) => [it, await SOURCES[it]?.(scene)])));
  return Object.fromEntries(paths.map((path) => [path, valueAt(sources, path)]));
}

/** Inside an effect, subscribes it to whatever these facts depend on besides the frame. */
export function watchSources(paths: string[], playground: Playground, run: Run): void {
  const names = paths.map(sourceOf);
  dialsOf((dial) => dial.get(playground));
  if (names.includes("compare")) void [comparisonOf(playground).outcomes.value, comparisonOf(playground).running.value];
  if (names.includes("baselines")) judgingOf(playground.session).baselines.of(run);
}
