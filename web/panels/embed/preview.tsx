// The embed itself, in a real frame that can be resized.
import { MoveDiagonal2 } from "lucide-preact";
import type { TargetedPointerEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ControlId } from "../../formats/embed/controls.ts";
import { type FrameMessage, HOSTED, type HostMessage } from "../../formats/embed/messages.ts";
import { HEIGHTS, type Presentation } from "../../formats/embed/presentation.ts";
import { type Size, useSize } from "../../plots/canvas.tsx";
import { NumberInput } from "../controls/inputs.tsx";
import { Segmented } from "../controls/segmented.tsx";

export const USUAL_SIZE = { width: 700, height: 500 };
const SIZES = { Page: USUAL_SIZE, Slide: { width: 940, height: 560 }, Phone: { width: 360, height: 640 } };
const WIDTHS = { least: 280, most: 2000 };
const USES = [
  { value: true, label: "Arrange" },
  { value: false, label: "Try it" },
];

const within = (value: number, { least, most }: typeof WIDTHS) => Math.round(Math.min(most, Math.max(least, value)));

type FrameProps = { link: string; presentation: Presentation; onControl(id: ControlId): void };

function Frame({
  link,
  presentation,
  arranging,
  size,
  scale,
  onControl,
}: FrameProps & { arranging: boolean; size: Size; scale: number }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [greeted, setGreeted] = useState(false);
  const send = (message: HostMessage) => frame.current?.contentWindow?.postMessage(message, "*");

  useEffect(() => {
    const receive = ({ source, data }: MessageEvent<FrameMessage>) => {
      if (source !== frame.current?.contentWindow) return;
      if (data.subject === "mlp.hello") setGreeted(true);
      if (data.subject === "mlp.control") onControl(data.id);
    };
    addEventListener("message", receive);
    return () => removeEventListener("message", receive);
  }, [onControl]);

  // A different space makes it a different attribute, so that whatever was tried is put back.
  const experiment = arranging ? link : `${link} `;
  const presented = JSON.stringify(presentation);
  useEffect(() => void (greeted && send({ subject: "mlp.open", attributes: { experiment } })), [greeted, experiment]);
  useEffect(() => {
    if (greeted) send({ subject: "mlp.present", presentation: JSON.parse(presented), arranging });
  }, [greeted, experiment, presented, arranging]);

  return (
    <iframe
      ref={frame}
      title="Preview of the embed"
      {...size}
      style={{ scale: `${scale}` }}
      src={new URL(HOSTED, location.href).href}
    />
  );
}

export function Preview({ size, onSize, ...shown }: FrameProps & { size: Size; onSize(size: Size): void }) {
  const [arranging, setArranging] = useState(true);
  const resize = ({ width = size.width, height = size.height }: Partial<Size>) =>
    onSize({ width: within(width, WIDTHS), height: within(height, HEIGHTS) });

  // A frame that is wider than its room is shown smaller.
  const mat = useRef<HTMLDivElement>(null);
  const scale = Math.min(1, useSize(mat).width / size.width || 1);

  /** Where the corner was taken, and how many of the frame's pixels one of the screen's then was. */
  const grip = useRef({ ...size, clientX: 0, clientY: 0, rate: 1 });
  function take({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>): void {
    currentTarget.setPointerCapture(pointerId);
    const shown = currentTarget.parentElement?.getBoundingClientRect() ?? size;
    grip.current = { ...size, clientX, clientY, rate: size.width / shown.width };
  }
  function drag({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { width, height, rate, ...from } = grip.current;
    resize({ width: width + rate * (clientX - from.clientX), height: height + rate * (clientY - from.clientY) });
  }

  return (
    <section class="builder-preview" aria-label="Preview">
      <header>
        <Segmented label="Clicks" value={arranging} choices={USES} onChange={setArranging} />
        <p class="legend">
          {arranging ? (
            <>
              Click a control:
              <span>
                <i class="state editable" /> editable
              </span>
              <span>
                <i class="state locked" /> locked
              </span>
              <span>
                <i class="state hidden" /> hidden
              </span>
            </>
          ) : (
            "This is what students get."
          )}
        </p>
        <Segmented
          label="Size"
          value={Object.values(SIZES).find(({ width, height }) => width === size.width && height === size.height)}
          choices={Object.entries(SIZES).map(([label, value]) => ({ label, value }))}
          onChange={onSize}
        />
        <div class="builder-size">
          <NumberInput aria-label="Width" text={`${size.width}`} onChange={(width) => resize({ width })} /> ×
          <NumberInput aria-label="Height" text={`${size.height}`} onChange={(height) => resize({ height })} />
        </div>
      </header>
      <div ref={mat} class="builder-mat">
        <div class="builder-frame" style={{ width: `${scale * size.width}px`, height: `${scale * size.height}px` }}>
          <Frame {...shown} {...{ arranging, size, scale }} />
          <div class="builder-handle" aria-hidden="true" onPointerDown={take} onPointerMove={drag}>
            <MoveDiagonal2 />
          </div>
        </div>
      </div>
    </section>
  );
}
