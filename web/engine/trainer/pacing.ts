import type { Engine } from "../engine.ts";
import type { Progress } from "../types.ts";

export const speeds = ["slow", "watch", "fast", "instant"] as const;
export type Speed = (typeof speeds)[number];

/**
 * Updates per second at a given step. A rate r that doubles every T seconds has made
 * (r − r₀)·T / ln 2 steps, so it follows from the step alone and a pause needs no clock.
 */
export function stepsPerSecond(speed: Speed, step: number): number {
  switch (speed) {
    case "slow":
      return 2;
    case "watch":
      return 10 + (step * Math.LN2) / 2;
    case "fast":
      return 200 + step * Math.LN2;
    case "instant":
      return Number.POSITIVE_INFINITY;
  }
}

/** Short enough that a command never waits long, long enough that yielding costs about 1%. */
const SLICE_MS = 8;

/** How many steps fit in a slice, given that `steps` just took `elapsedMs`. Coarse clocks can read zero. */
export function nextSliceSteps(steps: number, elapsedMs: number): number {
  return Math.max(1, Math.floor(steps * Math.min(4, SLICE_MS / elapsedMs)));
}

/** Advances a run by as many steps as fit in a slice, which it learns as it goes. */
export class Slicer {
  /** The time spent in all its slices. */
  seconds = 0;
  private steps = 1;
  private readonly engine: Pick<Engine, "advance">;

  constructor(engine: Pick<Engine, "advance">) {
    this.engine = engine;
  }

  advance(most = Number.POSITIVE_INFINITY): Progress {
    const began = performance.now();
    const progress = this.engine.advance(Math.min(most, this.steps));
    const elapsed = performance.now() - began;
    this.seconds += elapsed / 1000;
    if (most >= this.steps) this.steps = nextSliceSteps(this.steps, elapsed);
    return progress;
  }
}

/** While training is flat out, frames get this share of the time. */
const FRAME_SHARE = 0.08;

/** Cheap frames are spaced too: painting them takes a core that training may need. */
const LEAST_REST_MS = 80;

export function restAfterFrame(costMs: number): number {
  return Math.max(LEAST_REST_MS, costMs * (1 / FRAME_SHARE - 1));
}
