import { computed, signal } from "@preact/signals";
import type { Fix } from "../../engine/advice.ts";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Experiment } from "../../engine/types.ts";
import { withoutEdits } from "../editing/changes.ts";
import type { Playground } from "../playground.ts";
import { judgedAt, type Standing } from "./verdict.ts";

/** A fix under trial: the sick run as it stood, and the rerun that has the fix. */
export type Attempt = { before: Standing; rerun: Run };

/** The rate that did the harm is the one in force. Weights set by hand stay, or the fix would get the credit. */
export function asItRan(experiment: Experiment, step: number): Experiment {
  return { ...withoutEdits(experiment, step), edits: experiment.edits.filter((edit) => "parameter" in edit) };
}

/** What decides the tensors' names and shapes, by which an edit finds its weight. */
const tensorLayout = ({ network }: Experiment) =>
  network.hidden.map(({ width, dropout, activation }) => [width, dropout > 0, activation === "linear"]).join();

/** What is wrong with the run on show, and what has been tried against it. */
export class Treatment {
  /** The run whose notices were dismissed. */
  readonly silenced = signal<Run | undefined>(undefined);
  readonly diagnosis = computed(() => {
    const { run, frame } = this.playground.session;
    return run.value === this.silenced.value ? undefined : frame.value?.diagnoses[0];
  });
  /** It lasts until the rerun is changed, or goes past the step at which it is judged. */
  readonly attempt = computed(() => {
    const { run, step } = this.playground.session;
    const tried = this.tried.value;
    return tried && tried.rerun === run.value && step.value <= judgedAt(tried.before) ? tried : undefined;
  });

  private readonly tried = signal<Attempt | undefined>(undefined);
  private readonly playground: Playground;

  constructor(playground: Playground) {
    this.playground = playground;
  }

  /** Reruns from the same start with the fix, and stops where the two can be compared. */
  async try(fix: Fix): Promise<void> {
    const { session } = this.playground;
    const [run, frame] = [session.run.peek(), session.frame.peek()];
    if (!run || !frame) return;
    const before = { description: run.description, progress: frame.progress, scores: frame.scores };
    const sick = asItRan(run.experiment, frame.progress.step);
    const fixed = fix.apply(sick);
    const edits = tensorLayout(fixed) === tensorLayout(sick) ? fixed.edits : [];
    this.playground.setMode("train");
    const opened = await this.playground.apply({ ...fixed, edits }, { step: 0, play: true, until: judgedAt(before) });
    const rerun = session.run.peek();
    if (!opened || !rerun) return;
    this.tried.value = { before, rerun };
    // However short the sick run was, it is the one to beat.
    this.playground.editor.ghost.value = frame.history;
  }
}
