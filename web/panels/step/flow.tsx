// The diagram in Step: turns a moment into the picture's terms, and runs its pulses.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { thin } from "../../engine/trainer/frame.ts";
import { Canvas } from "../../plots/canvas.tsx";
import { formatNumber } from "../../plots/format.ts";
import { drawFlow, type FlowStage } from "../../plots/network/flow.ts";
import { usePlayground } from "../context.ts";
import { stageName } from "../names.ts";
import type { DrawingProps } from "../network/diagram.tsx";
import type { Traced } from "./arithmetic/traced.ts";
import { labelOf } from "./example-panel.tsx";
import type { Moment } from "./moment.ts";
import { titleOf } from "./narration.ts";

const TRAVEL_MS = 800;
const MOST_SPOKEN = 12;

/** Runs from 0 to 1 whenever `key` changes. With reduced motion it is always 1. */
function useTravel(key: string): number {
  const [travel, setTravel] = useState({ key, share: 1 });
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  useEffect(() => {
    const began = performance.now();
    let frame = requestAnimationFrame(function tick() {
      const share = still ? 1 : Math.min(1, (performance.now() - began) / TRAVEL_MS);
      setTravel({ key, share });
      if (share < 1) frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [key, still]);
  return still ? 1 : travel.key === key ? travel.share : 0;
}

function stagesOf(traced: Traced): FlowStage[] {
  return traced.stages.map(({ width, inputs }, stage) => {
    const [last, linear] = [traced.last(stage), traced.linear(stage)];
    const values = stage === traced.lastStage ? traced.outputs("predictions") : traced.units(last, "values");
    if (stage === 0) return { values };
    const tensor = traced.tensor(linear, "weight");
    const matrix = (of: Float32Array) => thin({ name: "", shape: [width, inputs], values: of });
    return {
      values,
      mask: traced.operation(last).kind === "dropout" ? traced.units(last, "slopes") : undefined,
      layer: {
        inputs: traced.units(linear - 1, "values"),
        errors: traced.units(linear, "gradients"),
        weights: matrix(tensor.values),
        gradients: matrix(tensor.gradients),
        updated: matrix(tensor.updated),
      },
    };
  });
}

/** The numbers in the layer that the walk has reached, unless a quiz is asking for them. */
function summarise({ traced, beat, focus, concealed }: Moment, stages: FlowStage[]): string {
  const title = `${titleOf(traced, beat)}.`;
  const { values, layer } = stages[focus.stage] ?? {};
  const backward = beat.phase === "backward" || beat.phase === "update";
  const numbers = backward ? layer?.errors : values;
  if (concealed || !numbers) return title;
  const listed = Array.from(numbers.subarray(0, MOST_SPOKEN), (number) => formatNumber(number)).join(", ");
  const more = numbers.length > MOST_SPOKEN ? ` and ${numbers.length - MOST_SPOKEN} more` : "";
  return `${title} ${stageName(traced.run.description, focus.stage)}, ${backward ? "gradients" : "values"}: ${listed}${more}.`;
}

export function Flow({ moment, description, layout, names }: DrawingProps & { moment: Moment }) {
  const { traced, beat, focus, concealed } = moment;
  const { view } = usePlayground();
  const stages = useMemo(() => stagesOf(traced), [traced]);
  const travel = useTravel(`${beat.phase} ${beat.stage} ${traced.row}`);
  // A deep network scrolls sideways, and the present layer is kept in the middle.
  const anchor = useRef<HTMLElement>(null);
  const left = layout.blocks[beat.phase === "update" ? focus.stage : beat.stage]?.x ?? 0;
  useEffect(() => {
    const scroller = anchor.current?.closest(".diagram-scroller");
    scroller?.scrollTo({ left: left - scroller.clientWidth / 2 });
  }, [left]);
  if (description !== traced.run.description) return null;

  const { loss, lossAfter } = traced.trace;
  const chosen =
    focus.norm || (beat.phase === "forward" && view.selection.value?.term === undefined)
      ? { ...focus, term: undefined }
      : focus;
  const flow = {
    layout,
    description,
    names,
    stages,
    ...beat,
    focus: chosen,
    hover: view.hover.value,
    concealed,
    travel,
    loss: traced.training
      ? {
          before: loss,
          after: lossAfter,
          captions: traced.examples > 1 ? ["batch", "mean"] : ["target:", labelOf(traced, true)],
        }
      : undefined,
  };
  return (
    <span ref={anchor}>
      <Canvas draw={(surface) => drawFlow(surface, flow)} summary={summarise(moment, stages)} />
    </span>
  );
}
