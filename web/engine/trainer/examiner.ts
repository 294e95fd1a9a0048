import type { Engine } from "../engine.ts";
import type { Diagnosis } from "../types.ts";

/** In motion, a run is examined again once its step has changed by this share. */
const STRIDE = 0.15;

/** Diagnoses for frames. They cost a backward pass, so only a frame at rest always gets fresh ones. */
export function examiner(engine: Engine): (run: number, moving: boolean) => Diagnosis[] {
  let last = { run: -1, step: 0, diagnoses: [] as Diagnosis[] };
  return (run, moving) => {
    const { step } = engine.progress();
    const recent = moving && run === last.run && Math.abs(step - last.step) < STRIDE * last.step;
    if (!recent) last = { run, step, diagnoses: engine.diagnose() };
    return last.diagnoses;
  };
}
