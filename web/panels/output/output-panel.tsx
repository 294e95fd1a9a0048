import { Paintbrush, Table2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { formatNumber } from "../../plots/format.ts";
import { valueScale } from "../../plots/marks.ts";
import { useFrameRequest, usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { lazy } from "../controls/lazy.tsx";
import { Swatch } from "../controls/swatch.tsx";
import { Credit } from "../data/credit.tsx";
import { classNames, unitName } from "../names.ts";
import { Brushes, canPaint } from "./brushes.tsx";
import { ScoreLine } from "./scores.tsx";
import { SpatialView } from "./spatial-view.tsx";

function Legend({ run: { description, examples } }: { run: Run }) {
  const { view, task, stages, targets } = description;
  if (view === "table") return task === "regression" && targets.length === 1 && <p class="legend">{targets[0]}</p>;
  if (view === "curve") {
    return (
      <p class="legend">
        <span>
          <i class="line positive" /> fit
        </span>
        {stages.length > 2 && (
          <span>
            <i class="line faint positive" /> each neuron’s part
          </span>
        )}
      </p>
    );
  }
  if (task === "regression") {
    const scale = valueScale(examples);
    return (
      <p class="legend">
        <span>
          {formatNumber(-scale, 2)} <i class="ramp" /> {formatNumber(scale, 2)}
        </span>
      </p>
    );
  }
  const names = classNames(description, 2);
  return (
    <p class="legend">
      {names.map((name, index) => (
        <span key={name}>
          <Swatch index={index} labels={task === "multilabel" ? names.length : undefined} />
          {name}
        </span>
      ))}
      <span>
        <i class="ring" /> wrong
      </span>
    </p>
  );
}

/** The title and legend give way to the brushes, or to the name of an enlarged neuron. */
function Header({ run, children }: { run: Run; children: ComponentChildren }) {
  const { view } = usePlayground();
  const enlarged = view.enlarged.value;
  useFrameRequest({ output: true, enlarged });
  const brushes = view.brush.value !== undefined && canPaint(run) && view.allows("paint") && <Brushes run={run} />;
  const occupant = enlarged ? <h2>{unitName(run.description, enlarged)}</h2> : brushes;
  return (
    <header class={occupant ? "occupied" : ""}>
      <div class="output-heading">
        {occupant || (
          <div class="overview">
            <h2>Output</h2>
            <Legend run={run} />
          </div>
        )}
      </div>
      {children}
    </header>
  );
}

const TableView = lazy(async () => (await import("./table-view.tsx")).TableView);
const ImagePanel = lazy(async () => (await import("../images/image-panel.tsx")).ImagePanel);

const InspectPanel = lazy(() => import("../inspect/inspect-panel.tsx").then((it) => it.InspectPanel));

export function OutputPanel({ run }: { run: Run }) {
  if (usePlayground().view.inspection.value) return <InspectPanel run={run} />;
  return run.description.imageSide > 0 ? <ImagePanel run={run} /> : <PlotPanel run={run} />;
}

function PlotPanel({ run }: { run: Run }) {
  const { view } = usePlayground();
  const { description } = run;
  const [asText, setAsText] = useState(false);
  const painting = view.brush.value !== undefined;
  const paintGate = useGate("paint");

  function togglePainting(): void {
    view.brush.value = painting ? undefined : description.view === "curve" ? 0 : 1;
    view.select(undefined);
    setAsText(false);
  }

  return (
    <section class="output-panel" aria-label="Output">
      <Header run={run}>
        {canPaint(run) && (
          <button
            type="button"
            class="button outlined paint"
            aria-label="Paint"
            aria-pressed={painting}
            {...paintGate}
            onClick={togglePainting}
          >
            <Paintbrush /> <span>Paint</span>
          </button>
        )}
        {(description.view !== "table" || description.task === "regression") && (
          <IconButton icon={Table2} label="Show as a table" pressed={asText} onClick={() => setAsText(!asText)} />
        )}
      </Header>
      {asText || description.view === "table" ? <TableView run={run} asText={asText} /> : <SpatialView run={run} />}
      <ScoreLine description={description} />
      <Credit source={run.experiment.data.source} />
    </section>
  );
}
