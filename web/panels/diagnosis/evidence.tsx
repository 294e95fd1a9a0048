import { Canvas } from "../../plots/canvas.tsx";
import type { Layout } from "../../plots/network/network-layout.ts";
import { usePlayground } from "../context.ts";
import { diagnostics } from "./load.ts";

/** Lies over the diagram. The notice says the same in words. */
export function Evidence({ layout }: { layout: Layout }) {
  const playground = usePlayground();
  const diagnosis = playground.treatment.diagnosis.value;
  const draw = diagnostics(playground)?.drawEvidence;
  return diagnosis && draw ? <Canvas draw={(surface) => draw(surface, layout, diagnosis)} /> : null;
}
