import { css, NEGATIVE_FILL, POSITIVE_FILL } from "../../plots/palette.ts";
import "./strip.css";
import { written } from "./written.ts";

/** A value of this size gets the strongest tint under which its digits can still be read. */
const FULL = { size: 3, tint: 0.48 };

function tint(value: number): string {
  const share = Math.sqrt(Math.min(1, Math.abs(value) / FULL.size));
  return css(value < 0 ? NEGATIVE_FILL : POSITIVE_FILL, FULL.tint * share);
}

/** A vector as a row of tinted numbers. As `gates`, those at zero are drawn shut. */
export function Strip({ values, gates = false }: { values: number[]; gates?: boolean }) {
  return (
    <div class="strip">
      {values.map((value, index) => (
        <span key={index} class={gates && value === 0 ? "shut" : ""} style={{ background: tint(value) }}>
          {written(value, Math.abs(value) < 10 ? 1 : 0)}
        </span>
      ))}
    </div>
  );
}
