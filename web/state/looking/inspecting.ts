import { signal } from "@preact/signals";

export const inspections = ["spread", "slopes", "space", "pieces", "collapse"] as const;
export type Inspection = (typeof inspections)[number];

/** Where the controls of Inspect's pages stand. */
export class Inspecting {
  /** Slopes: the stage shown unless a neuron is selected, and the marker on its curve. */
  readonly stage = signal(1);
  readonly z = signal(1);
  /** Space: 0 is the inputs and 1 the first layer. */
  readonly depth = signal(0);
  /** Pieces: the neuron shown unless one is pointed at, and whether to look beyond the data. */
  readonly piece = signal(0);
  readonly zoomedOut = signal(false);
}
