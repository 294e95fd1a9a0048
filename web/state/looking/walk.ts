import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { TraceRequest } from "../../engine/inside.ts";
import type { Session } from "../session/session.ts";
import type { View } from "../view.ts";

export const phases = ["input", "forward", "loss", "backward", "update"] as const;
export type Phase = (typeof phases)[number];
/** A place in the walk. `stage` indexes `Description.stages`. */
export type Beat = { phase: Phase; stage: number };

export const lenses = ["neuron", "matrix", "code", "formula"] as const;
type Lens = (typeof lenses)[number];

const START: Beat = { phase: "input", stage: 0 };
const FIRST_REQUEST: TraceRequest = { row: -1, batch: false, training: true, redraw: 0 };

/** `last` is the output stage. Prediction needs only the forward half. */
function beatsOf(last: number, training: boolean): Beat[] {
  const layers = Array.from({ length: last }, (_, index) => index + 1);
  const forward = [START, ...layers.map((stage): Beat => ({ phase: "forward", stage }))];
  const backward = layers.reverse().map((stage): Beat => ({ phase: "backward", stage }));
  return training
    ? [...forward, { phase: "loss", stage: last }, ...backward, { phase: "update", stage: last }]
    : forward;
}

/** The walk through one training step: which examples, how far, and through which lens. */
export class Walk {
  readonly request = signal(FIRST_REQUEST);
  readonly lens = signal<Lens>("neuron");
  readonly quiz = signal(false);
  /** For each line of `subject` settled so far: true if it was answered, false if it was shown. */
  readonly answers = signal({ subject: "", settled: [] as boolean[] });
  /** How far the focused weight is nudged each way, while that check is open. */
  readonly nudge = signal<number | undefined>(undefined);
  readonly playing = signal(false);
  readonly beats: ReadonlySignal<Beat[]>;
  readonly position: ReadonlySignal<number>;
  readonly beat: ReadonlySignal<Beat>;
  /** The network may since have lost this beat's layer. */
  private readonly wanted = signal(START);
  private readonly session: Session;
  private readonly view: View;

  constructor(session: Session, view: View) {
    this.session = session;
    this.view = view;
    const last = computed(() => (session.run.value?.description.stages.length ?? 2) - 1);
    const training = computed(() => this.request.value.training);
    this.beats = computed(() => beatsOf(last.value, training.value));
    this.position = computed(() => {
      const { phase, stage } = this.wanted.value;
      const layered = phase === "forward" || phase === "backward";
      const nearest = Math.max(1, Math.min(stage, last.value));
      const index = this.beats.value.findIndex((it) => it.phase === phase && (!layered || it.stage === nearest));
      return index < 0 ? this.beats.value.length - 1 : index;
    });
    this.beat = computed(() => this.beats.value[this.position.value] ?? START);
  }

  /** Whether the walk is at its end, with a real step of the run to take. */
  get canTrain(): boolean {
    return this.beat.value.phase === "update" && this.session.status.value === "training" && this.view.allows("step");
  }

  go(beat: Beat): void {
    this.wanted.value = beat;
    // What was pointed at may be gone, and would never say that the pointer had left it.
    this.view.hover.value = undefined;
  }

  /** Past the update, the run takes its step and the walk starts again. */
  move(beats: 1 | -1): void {
    const next = this.beats.peek()[this.position.peek() + beats];
    if (next) this.go(next);
    else if (beats > 0 && this.canTrain) this.train();
    else this.playing.value = false;
  }

  togglePlaying(): void {
    const stuck = this.position.peek() === this.beats.peek().length - 1 && !this.canTrain;
    if (stuck && !this.playing.peek()) this.go(START);
    this.playing.value = !this.playing.peek();
    this.quiz.value = false;
  }

  /** Goes to a stage's beat in the present direction. The update is one beat for every stage. */
  visit(stage: number): void {
    const { phase } = this.beat.peek();
    if (phase === "update" || (phase === "backward" && stage === 0)) return;
    this.go(stage === 0 ? START : { phase: phase === "backward" ? phase : "forward", stage });
  }

  ask(change: Partial<TraceRequest>): void {
    this.request.value = { ...this.request.peek(), ...change };
  }

  toLink() {
    const { phase, stage } = this.beat.value;
    const { row, batch, training, redraw } = this.request.value;
    return { walk: [phase, stage, this.lens.value, row, batch, training, redraw] };
  }

  fromLink({ walk }: Record<string, unknown>): void {
    const [phase, stage, lens, row, whole, training, redraw] = Array.isArray(walk) ? walk : [];
    const index = (value: unknown, otherwise: number) =>
      Number.isInteger(value) && Number(value) >= 0 && Number(value) < 2 ** 31 ? Number(value) : otherwise;
    batch(() => {
      this.go({ phase: phases.find((it) => it === phase) ?? "input", stage: index(stage, 0) });
      this.lens.value = lenses.find((it) => it === lens) ?? "neuron";
      this.ask({ row: index(row, -1), batch: whole === true, training: training !== false, redraw: index(redraw, 0) });
    });
  }

  /** A chosen example stays chosen, so that it can be watched as the network learns. A batch moves on. */
  private train(): void {
    batch(() => {
      this.ask({ redraw: 0, ...(this.request.peek().batch && { row: -1 }) });
      this.go(START);
      this.session.stepBy(1);
    });
  }
}
