// How the diagram's width is shared among the names at its sides and the heads above its columns.
import type { Description } from "../../engine/types.ts";
import { detailOf } from "../../plots/network/network-layout.ts";
import { inputNames, outputNames } from "../names.ts";

/** The width of a character of a name, roughly. */
const CHARACTER = 7.2;
const HEAD = { widest: 104, crowded: 60, least: 50 };
const TYPICAL_TILE = 40;

function gutter(role: "input" | "output", names: string[], most: number): number {
  const named = detailOf({ role, width: names.length }) === "tiles";
  const longest = named ? Math.max(...names.map(({ length }) => length)) : 0;
  return Math.max(20, Math.min(most, 12 + CHARACTER * longest));
}

/** `tail` pixels on the right are kept for an overlay. Nothing here depends on the height, which the heads affect. */
export function shareWidth(description: Description, width: number, tail: number) {
  const { stages } = description;
  const even = Math.min(HEAD.widest, width / stages.length - 2);
  // A lone output gives up its name where that would push the columns from beneath their heads.
  const nameless = tail === 0 && even < HEAD.crowded && stages.at(-1)?.width === 1;
  const names = { inputs: inputNames(description), outputs: nameless ? [""] : outputNames(description) };
  const left = gutter("input", names.inputs, 0.3 * width);
  // Where there is no room for both, the tail takes the place of the outputs' names.
  const right = tail + (tail > 0 && width < 5.5 * tail ? 0 : gutter("output", names.outputs, 0.2 * width));
  // Long names draw the columns together, and the heads must then narrow to stay above them.
  const spacing = (width - left - right - TYPICAL_TILE) / (stages.length - 1);
  const headWidth = spacing < 0.6 * even ? Math.min(even, Math.max(HEAD.least, spacing)) : even;
  return { names, left, right, headWidth };
}
