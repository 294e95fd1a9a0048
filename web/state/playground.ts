import { computed, effect, untracked } from "@preact/signals";
import type { Start } from "../engine/trainer/protocol.ts";
import { catalogue, type Experiment, type Option, type Problem, type Source } from "../engine/types.ts";
import { describeProblem } from "../formats/error.ts";
import { Treatment } from "./diagnosis/treatment.ts";
import {
  datasetOf,
  FIRST_EXPERIMENT,
  same,
  withDataset,
  withEdit,
  withoutEdits,
  withSetting,
  withWidths,
} from "./editing/changes.ts";
import { Editor } from "./editing/editor.ts";
import { needsTable } from "./files/tables.ts";
import { Links } from "./links.ts";
import { Walk } from "./looking/walk.ts";
import { type Host, Session } from "./session/session.ts";
import { type Action, type Mode, mayPass, retry, type Selection, View } from "./view.ts";

/** Someone who used a control knows it by its label, and not by its path in the document. */
function labelled({ path, message }: Problem): Problem {
  const [section = "", key = ""] = path.replace(/^network\.hidden\[\d+\]/, "layer").split(".");
  const options: Record<string, Record<string, Option>> = catalogue.options;
  return { path: options[section]?.[key]?.label ?? path, message };
}

/** Everything a panel can read, and what a user can do. */
export class Playground {
  readonly session: Session;
  readonly editor: Editor;
  readonly view = new View();
  readonly walk: Walk;
  readonly links = new Links(this);
  readonly treatment = new Treatment(this);
  /** The run on show as a fragment, with its step when it is at rest. */
  readonly link = computed(() => this.view.notice.value?.heldLink ?? this.links.write(this.view.presentation.value));

  /** "Keep going" raises the epochs for one run. It is no choice to carry over to other data. */
  private extension: { from: number; to: number } | undefined;
  /** Counts the datasets asked for, so that the latest wins. */
  private picks = 0;

  constructor(host: Host) {
    this.session = new Session(host);
    this.walk = new Walk(this.session, this.view);
    this.editor = new Editor(this.session, FIRST_EXPERIMENT, () => this.view.presentation.value.controls ?? {});
    effect(() => this.dropLostSelection());
    effect(() => this.playOnlyInTrain());
    effect(() => {
      this.session.stepBudget = this.view.presentation.value.goal?.steps;
    });
  }

  get experiment(): Experiment {
    return this.editor.experiment.value;
  }

  setMode(mode: Mode): void {
    const { view, session } = this;
    if (session.playing.peek()) session.pause();
    view.popover.value = view.hover.value = view.brush.value = undefined;
    if (view.notice.peek()?.passing) view.notice.value = undefined;
    view.mode.value = mode;
  }

  /** Opens Compare on several values of a setting, named as in compare/plan.ts. */
  trySeveral(setting: string): void {
    this.view.vary([{ setting }]);
    this.setMode("compare");
  }

  /** Changes a setting and replays from the same start. A run paused by the user stays paused. */
  change(update: (experiment: Experiment) => Experiment): Promise<boolean> {
    const { step } = this.editor.position;
    const current = withoutEdits(this.experiment, step);
    const next = update(current);
    if (same(next, current)) return Promise.resolve(true);
    return this.apply(next, this.freshStart());
  }

  /** `variant` picks among the forms of one source, such as a blank plane or a blank curve. */
  async pickDataset(source: Source, variant: Partial<Experiment["data"]> = {}): Promise<void> {
    const pick = ++this.picks;
    if (needsTable(source)) {
      // The open experiment stays in use during a download, and other data chosen meanwhile wins.
      const { file } = this.experiment.data;
      const loaded = await this.session.complete(datasetOf(source).defaults);
      if (pick !== this.picks || !same(file, this.experiment.data.file)) return;
      if (!loaded.ok && mayPass(loaded.problems))
        return this.refuseChange(loaded.problems, [retry(() => this.pickDataset(source, variant))]);
    }
    const { step } = this.editor.position;
    let current = withoutEdits(this.experiment, step);
    if (current.training.epochs === this.extension?.to) {
      current = withSetting(current, "training", "epochs", this.extension.from);
    }
    this.view.brush.value = source === "drawn" ? 0 : undefined;
    this.view.selection.value = this.view.notice.value = undefined;
    const start = this.freshStart();
    const varied = (experiment: Experiment) =>
      Object.entries(variant).reduce((it, [key, value]) => withSetting(it, "data", key, value), experiment);
    const problems = await this.editor.apply(varied(withDataset(current, source)), start);
    // What was kept may not suit the new data, whose own defaults always do.
    if (problems.length > 0) await this.apply(varied(datasetOf(source).defaults), start);
  }

  /** Under way, a new rate takes effect from this step on. Before or after, it holds for the whole run. */
  setRate(learningRate: number): void {
    const { step, play } = this.editor.position;
    if (step > 0 && this.session.status.peek() === "training") {
      void this.apply(withEdit(this.experiment, { step, learningRate }), { step, play });
    } else {
      void this.change((experiment) => withSetting(experiment, "training", "learningRate", learningRate));
    }
  }

  /** Sets a weight or bias by hand at the step on show, and pauses there to show the effect. */
  setParameter({ stage, unit, term }: Required<Selection>, value: number): void {
    const described = this.session.run.peek()?.description.stages[stage];
    if (!described) return;
    const step = this.session.step.peek();
    const target =
      term === "bias"
        ? { parameter: described.bias, index: unit }
        : { parameter: described.weight, index: unit * described.inputs + term };
    void this.apply(withEdit(this.experiment, { step, ...target, value }), { step, play: false });
  }

  clearEdits(): void {
    void this.apply({ ...this.experiment, edits: [] }, { step: 0, play: this.editor.position.play });
  }

  /** The main button: pauses, plays, goes on past the budget, or after a dead end starts over. */
  toggle(): void {
    if (!this.view.allows("play")) return;
    if (this.view.mode.peek() === "step") {
      this.walk.togglePlaying();
      return;
    }
    const { session } = this;
    const frame = session.frame.peek();
    if (session.run.peek()?.description.trainRows === 0) return;
    if (session.playing.peek() || frame?.seeking !== undefined) session.pause();
    else if (frame?.progress.status === "training") session.play();
    else if (this.canKeepGoing) this.keepGoing();
    else session.go({ step: 0, play: true });
  }

  /** Where the budget is locked, a finished run can only be played again. */
  get canKeepGoing(): boolean {
    const { status, frame } = this.session;
    return status.value === "finished" && this.view.allows(frame.peek()?.progress.stoppedEarly ? "patience" : "epochs");
  }

  /** One step of the run, or in Step one beat of the walk through it. */
  stepBy(steps: 1 | -1): void {
    if (this.view.mode.peek() === "step") this.walk.move(steps);
    else if (this.view.allows(steps > 0 ? "step" : "rewind")) this.session.stepBy(steps);
  }

  restart(): void {
    if (!this.view.allows("restart")) return;
    this.session.go({ step: 0, play: this.session.playing.peek() });
  }

  newRandomStart(): void {
    if (!this.view.allows("newStart")) return;
    void this.change((experiment) => ({ ...experiment, initSeed: experiment.initSeed + 1 }));
  }

  private freshStart(): Start {
    const { status, step, stepBudget } = this.session;
    const wouldPlay = this.editor.position.play || status.peek() !== "training" || step.peek() === stepBudget;
    return { step: 0, play: wouldPlay && this.view.mode.peek() === "train" };
  }

  /** Doubles the budget, or lifts the early stop that ended the run. */
  private keepGoing(): void {
    const { experiment, session } = this;
    const start = { step: session.step.peek(), play: true };
    if (session.frame.peek()?.progress.stoppedEarly) {
      void this.apply(withSetting(experiment, "training", "patience", 0), start);
      return;
    }
    const { epochs } = experiment.training;
    const from = epochs === this.extension?.to ? this.extension.from : epochs;
    const to = 2 * epochs || datasetOf(experiment.data.source).defaults.training.epochs;
    this.extension = { from, to };
    void this.apply(withSetting(experiment, "training", "epochs", to), start);
  }

  /** Opens a changed experiment at a chosen step, and explains a refusal. */
  async apply(experiment: Experiment, start: Start): Promise<boolean> {
    this.view.notice.value = undefined;
    const problems = await this.editor.apply(experiment, start);
    if (problems.length === 0) return true;
    const again = retry(() => this.apply(experiment, start));
    this.refuseChange(problems, mayPass(problems) ? [again] : await this.smallerNetwork(experiment, problems));
    return false;
  }

  private refuseChange(problems: Problem[], actions: Action[]): void {
    const details = problems.map(labelled).map(describeProblem);
    this.view.notice.value = { tone: "problem", text: "That change was not made.", details, actions };
  }

  /** For a network past the limits, the offer of one with its widths halved until it fits. */
  private async smallerNetwork(experiment: Experiment, problems: Problem[]): Promise<Action[]> {
    if (!problems.some(({ path }) => /^network(\.hidden(\[\d+\]\.width)?)?$/.test(path))) return [];
    let widths = experiment.network.hidden.slice(0, catalogue.limits.layers).map(({ width }) => width);
    while (widths.some((width) => width > 1)) {
      const smaller = withWidths(experiment, widths);
      if ((await this.session.preview(smaller))?.ok) {
        return [{ label: `Use hidden layers ${widths.join("→")}`, run: () => void this.change(() => smaller) }];
      }
      const cap = Math.ceil(Math.max(...widths) / 2);
      widths = widths.map((width) => Math.min(width, cap));
    }
    return [];
  }

  /** An undo, a dropped table or a change still on its way may ask to play in any mode. A replay is left to arrive. */
  private playOnlyInTrain(): void {
    const { session, view } = this;
    if (view.mode.value === "train" || !session.playing.value) return;
    untracked(() => session.go({ step: session.frame.value?.seeking ?? session.step.value, play: false }));
  }

  private dropLostSelection(): void {
    const stages = this.session.run.value?.description.stages ?? [];
    for (const pointer of [this.view.selection, this.view.hover]) {
      if (!pointer.value) continue;
      const { stage, unit, term } = pointer.value;
      const { width = 0, inputs = 0 } = stages[stage] ?? {};
      if (unit >= width || (typeof term === "number" && term >= inputs)) pointer.value = undefined;
    }
  }
}
