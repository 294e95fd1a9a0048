import { useCallback } from "preact/hooks";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { classStyle, drawLabelled, drawMark } from "../../plots/marks.ts";
import { signedColour } from "../../plots/palette.ts";

type Props = { index?: number; labels?: number; value?: number; hollow?: boolean };

/** The mark of class `index` (or of that label, among so many `labels`), of a `value` from −1 to 1, or a plain one. */
export function Swatch({ index, labels, value, hollow = false }: Props) {
  const draw = useCallback(
    (surface: Surface) => {
      const { width, height, palette } = surface;
      const colour = value === undefined ? palette.muted : signedColour(value, palette);
      const mark = { x: width / 2, y: height / 2, radius: width * 0.31, hollow, colour };
      const has = Array.from({ length: labels ?? 0 }, (_, label) => label === index);
      if (labels) drawLabelled(surface, { ...mark, radius: width * 0.4 }, has);
      else drawMark(surface, index === undefined ? mark : { ...mark, ...classStyle(index) });
    },
    [index, labels, value, hollow],
  );
  return (
    <span class="swatch">
      <Canvas draw={draw} />
    </span>
  );
}
