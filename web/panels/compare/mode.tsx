import type { Run } from "../../engine/trainer/protocol.ts";
import { DataPanel } from "../data/data-panel.tsx";
import { Panel } from "../panel.tsx";
import { Notices } from "../shell/notices.tsx";
import { Chips } from "../training/chips.tsx";
import { TrainingSettings } from "../training/training-settings.tsx";
import { ComparePanel } from "./compare-panel.tsx";

/** What the runs share stays editable around the comparison, which follows it. */
export function CompareMode({ run }: { run: Run }) {
  return (
    <>
      <Panel id="data">
        <DataPanel />
      </Panel>
      {run.description.trainRows > 0 ? (
        <ComparePanel />
      ) : (
        <p class="nothing-to-compare">There is nothing to learn from yet. Draw some points in Train.</p>
      )}
      <Notices />
      <Panel id="settings">
        <section class="settings-bar" aria-label="Shared settings">
          <span class="shared-by-all">Unless varied, every run is</span>
          <b>{run.description.stages.map(({ width }) => width).join("→")}</b>
          <TrainingSettings />
          <Chips />
        </section>
      </Panel>
    </>
  );
}
