// Recovery. An engine that fails or is cancelled is replaced, and the run on show is replayed on the next one.
import { batch, computed, signal } from "@preact/signals";
import type { Connection, Refusal } from "../../engine/trainer/protocol.ts";
import { reasonOf } from "../files/tables.ts";
import { INTERRUPTED, Remote } from "./remote.ts";

export const CANCELLED = "It was cancelled.";

/** What recovery needs of the run on show. */
type Ward = {
  exists(): boolean;
  /** The first call to each new engine. */
  prepare(engine: Remote): Promise<unknown>;
  /** Its engine has ended. */
  lose(): void;
  /** Opens it again where it was lost, if `proceed` still agrees once its table is there. */
  restore(engine: Remote, proceed: () => boolean): Promise<Refusal | undefined>;
  /** No engine will take it up until the user asks. */
  halt(): void;
};

export class Supervisor {
  /** Why the run stands still. The next command or change starts another engine. */
  readonly failure = signal<string | undefined>(undefined);
  /** Whether the run was restored unasked. That is done once, since a fault that comes back would do so for ever. */
  readonly restarted = signal(false);
  /** Whether the engine is in one long computation. Its first download is not counted. */
  readonly busy = computed(() => {
    const { silent, started } = this.current.value;
    return silent.value && (started.value || this.ward.exists());
  });
  /** The engine, if it has the run on show. */
  holder: Remote | undefined;

  private readonly current;
  private opening = 0;
  private restoring: Remote | undefined;
  private readonly connect: (onFailure: (error: Error) => void) => Connection;
  private readonly ward: Ward;

  constructor(connect: (onFailure: (error: Error) => void) => Connection, ward: Ward) {
    this.connect = connect;
    this.ward = ward;
    this.current = signal(this.start());
  }

  get engine(): Remote {
    return this.current.peek();
  }

  /** Does work that needs no open run. If the engine ends because of something else, the next one does it. */
  async attempt<Result>(work: (engine: Remote) => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await work(this.living());
      } catch (error) {
        if (error !== INTERRUPTED) throw error;
      }
    }
  }

  /** Attempts to open another run. If that fails, the one on show goes on. */
  async open(work: (engine: Remote) => Promise<Refusal | undefined>): Promise<Refusal | undefined> {
    this.opening++;
    this.restoring = undefined;
    try {
      const refusal = await this.attempt(work);
      if (!refusal) this.clear();
      return refusal;
    } finally {
      this.opening--;
      if (!this.failure.peek()) this.resume();
    }
  }

  /** Gives the run to an engine, unless one has it or is about to have another. */
  resume(): void {
    if (this.holder || this.opening > 0 || !this.ward.exists()) return;
    const engine = this.living();
    if (this.restoring === engine) return;
    this.restoring = engine;
    this.failure.value = undefined;
    const proceed = () => {
      // From here on, commands queue behind the opening.
      if (this.restoring === engine && !engine.ended) this.holder = engine;
      return this.holder === engine && this.restoring === engine;
    };
    this.ward.restore(engine, proceed).then(
      (refusal) => {
        if (this.restoring !== engine) return;
        this.restoring = undefined;
        if (refusal) this.stop(refusal.problems.map(({ message }) => message).join(" "));
      },
      () => "The engine has ended, which is dealt with there.",
    );
  }

  /** Ends the engine in the middle of whatever it is doing. */
  cancel(): void {
    this.engine.end(new Error(CANCELLED));
  }

  private living(): Remote {
    if (this.engine.ended) this.current.value = this.start();
    return this.engine;
  }

  private start(): Remote {
    const engine: Remote = new Remote(this.connect, (reason) => this.recover(engine, reasonOf(reason)));
    this.ward.prepare(engine).catch(() => "The engine has ended, which is dealt with there.");
    return engine;
  }

  private recover(engine: Remote, reason: string): void {
    if (this.holder && this.restoring !== engine) this.ward.lose();
    this.holder = undefined;
    if (!engine.started.peek()) this.stop(reason);
    else if (this.opening > 0 || this.failure.peek()) return;
    else if (reason === CANCELLED || this.restarted.peek() || !this.ward.exists()) this.stop(reason);
    else {
      this.restarted.value = true;
      this.resume();
    }
  }

  private stop(reason: string): void {
    this.holder = this.restoring = undefined;
    batch(() => {
      this.failure.value = reason;
      this.ward.halt();
    });
  }

  private clear(): void {
    batch(() => {
      this.failure.value = undefined;
      this.restarted.value = false;
    });
  }
}
