// Inspect: the inside of the whole network, live, in the output's place.
import { X } from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { type Inspection, inspections } from "../../state/looking/inspecting.ts";
import { usePlayground } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { Segmented } from "../controls/segmented.tsx";
import { Collapse } from "./collapse.tsx";
import { Pieces } from "./pieces.tsx";
import { Slopes } from "./slopes.tsx";
import { Space } from "./space.tsx";
import { Spreads } from "./spreads.tsx";
import "./inspect.css";

const PAGES: Record<Inspection, { label: string; Page: ComponentType<{ run: Run }> }> = {
  spread: { label: "Spread", Page: Spreads },
  slopes: { label: "Slopes", Page: Slopes },
  space: { label: "Space", Page: Space },
  pieces: { label: "Pieces", Page: Pieces },
  collapse: { label: "Collapse", Page: Collapse },
};

export function InspectPanel({ run }: { run: Run }) {
  const { view } = usePlayground();
  const offered = inspections.filter((it) => it !== (run.description.view === "curve" ? "space" : "pieces"));
  const shown = offered.find((it) => it === view.inspection.value) ?? "spread";
  const { Page } = PAGES[shown];

  // On a phone the panel is above the button that opens it.
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    if (document.activeElement?.matches(".inspect-button")) panel.current?.scrollIntoView({ block: "nearest" });
  }, []);

  return (
    <section ref={panel} class="output-panel inspect" aria-label="Inside the layers" data-opener=".inspect-button">
      <header hidden={view.access("inspect") === "hidden"}>
        <Segmented
          label="Inspect"
          value={shown}
          choices={offered.map((value) => ({ value, label: PAGES[value].label }))}
          onChange={(to) => (view.inspection.value = to)}
        />
        <IconButton
          icon={X}
          control="inspect"
          label="Back to the output"
          onClick={() => (view.inspection.value = undefined)}
        />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <div class="inspection" tabIndex={0}>
        {run.description.trainRows > 0 ? (
          <Page run={run} />
        ) : (
          <p class="nothing">There is no data to send through yet.</p>
        )}
      </div>
    </section>
  );
}
