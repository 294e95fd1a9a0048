// Which image is passed through the network on show.
import type { Run } from "../../engine/trainer/protocol.ts";

/** A row of the data with its class, or a drawing. Each stroke is x₀, y₀, x₁, y₁, … */
export type Image = { row: number; actual: number } | { strokes: number[][] };

/** The held-out examples in turn, over and over. */
export function heldOutImage({ examples: { rows, targets, heldOut, count } }: Run, turn: number): Image {
  const first = Math.max(0, heldOut.indexOf(1));
  const index = first + (turn % (count - first));
  return { row: rows[index] ?? 0, actual: targets[index] ?? 0 };
}
