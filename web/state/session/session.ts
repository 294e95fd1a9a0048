import { batch, computed, signal } from "@preact/signals";
import type { Speed } from "../../engine/trainer/pacing.ts";
import type {
  Connection,
  Frame,
  FrameRequest,
  LoadedWeights,
  Preview,
  Refusal,
  Run,
  Start,
  Trainer,
} from "../../engine/trainer/protocol.ts";
import type { Draft, Experiment, Problem } from "../../engine/types.ts";
import { reasonOf } from "../files/tables.ts";
import { latestOnly } from "../latest.ts";
import type { Answer, Remote, Track } from "./remote.ts";
import { Supervisor } from "./supervisor.ts";

/** What a session needs from its surroundings. */
export type Host = {
  connect(onFailure?: (error: Error) => void): Connection;
  /** How many workers can usefully run at once. One if not given. */
  cores?: number;
  /** Resolves when the screen is ready for another frame. */
  nextPaint(): Promise<unknown>;
};

/** A table on its way. `bytes` is the size of a download. */
export type Loading = { label: string; share?: number; bytes?: number };

/** The calls that need no open run, and that any engine can answer. */
const STANDALONE: (keyof Trainer)[] = ["check", "sketch"];

const refusal = (error: unknown): Refusal => ({ ok: false, problems: [{ path: "", message: reasonOf(error) }] });

/** The page's side of a run: sends commands to the trainer and pulls one frame at a time. */
export class Session {
  /** These two always change together. */
  readonly run = signal<Run | undefined>(undefined);
  readonly frame = signal<Frame | undefined>(undefined);
  readonly playing = signal(false);
  readonly speed = signal<Speed>("watch");
  readonly supervisor: Supervisor;
  /** Why the engine stopped, once replacing it has not helped. */
  readonly failure = computed(() => this.supervisor.failure.value);
  readonly loading = signal<Loading | undefined>(undefined);
  readonly step = computed(() => this.frame.value?.progress.step ?? 0);
  readonly status = computed(() => this.frame.value?.progress.status ?? "training");
  /** The step that a link or an undo should come back to; undefined during play. */
  readonly restingStep = computed(() => {
    const frame = this.frame.value;
    if (!frame || this.playing.value) return undefined;
    const { status, step } = frame.progress;
    // Divergence is noticed some steps after it begins, so the way back to it is to head for the end.
    return frame.seeking ?? (status === "diverged" ? this.run.value?.description.totalSteps : step);
  });

  /** Weights from files, by `initSeed`. An experiment with that seed starts from them, for as long as they fit it. */
  readonly loadedWeights = new Map<number, LoadedWeights>();

  /** Play pauses once at this step, where a challenge's budget runs out. */
  stepBudget: number | undefined;

  private readonly requests = new Set<FrameRequest>();
  /** Counts commands and changes of request. A frame asked for before the latest is not the last word. */
  private changes = 0;
  private pulling = false;
  /** Counts over all engines, so that no run is taken for one of an engine before. */
  private runs = 0;
  /** While the engine lacks the run on show: the step at which another is to take it up. */
  private lostStep = 0;
  readonly host: Host;

  constructor(host: Host) {
    this.host = host;
    this.supervisor = new Supervisor((onFailure) => host.connect(onFailure), {
      prepare: (engine) => engine.call("setSpeed", this.speed.peek()),
      exists: () => this.run.peek() !== undefined,
      lose: () => (this.lostStep = this.restingStep.peek() ?? this.frame.peek()?.seeking ?? this.step.peek()),
      restore: (engine, proceed) => this.restore(engine, proceed),
      halt: () => this.halt(),
    });
  }

  /** Resolves once there is a run to show. */
  firstRun(): Promise<unknown> {
    return new Promise((resolve) => this.run.subscribe((run) => run && resolve(run)));
  }

  /** Calls the trainer. There is no answer if the call stops the engine, or is about a run that the engine has lost. */
  call<Name extends keyof Trainer>(
    name: Name,
    ...parameters: Parameters<Trainer[Name]>
  ): Promise<Answer<Name> | undefined> {
    const { supervisor } = this;
    const ask = async (engine?: Remote): Promise<Answer<Name> | undefined> => await engine?.call(name, ...parameters);
    return (STANDALONE.includes(name) ? supervisor.attempt(ask) : ask(supervisor.holder)).catch(() => undefined);
  }

  /** Answers with the reasons for a refusal, which leaves the current run as it was. */
  async open(experiment: Experiment, start: Start): Promise<Problem[]> {
    const open = async (engine: Remote) =>
      (await engine.provideTable("run", experiment.data, this.track)) ?? this.openOn(engine, experiment, start);
    return (await this.supervisor.open(open).catch(refusal))?.problems ?? [];
  }

  /** Fills in a draft's defaults. Those for a table of the user's depend on its size, so it is loaded first. */
  complete(draft: Draft): Promise<{ ok: true; experiment: Experiment } | Refusal> {
    const complete = async (engine: Remote) => {
      const missing = await engine.provideTable("run", draft.data, this.track);
      if (missing) return missing;
      const { experiment, problems } = await engine.call("check", draft);
      return problems.length > 0 ? { ok: false as const, problems } : { ok: true as const, experiment };
    };
    return this.supervisor.attempt(complete).catch(refusal);
  }

  preview(draft: Draft, picturedStage?: number): Promise<Preview | Refusal> {
    const preview = async (engine: Remote) =>
      (await engine.provideTable("preview", draft.data)) ?? engine.call("preview", draft, picturedStage);
    return this.supervisor.attempt(preview).catch(refusal);
  }

  /** Shows the progress of some work on a table, in `loading`. */
  readonly track: Track = async (label, work) => {
    let mine: Loading | undefined = { label };
    this.loading.value = mine;
    try {
      return await work((share, bytes) => {
        if (mine) this.loading.value = mine = { label, share, bytes };
      });
    } finally {
      if (this.loading.peek() === mine) this.loading.value = undefined;
      mine = undefined;
    }
  };

  play(): void {
    const start = this.budgeted({ step: this.restingStep.peek() ?? this.step.peek(), play: true });
    void (start.until === undefined ? this.call("play") : this.call("go", start));
    this.expect(start);
  }

  pause(): void {
    void this.call("pause");
    this.playing.value = false;
    this.refresh();
  }

  stepBy(steps: number): void {
    void this.call("stepBy", steps);
    this.expect({ step: Math.max(0, this.step.peek() + steps), play: false });
  }

  go(start: Start): void {
    void this.call("go", this.budgeted(start));
    this.expect(start);
  }

  /** Rests at a step. While `passing`, more are to come. */
  readonly seek = latestOnly(async (start: Pick<Start, "step" | "passing">) => {
    const arrived = this.call("go", { ...start, play: false });
    this.expect({ ...start, play: false });
    await arrived;
  });

  setSpeed(speed: Speed): void {
    this.speed.value = speed;
    this.supervisor.engine.call("setSpeed", speed).catch(() => "The next engine is told when it starts.");
  }

  /** Adds to what frames hold, until the returned function is called. */
  show(request: FrameRequest): () => void {
    this.requests.add(request);
    this.refresh();
    return () => void this.requests.delete(request);
  }

  private async openOn(engine: Remote, experiment: Experiment, start: Start): Promise<Refusal | undefined> {
    const weights = this.loadedWeights.get(experiment.initSeed);
    const opened = await engine.call("open", experiment, this.budgeted(start), this.request(), weights, ++this.runs);
    if (!opened.ok) return opened;
    if (!experiment.data.target) engine.noteGuessedTarget(opened.run.experiment.data);
    this.supervisor.holder = engine;
    batch(() => {
      this.run.value = opened.run;
      this.frame.value = opened.frame;
      this.playing.value = start.play;
    });
    this.refresh();
    return undefined;
  }

  private async restore(engine: Remote, proceed: () => boolean): Promise<Refusal | undefined> {
    const { experiment } = this.run.peek() as Run;
    const missing = await engine.provideTable("run", experiment.data, this.track);
    if (missing || !proceed()) return missing;
    return this.openOn(engine, experiment, { step: this.lostStep, play: this.playing.peek() });
  }

  /** No engine has the run, so the frame on show is the last. */
  private halt(): void {
    const frame = this.frame.peek();
    this.frame.value = frame && { ...frame, running: false, seeking: undefined };
    this.playing.value = false;
  }

  private budgeted(start: Start): Start {
    return { until: start.step < (this.stepBudget ?? 0) ? this.stepBudget : undefined, ...start };
  }

  private request(): FrameRequest {
    return Object.assign({}, ...this.requests);
  }

  /** Follows a command to move. If there was no engine to take it, the next starts where the command leads. */
  private expect({ step, play }: Start): void {
    this.playing.value = play;
    this.lostStep = step;
    this.supervisor.resume();
    this.refresh();
  }

  private refresh(): void {
    this.changes++;
    if (!this.pulling && this.run.peek()) void this.pull();
  }

  /** Asks for the next frame only once the last is drawn, so a slow page builds no queue. */
  private async pull(): Promise<void> {
    this.pulling = true;
    let answered = -1;
    try {
      while ((answered !== this.changes || this.frame.peek()?.running) && this.supervisor.holder) {
        await this.host.nextPaint();
        answered = this.changes;
        const { revision = -1, request = {} } = this.frame.peek() ?? {};
        const update = await this.call("frame", this.request(), { revision, request });
        if (!this.supervisor.holder) return;
        const shown = this.frame.peek();
        batch(() => {
          if (shown && update?.run === shown.run) this.frame.value = { ...shown, ...update };
          if (answered === this.changes && !this.frame.peek()?.running) this.playing.value = false;
        });
      }
    } finally {
      this.pulling = false;
    }
  }
}
