// One stage, several modes. Each is the panels beneath the header; only Train is part of the first download.

import type { ComponentType } from "preact";
import type { Run } from "../engine/trainer/protocol.ts";
import { usePlayground } from "../panels/context.ts";
import { useGate } from "../panels/controls/gate.ts";
import { lazy } from "../panels/controls/lazy.tsx";
import { Segmented } from "../panels/controls/segmented.tsx";
import { DataPanel } from "../panels/data/data-panel.tsx";
import { NetworkPanel } from "../panels/network/network-panel.tsx";
import { OutputPanel } from "../panels/output/output-panel.tsx";
import { Panel } from "../panels/panel.tsx";
import { Notices } from "../panels/shell/notices.tsx";
import { SettingsBar } from "../panels/training/settings-bar.tsx";
import { Timeline } from "../panels/training/timeline.tsx";
import { Transport } from "../panels/training/transport.tsx";
import { type Mode, modes } from "../state/view.ts";

function TrainMode({ run }: { run: Run }) {
  return (
    <>
      <Panel id="data">
        <DataPanel />
      </Panel>
      <Panel id="network">
        <NetworkPanel run={run} />
      </Panel>
      <Panel id="output">
        <OutputPanel run={run} />
      </Panel>
      <Notices />
      <Panel id="transport">
        <Transport />
      </Panel>
      <Panel id="settings">
        <SettingsBar />
      </Panel>
      <Panel id="loss">
        <Timeline run={run} />
      </Panel>
    </>
  );
}

export const MODES: Record<Mode, { label: string; Panels: ComponentType<{ run: Run }> }> = {
  train: { label: "Train", Panels: TrainMode },
  step: { label: "Step", Panels: lazy(() => import("../panels/step/step-mode.tsx").then((it) => it.StepMode)) },
  compare: { label: "Compare", Panels: lazy(async () => (await import("../panels/compare/mode.tsx")).CompareMode) },
};

export function ModeSwitch() {
  const playground = usePlayground();
  return (
    <nav class="modes" aria-label="Mode" hidden={useGate("mode").hidden}>
      <Segmented
        label="Mode"
        control="mode"
        value={playground.view.mode.value}
        choices={modes.map((value) => ({ value, label: MODES[value].label }))}
        onChange={(mode) => playground.setMode(mode)}
      />
    </nav>
  );
}
