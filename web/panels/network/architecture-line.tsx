import { Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { catalogue } from "../../engine/types.ts";
import { useSize } from "../../plots/canvas.tsx";
import { countOf } from "../../plots/format.ts";
import { architectureOf, formatArchitecture, parseArchitecture, reshape } from "../../state/editing/architecture.ts";
import { nextLayer, withLayers } from "../../state/editing/changes.ts";
import { usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { TextInput } from "../controls/inputs.tsx";
import { lazy } from "../controls/lazy.tsx";
import { Popover } from "../controls/popover.tsx";

const Parameters = lazy(async () => (await import("./parameter-sum.tsx")).Parameters);

/** Each class applies when less than so many pixels are left for the buttons. */
const CROWDING = { snug: 176, tight: 118, cramped: 64 };

export function ArchitectureLine({ run: { description }, children }: { run: Run; children?: ComponentChildren }) {
  const playground = usePlayground();
  const { experiment, view } = playground;
  // Typing sets both the number of layers and their widths.
  const fixed = !view.allows("layers") || !view.allows("width");

  function commit(text: string): boolean {
    const architecture = parseArchitecture(text);
    if (architecture) void reshape(playground, architecture);
    else
      view.notice.value = {
        tone: "problem",
        text: "Type the widths from inputs to outputs, such as 2→8→8→1 or 2 8 8 1.",
      };
    return architecture !== undefined;
  }

  const written = formatArchitecture(architectureOf(experiment, description));
  const count = countOf(description.parameters, "parameter");
  const line = useRef<HTMLDivElement>(null);
  // Roughly the width of each text, and of their padding.
  const spare = useSize(line).width - 13 * written.length - 7 * count.length - 50;
  const crowding = Object.entries(CROWDING).flatMap(([name, least]) => (spare < least ? name : []));
  return (
    <div ref={line} class={["architecture-line", ...crowding].join(" ")}>
      <TextInput class="architecture" aria-label="Architecture" text={written} disabled={fixed} onCommit={commit} />
      <Popover title="Parameters" kind="menu quiet" button={count}>
        <Parameters description={description} />
      </Popover>
      <button
        type="button"
        class="button outlined add-layer"
        aria-label="Add layer"
        {...useGate("layers", experiment.network.hidden.length >= catalogue.limits.layers)}
        onClick={() => playground.change((it) => withLayers(it, [...it.network.hidden, nextLayer(it)]))}
      >
        <Plus /> <span>Layer</span>
      </button>
      {children}
    </div>
  );
}
