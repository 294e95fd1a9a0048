// Step: one training step, walked a layer at a time. Its styles place these panels for each size.

import { useEffect } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { formatCount } from "../../plots/format.ts";
import { LOSS_ROOM } from "../../plots/network/flow.ts";
import { usePlayground } from "../context.ts";
import { DataPanel } from "../data/data-panel.tsx";
import { ArchitectureLine } from "../network/architecture-line.tsx";
import { Diagram } from "../network/diagram.tsx";
import { Panel } from "../panel.tsx";
import { Notices } from "../shell/notices.tsx";
import { Timeline } from "../training/timeline.tsx";
import { TrainingSettings } from "../training/training-settings.tsx";
import type { Traced } from "./arithmetic/traced.ts";
import { ExamplePanel } from "./example-panel.tsx";
import { Flow } from "./flow.tsx";
import { useMoment, useTraced } from "./moment.ts";
import { StepBar } from "./step-bar.tsx";
import { Workings } from "./workings.tsx";
import "./step.css";

/** A trace holds every weight three times over, beside a second copy of the network. */
const MOST_PARAMETERS = 5_000_000;
/** Batch size × units in all layers. */
const MOST_VALUES = 10_000_000;

function Walked({ run, traced }: { run: Run; traced: Traced }) {
  const { walk } = usePlayground();
  const moment = useMoment(traced);
  return (
    <>
      <Panel id="network">
        <section class="network-panel" aria-label="Network">
          <ArchitectureLine run={run} />
          <Diagram
            run={run}
            overlay={{
              tail: LOSS_ROOM,
              draw: (props) => <Flow {...props} moment={moment} />,
              onSelect: ({ stage }) => walk.visit(stage),
            }}
          />
        </section>
      </Panel>
      <Panel id="output">
        <ExamplePanel traced={traced} />
      </Panel>
      <Panel id="transport">
        <StepBar />
      </Panel>
      <Panel id="workings">
        <Workings moment={moment} />
      </Panel>
    </>
  );
}

function obstacleTo({ description }: Run): string | undefined {
  if (description.trainRows === 0) return "There is no example to follow yet. Draw some in Train, or pick other data.";
  const batch = description.trainRows / description.stepsPerEpoch;
  if (batch * description.stages.reduce((units, { width }) => units + width, 0) > MOST_VALUES) {
    return `Step follows batches of up to ${formatCount(MOST_VALUES)} values in all their layers. Choose a smaller batch in Train.`;
  }
  if (description.parameters <= MOST_PARAMETERS) return undefined;
  return `Step follows networks of up to ${formatCount(MOST_PARAMETERS)} parameters. Make this one smaller in Train.`;
}

export function StepMode({ run }: { run: Run }) {
  const { walk } = usePlayground();
  const obstacle = obstacleTo(run);
  const traced = useTraced(run, !obstacle);
  useEffect(
    () => () => {
      walk.playing.value = false;
    },
    [walk],
  );

  return (
    <>
      <Panel id="data">
        <DataPanel />
      </Panel>
      {obstacle ? <p class="unloaded">{obstacle}</p> : traced && <Walked run={run} traced={traced} />}
      <Notices />
      <Panel id="settings">
        <section class="settings-bar" aria-label="Training">
          <TrainingSettings />
        </section>
      </Panel>
      <Panel id="loss">
        <Timeline run={run} />
      </Panel>
    </>
  );
}
