// The inputs, bent by each layer in turn.
import { Pause, Play } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { Canvas } from "../../plots/canvas.tsx";
import { drawMorph } from "../../plots/output/morph.ts";
import { usePlayground } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { Slider } from "../controls/inputs.tsx";
import { useInside } from "../inside.ts";
import { stageName } from "../names.ts";

const LAYER_MS = 1600;

function explain({ description }: Run, stage: number, hasBoundary: boolean): string {
  const { width = 0 } = description.stages[stage] ?? {};
  const seenAs = width > 2 ? `Its ${width} dimensions are flattened to two.` : "Each axis is one of its values.";
  const what = stage === 0 ? "The data as it enters." : "The data as this layer passes it on.";
  return `${what} ${seenAs}${hasBoundary ? " All that the output does is draw the straight line." : ""}`;
}

export function Space({ run }: { run: Run }) {
  const seen = useInside(run, "morph", []);
  const last = run.description.stages.length - 2;
  const wanted = usePlayground().view.inspect.depth;
  const [playing, setPlaying] = useState(() => !matchMedia("(prefers-reduced-motion: reduce)").matches);
  const depth = Math.min(wanted.value, last);
  const moving = playing && depth < last;

  const ready = seen !== undefined;
  useLayoutEffect(() => {
    if (!moving || !ready) return;
    let before = performance.now();
    let frame = requestAnimationFrame(function tick() {
      const now = performance.now();
      wanted.value = Math.min(last, wanted.peek() + (now - before) / LAYER_MS);
      before = now;
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [moving, ready, wanted, last]);

  if (!seen) return null;
  const stage = Math.min(Math.round(depth), seen.answer.stages.length - 1);
  const name = stageName(seen.run.description, stage);
  const toggle = () => {
    if (depth === last) wanted.value = 0;
    setPlaying(!moving);
  };
  return (
    <>
      <div class="picture-room">
        <Canvas
          draw={(surface) => drawMorph(surface, seen.run, seen.answer, depth)}
          summary={`The examples as ${name} sees them.`}
        />
        <p>
          <b>{name}</b>
        </p>
      </div>
      {last > 0 && (
        <div class="scrubber">
          <IconButton
            icon={moving ? Pause : Play}
            label={moving ? "Pause the morph" : "Play the morph"}
            onClick={toggle}
          />
          <Slider
            label="Depth"
            valueText={name}
            min={0}
            max={last}
            step={0.05}
            value={depth}
            onInput={(to) => {
              setPlaying(false);
              wanted.value = to;
            }}
          />
        </div>
      )}
      <footer>
        <p>{explain(seen.run, stage, stage === last && seen.answer.boundary.length > 0)}</p>
      </footer>
    </>
  );
}
