import { Microscope } from "lucide-preact";
import type { Run } from "../../engine/trainer/protocol.ts";
import { usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { lazy } from "../controls/lazy.tsx";
import { useShown } from "../panel.tsx";
import { ArchitectureLine } from "./architecture-line.tsx";
import { Diagram } from "./diagram.tsx";

const Inspector = lazy(async () => (await import("./inspector.tsx")).Inspector);

const TILE_MEANINGS = {
  plane: "Each square is one neuron’s response across the whole plane.",
  curve: "Each square is one neuron’s response along x.",
  table: "Each square is the spread of one neuron’s values over the training rows.",
  image: "Each square is one neuron’s response to the digit on the left.",
};

function InspectorOrKey({ run }: { run: Run }) {
  const { view } = usePlayground();
  const selection = view.selection.value;
  if (selection) return <Inspector run={run} selection={selection} />;
  return (
    <div class="network-key">
      <p class="legend">
        <span>
          <i class="line positive" /> positive weight
        </span>
        <span>
          <i class="line dashed negative" /> negative weight
        </span>
        <span>
          <i class="dot" /> bias
        </span>
      </p>
      <p>
        {TILE_MEANINGS[run.description.imageSide > 0 ? "image" : run.description.view]} Click a neuron or a wire to{" "}
        {view.allows("weights") ? "change it" : "see its sum"}.
      </p>
    </div>
  );
}

function InspectButton() {
  const { view } = usePlayground();
  const open = view.inspection.value !== undefined;
  const gate = useGate("inspect");
  if (!useShown("output")) return null;
  return (
    <button
      type="button"
      class="button inspect-button"
      aria-label="Inspect"
      title="Look inside the layers"
      aria-pressed={open}
      {...gate}
      onClick={() => (view.inspection.value = open ? undefined : "spread")}
    >
      <Microscope /> <span>Inspect</span>
    </button>
  );
}

export function NetworkPanel({ run }: { run: Run }) {
  return (
    <section class="network-panel" aria-label="Network">
      <ArchitectureLine run={run}>
        <InspectButton />
      </ArchitectureLine>
      <Diagram run={run} />
      <InspectorOrKey run={run} />
    </section>
  );
}
