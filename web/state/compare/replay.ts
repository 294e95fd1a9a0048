import { signal } from "@preact/signals";
import type { Glimpse } from "../../engine/trainer/trials.ts";
import type { Experiment } from "../../engine/types.ts";
import { reasonOf } from "../files/tables.ts";
import { latestOnly } from "../latest.ts";
import type { Hire } from "./pool.ts";

const SLICE_MS = 50;

/** A pinned run in a worker of its own, which can be put at any step. */
export class Replay {
  readonly glimpse = signal<Glimpse | undefined>(undefined);
  readonly failure = signal<string | undefined>(undefined);
  private readonly worker: ReturnType<Hire>;
  private wanted = 0;
  private readonly experiment: Experiment;

  constructor(hire: Hire, experiment: Experiment) {
    this.experiment = experiment;
    this.worker = hire();
  }

  go(step: number): void {
    this.wanted = step;
    this.follow(undefined);
  }

  close(): void {
    this.worker.connection.close();
  }

  /** A long way is gone in slices, each of which heads for the step that is wanted by then. */
  private readonly follow = latestOnly(async () => {
    try {
      await this.worker.ready;
      let glimpse: Glimpse | undefined;
      while (!glimpse) glimpse = await this.worker.connection.call("seekTrial", this.experiment, this.wanted, SLICE_MS);
      this.glimpse.value = glimpse;
    } catch (error) {
      this.failure.value = reasonOf(error);
    }
  });
}
