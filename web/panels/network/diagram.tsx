import type { ComponentChildren, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Run, Unit } from "../../engine/trainer/protocol.ts";
import type { Description } from "../../engine/types.ts";
import { Canvas, useSize } from "../../plots/canvas.tsx";
import { formatNumber } from "../../plots/format.ts";
import { peakOf } from "../../plots/heatmap.ts";
import { drawNetwork } from "../../plots/network/network.ts";
import {
  gradientsHeight,
  type Layout,
  layOut,
  placeHeads,
  unitAt,
  WIDEST_PICTURED,
  wireAt,
} from "../../plots/network/network-layout.ts";
import { same } from "../../state/editing/changes.ts";
import type { Selection } from "../../state/view.ts";
import { useFrameRequest, usePlayground } from "../context.ts";
import { Evidence } from "../diagnosis/evidence.tsx";
import { stageName, unitName } from "../names.ts";
import { StageHead } from "./stage-head.tsx";
import { shareWidth } from "./widths.ts";

/** A head needs this much for its − and +. */
const STEPPER_WIDTH = { mouse: 74, finger: 88 };
const ARROWS: Record<string, [stages: number, units: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [0, Number.NEGATIVE_INFINITY],
  End: [0, Number.POSITIVE_INFINITY],
};

function neighbour({ stages }: Description, from: Unit, [across, down]: [number, number]): Unit {
  const clamp = (value: number, count: number) => Math.max(0, Math.min(count - 1, value));
  const stage = clamp(from.stage + across, stages.length);
  return { stage, unit: clamp(from.unit + down, stages[stage]?.width ?? 1) };
}

export type DrawingProps = { description: Description; layout: Layout; names: { inputs: string[]; outputs: string[] } };

/** Another drawing of the same network. It keeps `tail` pixels on the right for itself. */
type Overlay = { tail: number; draw(props: DrawingProps): ComponentChildren; onSelect(selection: Selection): void };

function Responses({ description, layout, names }: DrawingProps) {
  const { session, view } = usePlayground();
  useFrameRequest({ widestPictured: WIDEST_PICTURED });
  const frame = session.frame.value;
  const focus = view.hover.value ?? view.selection.value;
  const summary = frame?.stages?.flatMap(({ weights }, stage) => {
    if (!weights) return [];
    const largest = formatNumber(peakOf(weights.values, 0), 2);
    return `${stageName(description, stage)}: the strongest weight drawn has size ${largest}.`;
  });
  return (
    <Canvas
      draw={(surface) => frame && drawNetwork(surface, { layout, description, frame, names, focus })}
      summary={summary?.join(" ")}
    />
  );
}

/** The canvas, as one tab stop: arrows move between units and Enter inspects. */
function Picture({ overlay, ...drawing }: DrawingProps & { overlay: Overlay | undefined }) {
  const { description, layout } = drawing;
  const { view } = usePlayground();
  const hover = view.hover.value;
  const focus = hover ?? view.selection.value;

  const point = (to: Selection | undefined) => {
    if (!same(to, view.hover.peek())) view.hover.value = to;
  };
  const select = (to: Selection | undefined) => {
    view.select(to);
    if (to) overlay?.onSelect(to);
  };
  const under = ({ offsetX: x, offsetY: y, pointerType }: TargetedPointerEvent<HTMLElement>) =>
    unitAt(layout, { x, y }) ?? wireAt(layout, { x, y }, pointerType === "touch" ? 16 : 7);

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    const arrow = ARROWS[event.key];
    if (arrow) point(focus ? neighbour(description, focus, arrow) : { stage: 0, unit: 0 });
    else if (event.key === "Enter") select(focus);
    else return;
    event.preventDefault();
  }

  return (
    <div
      class={hover ? "diagram-picture pointing" : "diagram-picture"}
      role="application"
      aria-roledescription="diagram"
      aria-label={`Network of ${description.stages.map(({ width }) => width).join(", then ")} neurons. Arrow keys move between neurons and Enter inspects one.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys, so it must take focus
      tabIndex={0}
      onKeyDown={onKeyDown}
      onBlur={() => point(undefined)}
      onPointerMove={(event) => event.pointerType !== "touch" && point(under(event))}
      onPointerLeave={() => point(undefined)}
      onPointerUp={(event) => select(!overlay && same(under(event), view.selection.peek()) ? undefined : under(event))}
    >
      {overlay ? overlay.draw(drawing) : <Responses {...drawing} />}
      {!overlay && <Evidence layout={layout} />}
      <span class="unseen" aria-live="polite">
        {hover && unitName(description, hover)}
      </span>
    </div>
  );
}

export function Diagram({ run: { description }, overlay }: { run: Run; overlay?: Overlay }) {
  const { stages } = description;
  const [whole, heads] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const size = useSize(whole);
  const top = useSize(heads).height;
  const tail = overlay?.tail ?? 0;

  const charted = usePlayground().treatment.diagnosis.value?.id === "vanishing-gradients" && !overlay;

  const { names, layout, headWidth } = useMemo(() => {
    const { names, left, right, headWidth } = shareWidth(description, size.width, tail);
    const room = { ...size, height: size.height - (charted ? gradientsHeight(size) : 0) };
    return { names, headWidth, layout: layOut(stages, room, { left, right, top }, description.imageSide) };
  }, [description, size, top, tail, charted]);

  const narrow = headWidth < STEPPER_WIDTH[matchMedia("(pointer: coarse)").matches ? "finger" : "mouse"];
  const lefts = placeHeads(layout, headWidth + 2, size.width);
  return (
    <div class="diagram-scroller">
      <div ref={whole} class="diagram" style={{ "--stages": stages.length }}>
        <Picture description={description} layout={layout} names={names} overlay={overlay} />
        <div ref={heads} class={narrow ? "stage-heads narrow" : "stage-heads"}>
          {stages.map((stage, index) => (
            <div
              key={`${stage.role} ${stage.layer}`}
              class="stage-head"
              style={{ left: `${(lefts[index] ?? 0) + 1}px`, width: `${headWidth}px` }}
            >
              <StageHead description={description} stage={stage} />
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
