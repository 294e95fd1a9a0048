// A lesson, on the stage as embeds lay it out.
import { useEffect, useRef } from "preact/hooks";
import type { PanelId } from "../../formats/embed/presentation.ts";
import { Player } from "../../lessons/player/player.tsx";
import { FRAME } from "../../lessons/player/step-share.tsx";
import { usePlayground } from "../../panels/context.ts";
import { useSize } from "../../plots/canvas.tsx";
import { LaidOut } from "./exhibit.tsx";
import { layOut, NARROW } from "./layout.ts";
import { tell } from "./reports.ts";

const NARROW_HEIGHT = 840;

/** A step's words name what is on show, so its views never take turns. Where they are stacked, they scroll. */
function Stage({ panels }: { panels: PanelId[] }) {
  const { session, view } = usePlayground();
  const whole = useRef<HTMLDivElement>(null);
  const { width } = useSize(whole);
  const run = session.run.value;
  const layout = layOut(view.mode.value, panels, { width, height: Number.POSITIVE_INFINITY });
  return (
    <div
      ref={whole}
      class={`exhibit ${layout.kind} ${panels.length === 1 ? "single" : ""}`}
      style={{ "--wanted": `${layout.height}px` }}
    >
      {run && width > 0 && <LaidOut run={run} layout={layout} />}
    </div>
  );
}

export function Classroom() {
  useEffect(() => {
    if (parent !== window)
      tell({ subject: "lti.frameResize", height: innerWidth < NARROW ? NARROW_HEIGHT : FRAME.height });
  }, []);
  return <Player Stage={Stage} />;
}
