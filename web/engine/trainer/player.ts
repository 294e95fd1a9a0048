import type { Engine } from "../engine.ts";
import { Slicer, type Speed, stepsPerSecond } from "./pacing.ts";
import type { Start } from "./protocol.ts";

/** A paced run that falls further behind than this gives up the lost time. */
const LONGEST_CATCH_UP_MS = 100;
const IDLE_MS = 8;

/** Advances an engine in short slices, at a speed or towards a step, yielding to messages in between. */
export class Player {
  speed: Speed = "watch";
  playing = false;
  seeking: number | undefined;
  /** Whether training is using all the time it is given. */
  flatOut = false;
  /** What the engine threw during a slice. It cannot be used afterwards. */
  failure: unknown;

  private until = Number.POSITIVE_INFINITY;
  private slicer: Slicer;
  private owedSteps = 0;
  private lastTick = 0;
  private looping = false;
  private readonly engine: Engine;
  private readonly onSteps: () => void;

  constructor(engine: Engine, onSteps: () => void) {
    this.engine = engine;
    this.onSteps = onSteps;
    this.slicer = new Slicer(engine);
  }

  get running(): boolean {
    return this.playing || this.seeking !== undefined;
  }

  /** Replays to `step`, then plays on or rests there. */
  go({ step, play, until = Number.POSITIVE_INFINITY }: Start): void {
    const reached = this.engine.rewind(step).step;
    this.seeking = reached < step ? step : undefined;
    this.until = until;
    this.playing = play;
    this.slicer = new Slicer(this.engine);
    this.begin();
  }

  play(): void {
    this.playing = true;
    this.begin();
  }

  pause(): void {
    this.playing = false;
    this.seeking = undefined;
  }

  /** Replays without yielding for a moment, so that a short replay is over, and flat-out play has begun, before anything is drawn. */
  catchUp(milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    while (this.seeking !== undefined && performance.now() < deadline) this.slice();
    if (this.playing && this.seeking === undefined && this.speed === "instant") this.slice();
  }

  private begin(): void {
    this.owedSteps = 0;
    this.lastTick = performance.now();
    if (!this.looping && this.running) void this.loop();
  }

  private async loop(): Promise<void> {
    this.looping = true;
    // A message comes back at once, where a nested timer waits 4 ms. Safari has no scheduler.yield.
    const { port1, port2 } = new MessageChannel();
    try {
      while (this.running) {
        await new Promise((resume) => {
          port1.onmessage = resume;
          if (this.flatOut || this.seeking !== undefined) port2.postMessage(null);
          else setTimeout(resume, IDLE_MS);
        });
        if (this.running) this.slice();
      }
    } catch (error) {
      this.failure = error;
      this.pause();
      this.onSteps();
    }
    port1.close();
    this.looping = this.flatOut = false;
  }

  private slice(): void {
    const due = this.stepsDue();
    const { step } = this.engine.progress();
    this.flatOut = false;
    if (due === 0) return;

    const progress = this.slicer.advance(step < this.until ? Math.min(due, this.until - step) : due);
    this.flatOut = due > progress.step - step;
    this.owedSteps = this.flatOut ? 0 : this.owedSteps % 1;

    if (progress.status !== "training" || progress.step === this.until) this.pause();
    else if (progress.step === this.seeking) this.seeking = undefined;
    this.onSteps();
  }

  private stepsDue(): number {
    const { step } = this.engine.progress();
    const now = performance.now();
    const seconds = Math.min(now - this.lastTick, LONGEST_CATCH_UP_MS) / 1000;
    this.lastTick = now;
    if (this.seeking !== undefined) return this.seeking - step;
    const rate = stepsPerSecond(this.speed, step);
    if (!Number.isFinite(rate)) return rate;
    this.owedSteps += rate * seconds;
    return Math.floor(this.owedSteps);
  }
}
