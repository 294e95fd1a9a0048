// Turns grids of numbers into pictures.
import type { Pictures } from "../engine/trainer/protocol.ts";
import type { Area, Surface } from "./canvas.tsx";
import { NEGATIVE_FILL, POSITIVE_FILL, type Rgb } from "./palette.ts";

/** The values of one of several pictures. */
export function pictureAt({ count, values }: Pictures, index: number): Float32Array {
  const size = values.length / count;
  return values.subarray(index * size, (index + 1) * size);
}

/** The largest magnitude, and at least `floor`, so that a nearly silent unit looks nearly silent. */
export function peakOf(values: ArrayLike<number>, floor = 1): number {
  let peak = floor;
  for (let index = 0; index < values.length; index++) peak = Math.max(peak, Math.abs(values[index] ?? 0));
  return peak;
}

const scratch = new Map<string, HTMLCanvasElement>();
const MOST_SCRATCH_SIZES = 40;

/** Of the exact size: a browser copies a whole canvas that is written to after it has been drawn. */
function scratchCanvas(width: number, height: number): HTMLCanvasElement {
  if (scratch.size > MOST_SCRATCH_SIZES) scratch.clear();
  const size = `${width}×${height}`;
  const canvas = scratch.get(size) ?? Object.assign(document.createElement("canvas"), { width, height });
  scratch.set(size, canvas);
  return canvas;
}

/** Pixels that start as the background and are tinted by values. */
export class Heatmap {
  private readonly image: ImageData;
  private readonly bytes: Uint8ClampedArray;

  constructor(width: number, height: number, background: Rgb) {
    this.image = new ImageData(width, height);
    this.bytes = this.image.data;
    const [pixel = 0] = new Uint32Array(Uint8Array.of(...background, 255).buffer);
    new Uint32Array(this.bytes.buffer).fill(pixel);
  }

  tint(pixel: number, colour: Rgb, share: number): void {
    const { bytes } = this;
    for (let channel = 0; channel < 3; channel++) {
      const old = bytes[4 * pixel + channel] ?? 0;
      bytes[4 * pixel + channel] = old + ((colour[channel] ?? 0) - old) * share;
    }
  }

  /** From pixel `first` on: blue above `centre` and orange below, reaching `strength` at a distance of `scale`. */
  tintSigned(first: number, values: Float32Array, scale: number, strength = 1, centre = 0): void {
    for (let index = 0; index < values.length; index++) {
      const value = ((values[index] ?? 0) - centre) / scale;
      this.tint(first + index, value < 0 ? NEGATIVE_FILL : POSITIVE_FILL, Math.min(1, Math.abs(value)) * strength);
    }
  }

  /** The pixels as an image to draw from. Heatmaps of one size share it, so draw before making the next. */
  source(): HTMLCanvasElement {
    const canvas = scratchCanvas(this.image.width, this.image.height);
    canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    return canvas;
  }

  draw({ context }: Surface, { x, y, width, height }: Area): void {
    context.drawImage(this.source(), x, y, width, height);
  }
}
