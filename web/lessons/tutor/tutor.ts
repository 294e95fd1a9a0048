// One step of a lesson at a time, on a playground of its own: sets the scene, watches the check, and shows how.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Draft, Experiment, Problem } from "../../engine/types.ts";
import { FEW_CONTROLS } from "../../formats/embed/controls.ts";
import type { Playground } from "../../state/playground.ts";
import { type Facts, holds } from "../format/condition.ts";
import { experimentOf, factsOf, type Lesson, type Move, type Step } from "../format/format.ts";
import { loadPanel } from "../panels/index.ts";
import type { LessonPanel } from "../panels/panel.ts";
import { dialsOf, turn } from "./dials.ts";
import { measure, watchSources } from "./facts.ts";
import { atRest, travel, UNFETCHED, withChanges, withWeights } from "./moves.ts";

/** While the run moves, a check waits this many times as long as it took. */
const REST_FACTOR = 6;

const sleep = (milliseconds: number) => new Promise((resume) => setTimeout(resume, milliseconds));

export class Tutor {
  /** The step whose scene is set. Undefined while the next is being set. */
  readonly step = signal<Step | undefined>(undefined);
  readonly panel = signal<LessonPanel | undefined>(undefined);
  readonly panelState = signal<Record<string, unknown>>({});
  readonly measured = signal<object | undefined>(undefined);
  readonly draw = signal(1);
  readonly facts = signal<Facts>({});
  /** The facts when the check last held. The explanation quotes these, so it stays true whatever is tried next. */
  readonly evidence = signal<Facts | undefined>(undefined);
  readonly passed = computed(() => this.evidence.value !== undefined);
  readonly problems = signal<Problem[]>([]);

  private readonly setting = signal(false);
  private lesson: Lesson | undefined;
  /** Counts scenes. Work begun for an earlier one stops. */
  private scene = 0;
  readonly playground: Playground;
  private readonly pause;

  /** `pause` is how many milliseconds "Show me" rests between moves. */
  constructor(playground: Playground, pause = 0) {
    this.playground = playground;
    this.pause = pause;
  }

  async open(lesson: Lesson, step: Step, draw = this.draw.peek()): Promise<void> {
    this.lesson = lesson;
    batch(() => {
      this.step.value = this.evidence.value = this.measured.value = undefined;
      this.facts.value = {};
      this.problems.value = [];
      this.draw.value = draw;
    });
    if (!(await this.setScene(step))) return;
    batch(() => {
      this.playground.treatment.silenced.value = undefined;
      this.step.value = step;
    });
  }

  /** Goes back to the step's start, wherever the student has got to, and makes its moves. */
  async showMe(): Promise<void> {
    const step = this.step.peek();
    if (!step) return;
    if (!(await this.setScene(step))) return;
    const { scene } = this;
    for (const [index, move] of step.showMe.entries()) {
      if (index > 0) await sleep(this.pause);
      if (scene !== this.scene) return;
      await this.make(move, true);
    }
  }

  /** Stops whatever is under way. */
  close(): void {
    this.scene++;
    this.step.value = undefined;
    this.playground.walk.playing.value = false;
    this.playground.session.pause();
  }

  setPanel(change: Record<string, unknown>): void {
    this.panelState.value = { ...this.panelState.peek(), ...change };
  }

  redraw(): void {
    batch(() => {
      this.panelState.value = { ...this.panel.peek()?.initial, ...this.step.peek()?.start?.panel };
      this.draw.value++;
    });
  }

  /** `asStudent` refuses a change that the step's controls could not make. */
  async make({ change, to, weights, view, panel, play }: Move, asStudent: boolean): Promise<void> {
    const { playground, scene } = this;
    const { editor, session } = playground;
    const open = async (draft: Draft, step: number) => {
      const completed = await session.complete(draft);
      if (scene !== this.scene) return;
      const load = (it: Experiment) => editor[asStudent ? "apply" : "load"](it, { step, play: false });
      const problems = completed.ok ? await load(completed.experiment) : completed.problems;
      if (problems.length > 0) this.problems.value = problems;
      await atRest(playground);
    };
    const parts = [
      () => change && open(withChanges({ ...playground.experiment, edits: [] }, change), 0),
      () => to !== undefined && travel(playground, to, false),
      () => weights && open(withWeights(playground.experiment, weights, session.step.peek()), session.step.peek()),
      () => view && batch(() => turn(playground, view)),
      () => panel && this.setPanel(panel),
      () => play !== undefined && travel(playground, play, true),
    ];
    for (const part of parts) if (scene === this.scene) await part();
  }

  /** Some facts as they stand now, with what the panel measured. */
  async measure(paths: string[]): Promise<{ facts: Facts; measured: object | undefined }> {
    const { playground } = this;
    const [run, frame] = [playground.session.run.peek(), playground.session.frame.peek()];
    if (!run || !frame) return { facts: {}, measured: undefined };
    const state = this.panelState.peek();
    const measured = await this.panel.peek()?.measure(state, { playground, run, draw: this.draw.peek() });
    const scene = { playground, run, frame, panel: { ...state, ...measured }, goal: this.step.peek()?.goal };
    return { measured, facts: await measure(paths, scene) };
  }

  /** Checks the step whenever anything changes, until the returned function is called. */
  watch(): () => void {
    const { playground } = this;
    let [stale, busy] = [false, false];
    const check = async () => {
      stale = true;
      if (busy) return;
      busy = true;
      try {
        while (stale) {
          const began = performance.now();
          stale = false;
          await this.check();
          if (playground.session.frame.peek()?.running) await sleep(REST_FACTOR * (performance.now() - began));
        }
      } finally {
        busy = false;
      }
    };
    return effect(() => {
      const [step, run, frame] = [this.step.value, playground.session.run.value, playground.session.frame.value];
      if (!step?.diagnose) playground.treatment.silenced.value = run;
      if (!step || !run || !frame || playground.editor.busy.value || this.setting.value) return;
      watchSources(factsOf(step), playground, run);
      void [this.panelState.value, this.draw.value];
      queueMicrotask(check);
    });
  }

  private async check(): Promise<void> {
    const [step, { scene }] = [this.step.peek(), this];
    if (!step || this.setting.peek() || this.problems.peek().length > 0) return;
    const { facts, measured } = await this.measure(factsOf(step));
    if (scene !== this.scene) return;
    batch(() => {
      this.facts.value = facts;
      if (measured) this.measured.value = measured;
      if (step.check.every((it) => holds(it, facts))) this.evidence.value = facts;
    });
  }

  /** Answers whether this is still the latest scene. */
  private async setScene(step: Step): Promise<boolean> {
    const scene = ++this.scene;
    const { playground } = this;
    const { session, editor, view } = playground;
    const { change, panel: state, play, ...rest } = step.start ?? {};
    this.setting.value = true;
    session.pause();
    playground.walk.playing.value = false;
    const draft = withChanges(this.lesson && experimentOf(this.lesson, step), change) ?? {};
    const [panel, completed] = await Promise.all([
      loadPanel(step.panel).catch(() => undefined),
      session.complete(draft),
    ]);
    if (scene !== this.scene) return false;

    const live = (step.controls ?? []).map((id) => [id, "editable"]);
    batch(() => {
      view.presentation.value = { controls: { ...FEW_CONTROLS, ...Object.fromEntries(live) } };
      view.notice.value = view.hover.value = undefined;
      turn(playground, { ...dialsOf((dial) => dial.rest), ...rest.view, mode: "train" });
      this.panel.value = panel;
      this.panelState.value = { ...panel?.initial, ...state };
    });
    const problems = completed.ok
      ? await editor.load(completed.experiment, { step: 0, play: false })
      : completed.problems;
    if (scene !== this.scene) return false;
    this.problems.value = step.panel && !panel ? [UNFETCHED] : problems;
    if (problems.length === 0) await this.make(rest, false);
    if (scene !== this.scene) return false;
    batch(() => {
      editor.forget();
      editor.ghost.value = undefined;
      this.setting.value = false;
    });
    if (play !== undefined) void travel(playground, play, true);
    return true;
  }
}
