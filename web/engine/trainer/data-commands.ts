// What the data view and the image view ask of the trainer. A question can outlive the run it was meant for, so one
// that does not fit gets an empty answer.
import type { Engine } from "../engine.ts";
import type { Description } from "../types.ts";
import type { Unit } from "./protocol.ts";

/** An image as the network gets it, with what it is and what the network takes it for. */
export type Sighting = { row: number; pixels: Float32Array; actual: number; predicted: number; probability: number };

export type DataCommands = ReturnType<typeof dataCommands>;

export function dataCommands(engine: Engine, described: () => Description | undefined) {
  function sighting(row: number): Sighting {
    const values = engine.probeRow(row);
    const [pixels = new Float32Array(), outputs = new Float32Array()] = [values[0], values.at(-1)];
    const probability = Math.max(...outputs);
    const actual = engine.preparedRow(row).values[0]?.indexOf(1) ?? 0;
    return { row, pixels, actual, predicted: outputs.indexOf(probability), probability };
  }
  const imageStages = () => (described()?.imageSide ? (described()?.stages ?? []) : []);

  return {
    profileColumns: () => engine.profileColumns(),
    preparedRows: (rows: number[]) =>
      rows.filter((row) => row < (described()?.rows ?? 0)).map((row) => engine.preparedRow(row)),

    /** The incoming weights of some units of the first layer, one picture each. */
    weightPictures(first: number, count: number): Float32Array[] {
      const { weight = "", inputs = 0, width = 0 } = imageStages()[1] ?? {};
      const values = engine.tensors([weight])[0]?.values ?? new Float32Array();
      const units = Array.from({ length: Math.min(count, width - first) }, (_, index) => first + index);
      return units.map((unit) => values.slice(unit * inputs, (unit + 1) * inputs));
    },
    strongestImages({ stage, unit }: Unit, count: number): Sighting[] {
      const exists = unit < (imageStages()[stage]?.width ?? 0);
      return exists ? engine.strongestRows(stage, unit, count).map(sighting) : [];
    },
    /** The held-out images that the network gets most wrong. */
    mistakenImages(count: number): Sighting[] {
      if (imageStages().length === 0) return [];
      return [...engine.judge("validation", described()?.rows ?? 0, count).worst.rows].map(sighting);
    },
  };
}
