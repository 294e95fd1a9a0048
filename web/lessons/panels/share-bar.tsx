import { formatPercent } from "../../plots/format.ts";
import { classColour, css } from "../../plots/palette.ts";
import "./share-bar.css";

/** `index` is the class. `wanted` marks a share to aim at. */
type Props = { index: number; share: number; wanted?: number | undefined; decimals?: number };

/** One class's probability, as a bar and a figure. */
export function ShareBar({ index, share, wanted, decimals }: Props) {
  return (
    <div class="share-bar">
      <span>
        <i style={{ width: `${100 * share}%`, background: css(classColour(index)) }} />
        {wanted !== undefined && (
          <span role="img" aria-label={`Aim for ${formatPercent(wanted)}.`} style={{ left: `${100 * wanted}%` }} />
        )}
      </span>
      <b>{formatPercent(share, decimals)}</b>
    </div>
  );
}
