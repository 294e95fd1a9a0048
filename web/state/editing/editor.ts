import { batch, computed, signal } from "@preact/signals";
import type { Run, Start } from "../../engine/trainer/protocol.ts";
import type { Experiment, History, Layer, Problem } from "../../engine/types.ts";
import {
  CONTROLS,
  type Controls,
  controlFor,
  forbiddenChanges,
  keepingLayerLocks,
  keepingLocked,
} from "../../formats/embed/controls.ts";
import type { Session } from "../session/session.ts";
import { same } from "./changes.ts";

/** An experiment and how far it had got. */
type Moment = { experiment: Experiment; start: Start };
type Stacks = { past: Moment[]; future: Moment[] };
type Change = Moment & { stacks: Stacks; settle(problems: Problem[]): void };

const MOST_UNDOS = 200;

/** A run this short was only passed through on the way to another, and does not replace a longer ghost. */
const GLIMPSE_STEPS = 30;

/** What a run's loss measures. Curves that measure different things cannot share an axis. */
function measureOf({ experiment: { data }, description: { loss, targets } }: Run) {
  return [loss, targets, data.source, data.file?.digest ?? ""];
}

/** The experiment being edited, with undo. Controls show a change at once; a refused one is taken back. */
export class Editor {
  readonly experiment;
  /** The loss curve of the run before this one. */
  readonly ghost = signal<History | undefined>(undefined);
  /** Whether a drag is under way. All its changes make one undo entry. */
  readonly dragging = signal(false);
  /** Whether the engine has yet to answer a change. */
  readonly busy = signal(false);
  private readonly stacks = signal<Stacks>({ past: [], future: [] });
  readonly canUndo = computed(() => this.stacks.value.past.length > 0);
  readonly canRedo = computed(() => this.stacks.value.future.length > 0);

  private accepted: Stacks = this.stacks.value;
  /** The changes that the engine has not answered, the latest last. */
  private readonly waiting: Change[] = [];
  /** What the first change of the drag under way made of the stacks. */
  private dragStacks: Stacks | undefined;
  /** The hidden layer that was removed last. A layer added in its place takes its locked settings. */
  lastLayer: Layer | undefined;
  private readonly session: Session;
  private readonly controls: () => Controls;

  constructor(session: Session, initial: Experiment, controls: () => Controls = () => ({})) {
    this.session = session;
    this.controls = controls;
    this.experiment = signal(initial);
  }

  /** Where the run is, or is about to be. */
  get position(): Start {
    const { restingStep, step, playing } = this.session;
    return this.waiting.at(-1)?.start ?? { step: restingStep.peek() ?? step.peek(), play: playing.peek() };
  }

  /** Opens a changed experiment. Answers with the reasons if it changes what is locked, or the engine refuses it. */
  apply(changed: Experiment, start: Start): Promise<Problem[]> {
    const before = this.experiment.peek();
    const last = before.network.hidden.at(-1);
    this.lastLayer = last ?? this.lastLayer;
    const regrown = !last && this.lastLayer ? keepingLayerLocks(this.controls(), this.lastLayer, changed) : changed;
    const experiment = keepingLocked(this.controls(), before, regrown);
    const locked = this.lockedIn(experiment);
    return locked.length > 0 ? Promise.resolve(locked) : this.load(experiment, start);
  }

  /** What a change to this experiment would touch that is not the user's to change. */
  lockedIn(experiment: Experiment): Problem[] {
    return forbiddenChanges(this.controls(), this.experiment.peek(), experiment).map((path) => {
      const id = controlFor(path);
      return { path: id === "*" ? path : CONTROLS[id].label, message: "locked here" };
    });
  }

  /** Opens an experiment whatever is locked, as a link does. */
  load(experiment: Experiment, start: Start): Promise<Problem[]> {
    const stacks = this.stacks.peek();
    if (!this.session.run.peek() || same(experiment, this.experiment.peek()))
      return this.open({ experiment, start }, stacks);
    const recorded = this.dragStacks ?? { past: [...stacks.past, this.now()].slice(-MOST_UNDOS), future: [] };
    if (this.dragging.peek()) this.dragStacks = recorded;
    return this.open({ experiment, start }, recorded);
  }

  /** Undo must not lead out of a locked experiment to what was open before it. */
  forget(): void {
    this.stacks.value = this.accepted = { past: [], future: [] };
    this.lastLayer = undefined;
  }

  beginDrag(): void {
    this.dragging.value = true;
  }

  endDrag(): void {
    this.dragStacks = undefined;
    this.dragging.value = false;
  }

  undo(): void {
    void this.travel("past", "future");
  }

  redo(): void {
    void this.travel("future", "past");
  }

  /**
   * A moment that cannot be opened is passed over, or it would bar the way to all those behind it. It may be a change that
   * was overtaken before the engine could refuse it, or one whose table has since been forgotten.
   */
  private async travel(to: keyof Stacks, from: keyof Stacks): Promise<void> {
    const stacks = this.stacks.peek();
    const moment = stacks[to].at(-1);
    if (!moment) return;
    this.dragStacks = undefined;
    const moved = { ...stacks, [to]: stacks[to].slice(0, -1), [from]: [...stacks[from], this.now()] };
    const problems = await this.open(moment, moved);
    // A problem with no path, such as a failed download, may pass.
    if (!problems.some(({ path }) => path) || this.busy.peek()) return;
    const { accepted } = this;
    this.stacks.value = this.accepted = { ...accepted, [to]: accepted[to].filter((it) => it !== moment) };
    await this.travel(to, from);
  }

  private now(): Moment {
    return { experiment: this.experiment.peek(), start: this.position };
  }

  private open(moment: Moment, stacks: Stacks): Promise<Problem[]> {
    return new Promise((settle) => {
      this.waiting.push({ ...moment, stacks, settle });
      batch(() => {
        this.experiment.value = moment.experiment;
        this.stacks.value = stacks;
      });
      if (!this.busy.peek()) void this.drain();
    });
  }

  /** Each change builds on those before it, so the engine gets only the latest, and an earlier one if it refuses that. */
  private async drain(): Promise<void> {
    const { session, waiting } = this;
    this.busy.value = true;
    for (let change = waiting.at(-1); change; change = waiting.at(-1)) {
      const index = waiting.length - 1;
      const before = { run: session.run.peek(), history: session.frame.peek()?.history };
      const problems = await session.open(change.experiment, change.start);
      if (problems.length === 0) {
        this.accepted = change.stacks;
        if (before.run && before.history) this.leaveGhost(before.history, before.run, change.start);
      }
      const answered = problems.length === 0 ? waiting.splice(0, index + 1) : waiting.splice(index, 1);
      for (const { settle } of answered) settle(problems);
    }
    batch(() => {
      this.experiment.value = session.run.peek()?.experiment ?? this.experiment.peek();
      this.stacks.value = this.accepted;
      this.busy.value = false;
    });
  }

  private leaveGhost(history: History, before: Run, start: Start): void {
    const reached = history.steps.at(-1) ?? 0;
    const ghostReached = this.ghost.peek()?.steps.at(-1) ?? 1;
    const now = this.session.run.peek();
    if (!now || !same(measureOf(before), measureOf(now))) {
      this.ghost.value = undefined;
    } else if (reached > start.step && reached >= Math.min(GLIMPSE_STEPS, ghostReached)) {
      this.ghost.value = history;
    }
  }
}
