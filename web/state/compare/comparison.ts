import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Job, Report } from "../../engine/trainer/trials.ts";
import type { Experiment, Source, Table } from "../../engine/types.ts";
import { same } from "../editing/changes.ts";
import { loadTable, needsTable, reasonOf, typingOf } from "../files/tables.ts";
import type { Playground } from "../playground.ts";
import { type Axis, type Cell, cellsOf, firstStart, STARTS, settingsOf, startOf, validAxes } from "./plan.ts";
import { type Hire, poolSize, runJobs } from "./pool.ts";
import { diverged, endedIn, type Outcome, yardstickFor } from "./summary.ts";

const FIRST_AXES = [{ setting: "training.learningRate" }];

/** Results are shown at most this often, since drawing them takes a core from the workers. */
const SHOW_EVERY_MS = 250;

/** One run of a comparison. */
export type Place = { cell: number; start: number };

type HeldTable = { source: Source; typing: unknown; table: Table };

const comparisons = new WeakMap<Playground, Comparison>();

/** Results outlive the panel, so that opening a cell and coming back loses nothing. */
export function comparisonOf(playground: Playground): Comparison {
  const comparison = comparisons.get(playground) ?? new Comparison(playground);
  comparisons.set(playground, comparison);
  return comparison;
}

/** The open experiment, tried with several values of one or two settings. */
export class Comparison {
  /** A seed that stands for a file's weights is no random start: its run would open with other weights than it had here. */
  private readonly base = computed(() => {
    const { run, loadedWeights } = this.playground.session;
    const experiment = run.value?.experiment ?? this.playground.experiment;
    const taken = [...loadedWeights.keys()].some((seed) => firstStart(seed) === firstStart(experiment.initSeed));
    return taken ? { ...experiment, initSeed: 0 } : experiment;
  });
  readonly settings = computed(() => settingsOf(this.base.value));
  /** The axes and their outcomes always change together. */
  readonly axes = signal<Axis[]>([]);
  readonly outcomes = signal<Outcome[]>([]);
  readonly running = signal(false);
  readonly failure = signal<string | undefined>(undefined);
  readonly yardstick = computed(() => yardstickFor(this.outcomes.value));
  readonly ended = computed(() => this.outcomes.value.reduce((sum, outcome) => sum + endedIn(outcome), 0));
  /** The cell that is pointed at. */
  readonly pointed = signal<number | undefined>(undefined);
  readonly pinned = computed((): Place[] => {
    const listed = this.playground.view.pinned.value;
    const runs = (Array.isArray(listed) ? listed : []).filter((run) => Number.isInteger(run) && run >= 0).slice(0, 2);
    const places = runs.map((run) => ({ cell: Math.floor(run / STARTS), start: run % STARTS }));
    return places.filter(({ cell }) => cell < this.outcomes.value.length);
  });

  private abort = new AbortController();
  private paused = false;
  private latest: Outcome[] = [];
  /** The table that the outcomes on show were trained on. */
  private held: HeldTable | undefined;
  private showing: ReturnType<typeof setTimeout> | undefined;
  private readonly playground: Playground;

  constructor(playground: Playground) {
    this.playground = playground;
  }

  /** Keeps the results true to the experiment and the axes, until the returned function is called. */
  follow(): () => void {
    const { view } = this.playground;
    const stopFollowing = effect(() => {
      const base = this.base.value;
      const wanted = view.axes.value;
      const valid = validAxes(base, wanted);
      const axes = valid.length > 0 ? valid : validAxes(base, FIRST_AXES);
      // A link holds the values themselves, not the rule that suggested them.
      if (!same(axes, wanted)) view.axes.value = axes;
      else if (view.outOfSight.value) untracked(() => this.cancel());
      else untracked(() => void this.run(axes, cellsOf(base, axes)));
    });
    return () => {
      stopFollowing();
      this.cancel();
    };
  }

  /** An axis with no values gets five suggested ones. */
  setAxes(axes: Partial<Axis>[]): void {
    this.paused = false;
    this.playground.view.vary(axes);
  }

  cancel(): void {
    this.abort.abort();
    this.show(false);
  }

  /** A host's pause. Unlike Cancel it may come before the first run, and it outlasts scrolling away and back. */
  pause(): void {
    this.paused = true;
    if (this.running.peek()) this.cancel();
  }

  resume(): void {
    this.paused = false;
    const idle = this.latest.length > 0 && !this.running.peek();
    if (idle && !this.playground.view.outOfSight.peek()) void this.run(this.axes.peek(), this.latest);
  }

  /** Pins a run, or unpins its cell. A third takes the place of the older one. */
  togglePin(place: Place): void {
    const others = this.pinned.peek().filter(({ cell }) => cell !== place.cell);
    const pinned = others.length < this.pinned.peek().length ? others : [...others, place].slice(-2);
    this.playground.view.pinned.value = pinned.map(({ cell, start }) => cell * STARTS + start);
  }

  /** A comparison may vary what is locked, since it changes no experiment. Opening one of its runs would. */
  canOpen({ cell, start }: Place): boolean {
    const { view, editor } = this.playground;
    const outcome = this.outcomes.value[cell];
    return outcome !== undefined && view.allows("mode") && editor.lockedIn(startOf(outcome, start)).length === 0;
  }

  /** Opens one run as the ordinary experiment that it is, at the step that it had reached. */
  async open({ cell, start }: Place): Promise<void> {
    const outcome = this.outcomes.peek()[cell];
    if (!outcome || !this.canOpen({ cell, start })) return;
    const trial = outcome.trials[start];
    const step = trial && diverged(trial) ? trial.description.totalSteps : (trial?.progress.step ?? 0);
    this.playground.setMode("train");
    await this.playground.apply(startOf(outcome, start), { step, play: false });
  }

  readonly hire: Hire = () => {
    const connection = this.playground.session.host.connect();
    const { held } = this;
    return { connection, ready: Promise.resolve(held && connection.call("setTable", "run", held.source, held.table)) };
  };

  /** Runs whatever is missing. Runs that have ended are kept, as long as their experiment is the same. */
  private async run(axes: Axis[], cells: Cell[]): Promise<void> {
    this.abort.abort();
    this.abort = new AbortController();
    const { signal } = this.abort;
    const { session } = this.playground;
    try {
      const { data } = this.base.peek();
      const held = needsTable(data.source) ? await this.tableFor(data) : undefined;
      if (signal.aborted) return;
      this.held = held;
      const known = new Map(this.latest.map(({ key, trials }) => [key, trials]));
      this.latest = cells.map(({ values, experiment, key }) => {
        const kept = Array.from({ length: STARTS }, (_, start) => known.get(key)?.[start]);
        return { values, experiment, key, trials: kept.map((trial) => (trial?.checksum ? trial : undefined)) };
      });
      const jobs = this.paused ? [] : this.missingJobs();
      batch(() => {
        this.axes.value = axes;
        this.failure.value = undefined;
        this.show(jobs.length > 0);
      });
      const size = poolSize(session.host.cores ?? 1, held ? [held.table] : [], jobs);
      await runJobs(jobs, { hire: this.hire, size, signal }, (reports) => this.note(reports));
    } catch (error) {
      if (!signal.aborted) this.failure.value = reasonOf(error);
    }
    if (!signal.aborted) this.cancel();
  }

  private async tableFor(data: Experiment["data"]): Promise<HeldTable> {
    const [{ held }, { source }, typing] = [this, data, typingOf(data)];
    if (held?.source === source && same(held.typing, typing)) return held;
    return { source, typing, table: await loadTable(source, typing) };
  }

  /** Every cell's first start comes before any cell's second, so the whole picture appears early. */
  private missingJobs(): Job[] {
    return Array.from({ length: STARTS }).flatMap((_, start) =>
      this.latest.flatMap((outcome, cell) =>
        outcome.trials[start] ? [] : { id: cell * STARTS + start, experiment: startOf(outcome, start) },
      ),
    );
  }

  /** A cell with no news keeps its identity, and so is not drawn again. */
  private note(reports: Report[]): void {
    for (const report of reports) {
      const cell = Math.floor(report.id / STARTS);
      const outcome = this.latest[cell];
      if (!outcome) continue;
      const trials = [...outcome.trials];
      if ("trial" in report) trials[report.id % STARTS] = report.trial;
      this.latest[cell] = { ...outcome, trials, ...("problems" in report && { problems: report.problems }) };
    }
    if (reports.length > 0) this.showing ??= setTimeout(() => this.show(true), SHOW_EVERY_MS);
  }

  private show(running: boolean): void {
    clearTimeout(this.showing);
    this.showing = undefined;
    batch(() => {
      this.outcomes.value = [...this.latest];
      this.running.value = running;
    });
  }
}
