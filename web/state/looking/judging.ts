import { computed, signal } from "@preact/signals";
import type { Judgement } from "../../engine/trainer/judging.ts";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Split } from "../../engine/types.ts";
import type { Session } from "../session/session.ts";
import { Baselines } from "./baselines.ts";

export type Question = "worst" | "what-if" | "file";

const states = new WeakMap<Session, Judging>();

/** Made when it is first needed, so that none of this loads with the first screen. */
export function judgingOf(session: Session): Judging {
  const judging = states.get(session) ?? new Judging(session);
  states.set(session, judging);
  return judging;
}

/** What the user is looking at while judging a run. None of it travels in a link, so a link never reveals the test. */
export class Judging {
  readonly baselines;
  readonly chosenSplit = signal<Split>("validation");
  readonly question = signal<Question>("worst");
  /** The row in the what-if form, and the run whose table it belongs to. */
  readonly row = signal<{ run: Run; index: number } | undefined>(undefined);
  /** How often the test has been revealed for this data. Each look makes it a little less of a test. */
  readonly looks = computed(() => {
    const revealed = this.revealed.value;
    return revealed?.data === this.dataOnShow.value ? (revealed?.looks ?? 0) : 0;
  });
  /** The test's result, for as long as the weights are those that it was asked for. */
  readonly test = computed(() => {
    const { run, judgement } = this.revealed.value ?? {};
    const { session } = this;
    return run === session.run.value && judgement?.step === session.step.value && !session.playing.value
      ? judgement
      : undefined;
  });
  readonly split = computed((): Split => {
    if (this.chosenSplit.value === "test" && this.test.value) return "test";
    const validates = this.session.run.value?.description.validationRows;
    return this.chosenSplit.value !== "train" && validates ? "validation" : "train";
  });

  private readonly revealed = signal<{ run: Run; data: string; looks: number; judgement: Judgement } | undefined>(
    undefined,
  );
  private readonly dataOnShow = computed(() => JSON.stringify(this.session.run.value?.experiment.data));
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
    this.baselines = new Baselines(session);
  }

  /** Pauses, and scores the present weights on the test rows. */
  async revealTest(run: Run): Promise<void> {
    this.session.pause();
    const judgement = await this.session.call("judge", run.id, "test", true);
    if (!judgement) return;
    this.revealed.value = { run, data: this.dataOnShow.peek(), looks: this.looks.peek() + 1, judgement };
    this.chosenSplit.value = "test";
  }
}
