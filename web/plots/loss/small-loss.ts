// A run's losses in miniature, on the timeline's logarithmic time.
import type { History } from "../../engine/types.ts";
import { plotIn, setText } from "../axes.ts";
import type { Surface } from "../canvas.tsx";
import { css } from "../palette.ts";

const MARGIN = 14;

export function drawSmallLoss(surface: Surface, { steps, train, validation }: History): void {
  const { context, palette, width, height } = surface;
  // A loss that explodes leaves the picture by the top.
  const first = train[0] ?? 1;
  const top = Math.min(1.3 * Math.max(...train), 30 * first);
  const area = { x: MARGIN, y: MARGIN, width: width - 2 * MARGIN, height: height - 2 * MARGIN - 8 };
  const { x, y } = plotIn(area, { left: 0, right: Math.log1p(steps.at(-1) ?? 1), bottom: 0, top });
  context.fillStyle = css(palette.line);
  context.fillRect(area.x, y(0), area.width, 1);
  for (const losses of [validation, train]) {
    context.beginPath();
    for (const [index, step] of steps.entries()) {
      context.lineTo(x(Math.log1p(step)), y(Math.min(losses[index] ?? 0, 9 * top)));
    }
    Object.assign(context, { strokeStyle: css(palette.ink), lineWidth: 1.75, lineJoin: "round" });
    context.setLineDash(losses === train ? [] : [5, 4]);
    context.stroke();
  }
  setText(surface, "right");
  context.fillText("loss by step", area.x + area.width, y(0) + 11);
}
