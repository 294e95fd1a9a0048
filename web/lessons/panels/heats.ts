// Trains a few experiments from a few random starts each, on Compare's workers.

import { signal } from "@preact/signals";
import type { Report, Trial } from "../../engine/trainer/trials.ts";
import type { Experiment } from "../../engine/types.ts";
import { describeProblem } from "../../formats/error.ts";
import { replayAll } from "../../state/compare/replays.ts";
import { reasonOf } from "../../state/files/tables.ts";
import type { Session } from "../../state/session/session.ts";

export class Heats {
  /** By lane, then by start. One that has not begun is undefined. */
  readonly trials = signal<(Trial | undefined)[][]>([]);
  readonly failure = signal<string | undefined>(undefined);
  private key = "";
  private ended = Promise.resolve();
  private abort = new AbortController();
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  /** Resolves once every run has ended, or the race is stopped. Asking for the same race again trains nothing. */
  run(lanes: Experiment[], starts: number): Promise<void> {
    const key = JSON.stringify([lanes, starts]);
    if (key === this.key) return this.ended;
    this.stop();
    this.key = key;
    this.trials.value = lanes.map(() => Array.from({ length: starts }, () => undefined));
    const jobs = lanes.flatMap((experiment, lane) =>
      Array.from({ length: starts }, (_, start) => ({
        id: lane * starts + start,
        experiment: { ...experiment, initSeed: experiment.initSeed + start },
      })),
    );
    const { signal } = this.abort;
    const racing = replayAll(this.session.host, jobs, signal, (reports) => this.note(reports, starts));
    // A closed worker never answers, so a stopped race ends by its signal.
    const stopped = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
    this.ended = Promise.race([racing, stopped]).catch((error) => {
      this.failure.value = reasonOf(error);
    });
    return this.ended;
  }

  stop(): void {
    this.abort.abort();
    this.abort = new AbortController();
    this.key = "";
    this.trials.value = [];
    this.failure.value = undefined;
  }

  private note(reports: Report[], starts: number): void {
    const trials = this.trials.peek().map((lane) => [...lane]);
    for (const report of reports) {
      if ("problems" in report) this.failure.value = report.problems.map(describeProblem).join(" ");
      else trials[Math.floor(report.id / starts)]?.splice(report.id % starts, 1, report.trial);
    }
    this.trials.value = trials;
  }
}

const heats = new WeakMap<Session, Heats>();

export function heatsOf(session: Session): Heats {
  const own = heats.get(session) ?? new Heats(session);
  heats.set(session, own);
  return own;
}
