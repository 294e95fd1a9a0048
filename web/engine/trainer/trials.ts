// The runs of a comparison or a class, one after another on one engine. Each is an ordinary run, so it has an ordinary run's bits.
import type { Engine } from "../engine.ts";
import type { Description, Examples, Experiment, History, Problem, Progress, Scores } from "../types.ts";
import { confusionOf, outputUnits, picturesOf } from "./frame.ts";
import { restAfterFrame, Slicer } from "./pacing.ts";
import type { Pictures, Refusal } from "./protocol.ts";

/** A job ends at step `until`, unless its run ends first. */
export type Job = { id: number; experiment: Experiment; until?: number };

/** What a run answers, small enough to keep 200 of. Which picture it has follows from the data. */
export type Glimpse = {
  progress: Progress;
  scores: Scores;
  field?: Pictures | undefined;
  predictions?: Float64Array;
  confusion?: Int32Array;
};

export type Trial = Glimpse & {
  description: Description;
  examples: Examples;
  history: History;
  /** Time spent training, without opening or drawing. */
  seconds: number;
  /** Once it has ended. */
  checksum: string | undefined;
};

export type Report = { id: number; trial: Trial } | { id: number; problems: Problem[] };

export const hasEnded = (report: Report) => "problems" in report || report.trial.checksum !== undefined;

const SMALL_PICTURE = 48;
const LARGE_PICTURE = 112;
const MOST_CLASSES_PICTURED = 64;

type Current = Pick<Trial, "description" | "examples"> & { id: number; until: number; slicer: Slicer };

const isOver = ({ until }: Current, { status, step }: Progress) => status !== "training" || step >= until;

export class Trials {
  private readonly queue: Job[] = [];
  private current: Current | undefined;
  private nextReportAt = 0;
  private readonly engine: Engine;

  constructor(engine: Engine) {
    this.engine = engine;
  }

  /** Adds jobs to the queue and works on it for about this long. Reports each run that ended, and the one under way. */
  work(jobs: Job[], milliseconds: number): Report[] {
    this.queue.push(...jobs);
    const deadline = performance.now() + milliseconds;
    const reports: Report[] = [];
    do {
      if (!this.current) {
        const job = this.queue.shift();
        if (!job) return reports;
        const refusal = this.begin(job);
        if (refusal) reports.push({ id: job.id, problems: refusal.problems });
      } else if (isOver(this.current, this.current.slicer.advance(this.current.until - this.engine.progress().step))) {
        reports.push(this.report(this.current));
        this.current = undefined;
      }
    } while (performance.now() < deadline);

    const began = performance.now();
    if (this.current && began >= this.nextReportAt) {
      reports.push(this.report(this.current));
      this.nextReportAt = performance.now() + restAfterFrame(performance.now() - began);
    }
    return reports;
  }

  /** For an engine that keeps to one run. Moves it towards a step for about this long, and shows it if it got there or as far as it goes. */
  seek(experiment: Experiment, step: number, milliseconds: number): Glimpse | undefined {
    if (!this.current) this.begin({ id: 0, experiment });
    const { current } = this;
    if (!current) throw new Error("The experiment was refused.");
    const deadline = performance.now() + milliseconds;
    let progress = this.engine.rewind(step);
    while (progress.step < step && progress.status === "training") {
      if (performance.now() > deadline) return undefined;
      progress = current.slicer.advance(step - progress.step);
    }
    return this.glimpse(current.description, LARGE_PICTURE, false);
  }

  private begin({ id, experiment, until = Number.POSITIVE_INFINITY }: Job): Refusal | undefined {
    this.current = undefined;
    const opened = this.engine.open(experiment);
    if (!opened.ok) return opened;
    // An experiment that only runs longer would go on from the last one, and seem to have taken less time.
    this.engine.rewind(0);
    const { description } = opened;
    this.current = { id, until, description, examples: this.engine.examples(), slicer: new Slicer(this.engine) };
    return undefined;
  }

  private report(current: Current): Report {
    const { id, description, examples } = current;
    const { seconds } = current.slicer;
    const { engine } = this;
    const ended = isOver(current, engine.progress());
    const glimpse = this.glimpse(description, SMALL_PICTURE, ended);
    const checksum = ended ? engine.checksum() : undefined;
    return { id, trial: { ...glimpse, description, examples, history: engine.history(), seconds, checksum } };
  }

  private glimpse(description: Description, resolution: number, whole: boolean): Glimpse {
    const { engine } = this;
    const { view, task } = description;
    const standing = { progress: engine.progress(), scores: engine.scores(whole) };
    if (view !== "table") {
      const [field] = picturesOf(
        engine,
        description,
        [outputUnits(description)],
        view === "curve" ? 3 * resolution : resolution,
      );
      return { ...standing, field };
    }
    if (task === "regression") return { ...standing, predictions: engine.predictions() };
    if (description.classes.length > MOST_CLASSES_PICTURED) return standing;
    return { ...standing, confusion: confusionOf(engine, description) };
  }
}
