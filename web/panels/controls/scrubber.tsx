import type { ComponentChildren, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { layoutBox } from "../../plots/canvas.tsx";
import { formatCount } from "../../plots/format.ts";
import { timeAxis } from "../../plots/loss/time-axis.ts";
import { usePlayground } from "../context.ts";
import { useGate } from "./gate.ts";
import { NumberInput } from "./inputs.tsx";

/** A drag that comes this many pixels near a mark lands on it. */
const PULL = 4;

type Props = {
  step: number;
  last: number;
  /** Where the chart's axis ends, if that is later than the last step. */
  end?: number;
  marks?: number[];
  /** Whether the run is still on its way to a step. */
  busy?: boolean;
  /** `dragging` says that more is to come. */
  onSeek(step: number, dragging: boolean): void;
  children: ComponentChildren;
};

/** Like the axis, the long strides are logarithmic. */
function stepAfterKey({ key, shiftKey }: KeyboardEvent, step: number, last: number): number | undefined {
  const stride = shiftKey ? 10 : 1;
  const steps: Record<string, number> = {
    ArrowLeft: step - stride,
    ArrowDown: step - stride,
    ArrowRight: step + stride,
    ArrowUp: step + stride,
    PageDown: Math.floor(step / 2),
    PageUp: 2 * step || 1,
    Home: 0,
    End: last,
  };
  return steps[key];
}

/** The typed alternative to dragging. It reads as text until it is pressed, so that a running count stays calm. */
export function StepInput({ step, onChange }: { step: number; onChange(step: number): void }) {
  const [typing, setTyping] = useState(false);
  const holder = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!typing) return;
    const input = holder.current?.querySelector("input");
    input?.focus();
    input?.select();
  }, [typing]);
  if (useGate("rewind").disabled) return <b>{formatCount(step)}</b>;
  return (
    <b
      ref={holder}
      class="step-input"
      onFocusOut={({ target }) => target instanceof HTMLInputElement && setTyping(false)}
    >
      {typing ? (
        <NumberInput aria-label="Step" text={formatCount(step)} onChange={onChange} />
      ) : (
        <button
          type="button"
          aria-label={`Type a step: ${formatCount(step)}`}
          title="Type a step"
          onFocus={() => setTyping(true)}
          onClick={() => setTyping(true)}
        >
          {formatCount(step)}
        </button>
      )}
    </b>
  );
}

/** Makes a chart with a time axis into a slider. */
export function Scrubber({ step, last, end = last, marks = [], busy = false, onSeek, children }: Props) {
  const { disabled, ...gate } = useGate("rewind");
  const dragged = useRef<number | undefined>(undefined);
  // A key may be pressed again before the step that it asked for is on show.
  const asked = useRef({ shown: step, step });
  if (asked.current.shown !== step) asked.current = { shown: step, step };
  // A screen reader says each new value of a slider in focus, so the value waits until the run rests.
  const spoken = useRef(step);
  const playing = usePlayground().session.playing.value;
  if (!playing) spoken.current = step;

  function drag({ offsetX: x, currentTarget }: TargetedPointerEvent<HTMLElement>): void {
    const axis = timeAxis(layoutBox(currentTarget), end);
    const to = Math.min(last, marks.find((mark) => Math.abs(axis.x(mark) - x) <= PULL) ?? axis.stepAt(x));
    if (to !== dragged.current) onSeek(to, true);
    dragged.current = to;
  }

  function release(): void {
    if (dragged.current !== undefined) onSeek(dragged.current, false);
    dragged.current = undefined;
  }
  // A chart that goes in the middle of a drag, as when the mode changes, hears no more of the pointer.
  useLayoutEffect(() => release, []);

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    const to = stepAfterKey(event, asked.current.step, last);
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    asked.current.step = Math.max(0, Math.min(last, to));
    onSeek(asked.current.step, false);
  }

  return (
    <div class="chart">
      {children}
      <div
        {...gate}
        hidden={disabled}
        class="time-slider"
        role="slider"
        tabIndex={0}
        aria-label="Timeline"
        aria-busy={busy}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={Math.min(spoken.current, last)}
        aria-valuetext={playing ? "training" : `step ${formatCount(step)} of ${formatCount(last)}`}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          // A finger may be about to scroll the page, so it seeks only once it moves sideways or lifts.
          if (event.pointerType !== "touch") drag(event);
        }}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
        onPointerUp={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
        onLostPointerCapture={release}
      />
    </div>
  );
}
