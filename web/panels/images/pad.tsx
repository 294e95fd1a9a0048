// A pad to draw a digit on, beside the network's answer.
import { Eraser, Shuffle } from "lucide-preact";
import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { formatPercent } from "../../plots/format.ts";
import { drawPixels } from "../../plots/output/images.ts";
import { css } from "../../plots/palette.ts";
import { heldOutImage } from "../../state/looking/images.ts";
import { usePlayground } from "../context.ts";

/** Positions are shares of the pad's side. */
type Position = [x: number, y: number];

const PEN_WIDTH = 0.075;
const LEAST_MOVE = 0.008;
const KEY_MOVE = 0.07;
const ARROWS: Record<string, Position> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const onPad = (share: number) => Math.round(1000 * Math.max(0, Math.min(1, share))) / 1000;

function drawStrokes({ context, width, palette }: Surface, strokes: number[][]): void {
  context.strokeStyle = css(palette.ink);
  context.lineWidth = PEN_WIDTH * width;
  context.lineCap = context.lineJoin = "round";
  for (const stroke of strokes) {
    const [x = 0, y = 0] = stroke;
    context.beginPath();
    context.moveTo(x * width - 0.01, y * width); // so that a tap leaves a dot
    for (let i = 0; i < stroke.length; i += 2) context.lineTo((stroke[i] ?? 0) * width, (stroke[i + 1] ?? 0) * width);
    context.stroke();
  }
}

function Paper() {
  const { session, view } = usePlayground();
  const image = view.image.value;
  const strokes = image && "strokes" in image ? image.strokes : undefined;
  const pixels = session.frame.value?.probe?.values[0];
  const penDown = useRef(false);
  const [keyPen, setKeyPen] = useState<Position>();

  function trace([x, y]: Position, begin: boolean): void {
    const drawn = view.image.peek();
    const before = drawn && "strokes" in drawn ? drawn.strokes : [];
    const stroke = begin ? [] : (before.at(-1) ?? []);
    if (Math.hypot(x - (stroke.at(-2) ?? -1), y - (stroke.at(-1) ?? -1)) < LEAST_MOVE) return;
    view.image.value = { strokes: [...(begin ? before : before.slice(0, -1)), [...stroke, x, y]] };
  }

  function onPointer(event: TargetedPointerEvent<HTMLElement>): void {
    const { currentTarget, pointerId, clientX, clientY, button, type } = event;
    const begin = type === "pointerdown" && button === 0;
    if (begin) currentTarget.setPointerCapture(pointerId);
    else if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { x, y, width, height } = currentTarget.getBoundingClientRect();
    trace([onPad((clientX - x) / width), onPad((clientY - y) / height)], begin);
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    const [arrow, [x, y] = [0.5, 0.2]] = [ARROWS[event.key], keyPen];
    if (!arrow && event.key !== "Enter") return;
    event.preventDefault();
    const to: Position = arrow ? [onPad(x + KEY_MOVE * arrow[0]), onPad(y + KEY_MOVE * arrow[1])] : [x, y];
    if (!arrow) penDown.current = !penDown.current;
    if (penDown.current) trace(to, !arrow);
    setKeyPen(to);
  }

  return (
    <div
      class="paper"
      role="application"
      aria-roledescription="drawing pad"
      aria-label="Draw a digit. Arrow keys move the pen, and Enter lowers or lifts it."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys, so it must take focus
      tabIndex={0}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onKeyDown={onKeyDown}
      onBlur={() => {
        penDown.current = false;
        setKeyPen(undefined);
      }}
    >
      <Canvas
        draw={(surface) =>
          strokes ? drawStrokes(surface, strokes) : pixels && drawPixels(surface, pixels, undefined, 0.45)
        }
      />
      {keyPen && <i class="pen" style={{ left: `${100 * keyPen[0]}%`, top: `${100 * keyPen[1]}%` }} />}
      <span class="unseen" aria-live="polite">
        {keyPen && (penDown.current ? "Pen down" : "Pen up")}
      </span>
      {!strokes?.length && <span class="invitation">Draw a digit here</span>}
    </div>
  );
}

function Answer({ run }: { run: Run }) {
  const { session, view } = usePlayground();
  const frame = session.frame.value;
  const image = view.image.value ?? heldOutImage(run, 0);
  const { classes } = run.description;
  const blank = "strokes" in image && image.strokes.length === 0;
  const probabilities = [...((!blank && frame?.probe?.values.at(-1)) || classes.map(() => 0))];
  const best = blank ? -1 : probabilities.indexOf(Math.max(...probabilities));
  const truth = "row" in image ? `this ${classes[image.actual]}` : "your drawing";
  return (
    <div class="answer">
      <p aria-live={frame?.running ? "off" : "polite"}>
        {blank ? (
          "Nothing drawn yet"
        ) : (
          <>
            Reads {truth} as <strong>{classes[best]}</strong>
          </>
        )}
      </p>
      <ol aria-label="Probabilities">
        {classes.map((name, index) => (
          <li key={name} class={index === best ? "best" : undefined}>
            <span>{name}</span> <i style={{ "--share": probabilities[index] }} />{" "}
            <span>{formatPercent(probabilities[index] ?? 0)}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}

export function Pad({ run }: { run: Run }) {
  const { view } = usePlayground();
  const shown = useRef(0);
  return (
    <div class="pad">
      <Paper />
      <Answer run={run} />
      <div class="pad-tools">
        <button type="button" class="button outlined" onClick={() => (view.image.value = { strokes: [] })}>
          <Eraser /> Clear
        </button>
        <button
          type="button"
          class="button outlined"
          onClick={() => (view.image.value = heldOutImage(run, ++shown.current))}
        >
          <Shuffle /> Unseen digit
        </button>
      </div>
    </div>
  );
}
