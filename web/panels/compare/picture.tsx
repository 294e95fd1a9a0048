import { useCallback } from "preact/hooks";
import type { Glimpse } from "../../engine/trainer/trials.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import type { Data } from "../../plots/marks.ts";
import { drawGlimpse, drawGlimpsedData } from "../../plots/output/glimpse.ts";
import "./picture.css";

type Props = { data: Data | undefined; glimpse: Glimpse | undefined; plain?: boolean };

/** A run's output, over its examples unless `plain`. Each is drawn only when it changes. */
export function Picture({ data, glimpse, plain = false }: Props) {
  const drawAnswer = useCallback(
    (surface: Surface) => data && glimpse && drawGlimpse(surface, data, glimpse),
    [data, glimpse],
  );
  const drawData = useCallback((surface: Surface) => data && drawGlimpsedData(surface, data), [data]);
  return (
    <span class={glimpse?.progress.status === "diverged" ? "glimpse diverged" : "glimpse"}>
      {!plain && data?.description.view === "curve" && <Canvas draw={drawData} />}
      <Canvas draw={drawAnswer} />
      {!plain && data?.description.view === "plane" && <Canvas draw={drawData} />}
    </span>
  );
}
