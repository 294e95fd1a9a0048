// Simpler models on the run's own split. They are fitted in a worker of their own, so training never waits for them.
import { signal } from "@preact/signals";
import type { Connection, Run } from "../../engine/trainer/protocol.ts";
import type { Baseline, BaselineKind } from "../../engine/types.ts";
import { needsTable, reasonOf } from "../files/tables.ts";
import type { Session } from "../session/session.ts";
import { trouble } from "../session/trouble.ts";

export const BASELINE_KINDS: BaselineKind[] = ["constant", "linear", "forest"];

/** The data can change many times a second, under a slider or a brush. */
const SETTLE_MS = 250;

/** A kind is absent until it is fitted, and null if it could not be. */
type Fitted = Partial<Record<BaselineKind, Baseline | null>>;

/** Baselines depend on nothing else in an experiment. */
const subjectOf = ({ experiment: { seed, data } }: Run) => JSON.stringify([seed, data]);

export class Baselines {
  private readonly known = signal<{ subject?: string; fitted: Fitted }>({ fitted: {} });
  private latest: Run | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private worker: Connection | undefined;
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  of(run: Run): Fitted {
    const { subject, fitted } = this.known.value;
    return subject === subjectOf(run) ? fitted : {};
  }

  /** Begins fitting for this run's data, unless that is done or under way. */
  want(run: Run): void {
    // Asking again must not put the fitting off.
    if (run === this.latest && this.timer !== undefined) return;
    this.latest = run;
    const subject = subjectOf(run);
    if (subject !== this.known.peek().subject) {
      this.worker?.close();
      this.worker = undefined;
      this.known.value = { subject, fitted: {} };
    }
    if (this.worker || this.known.peek().fitted.forest !== undefined) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.fit(run), SETTLE_MS);
  }

  private async fit(run: Run): Promise<void> {
    this.timer = undefined;
    const { experiment, id } = run;
    const { source } = experiment.data;
    const table = needsTable(source) && (await this.session.call("rowsOf", id, "all"));
    if (table === undefined || run !== this.latest || this.worker) return;
    const worker = this.session.host.connect();
    this.worker = worker;
    try {
      if (table) await worker.call("setTable", "preview", source, table);
      for (const kind of BASELINE_KINDS)
        this.note({ [kind]: (await worker.call("baseline", experiment, kind)) ?? null });
    } catch (error) {
      if (worker === this.worker) this.giveUp(reasonOf(error));
    }
    worker.close();
    if (worker === this.worker) this.worker = undefined;
  }

  private note(more: Fitted): void {
    const { subject, fitted } = this.known.peek();
    this.known.value = { subject, fitted: { ...fitted, ...more } };
  }

  private giveUp(reason: string): void {
    this.note({ constant: null, linear: null, forest: null, ...this.known.peek().fitted });
    const retry = () => {
      trouble.value = undefined;
      this.known.value = { fitted: {} };
      if (this.latest) this.want(this.latest);
    };
    trouble.value = {
      text: "The baselines were not fitted.",
      details: [reason],
      actions: [{ label: "Retry", run: retry }],
    };
  }
}
