import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { catalogue } from "../../engine/types.ts";
import type { ControlId } from "../../formats/embed/controls.ts";
import { formatSetting } from "../../plots/format.ts";
import { rateAt } from "../../state/editing/changes.ts";
import { usePlayground } from "../context.ts";
import { Field, Settings } from "../controls/field.tsx";
import { Popover } from "../controls/popover.tsx";
import { Segmented } from "../controls/segmented.tsx";
import { valueLabel } from "../names.ts";

const HINTS = {
  Updates: "Each update looks at one batch. The rate sets how far it moves the weights, and can change mid-run.",
  Duration:
    "An epoch is one pass over the data. Patience stops after that many with no better validation loss; 0 is off.",
  Restraint: "Decay and penalties keep weights small. Clipping caps the size of the gradient. 0 is off.",
  Start: "How the weights are drawn before training. Automatic is He for the ReLU family and Xavier otherwise.",
};
type Tab = keyof typeof HINTS;
const TABS = Object.keys(HINTS) as Tab[];
const CONTROLS: Record<Tab, ControlId[]> = {
  Updates: ["learningRate", "batchSize", "optimizer", "momentum", "nesterov"],
  Duration: ["epochs", "schedule", "patience", "shuffle"],
  Restraint: ["weightDecay", "l1", "l2", "clipNorm"],
  Start: ["init", "initScale"],
};

/** The rate in force at the step on show. */
function useRate(): number {
  const playground = usePlayground();
  return useComputed(() => rateAt(playground.experiment, playground.session.step.value)).value;
}

export function Rate() {
  const playground = usePlayground();
  return (
    <Field
      section="training"
      name="learningRate"
      option={catalogue.options.training.learningRate}
      value={useRate()}
      onChange={(rate) => playground.setRate(Number(rate))}
    />
  );
}

function Pages() {
  const playground = usePlayground();
  const { view } = playground;
  const tabs = TABS.filter((it) => view.arranging.value || CONTROLS[it].some((id) => view.access(id) !== "hidden"));
  const [tab, setTab] = useState(tabs.find((it) => CONTROLS[it].some((id) => view.allows(id))) ?? tabs[0] ?? "Updates");
  const { optimizer, momentum } = playground.experiment.training;
  const momentumOptions = optimizer !== "sgd" ? [] : momentum > 0 ? ["momentum", "nesterov"] : ["momentum"];
  return (
    <>
      <Segmented
        label="Kind of setting"
        value={tab}
        choices={tabs.map((value) => ({ value, label: value }))}
        onChange={setTab}
      />
      <div class="training-page">
        {tab === "Updates" && (
          <>
            <Rate />
            <Settings section="training" names={["batchSize", "optimizer", ...momentumOptions]} />
          </>
        )}
        {tab !== "Updates" && <Settings section={tab === "Start" ? "network" : "training"} names={CONTROLS[tab]} />}
        <p>{HINTS[tab]}</p>
      </div>
    </>
  );
}

export function TrainingSettings() {
  const playground = usePlayground();
  const rate = useRate();
  const optimizer = valueLabel(catalogue.options.training.optimizer, playground.experiment.training.optimizer);
  const shown = (id: ControlId) => playground.view.access(id) !== "hidden";
  const parts = [shown("optimizer") && optimizer, shown("learningRate") && `rate ${formatSetting(rate)}`];
  const summary = parts.filter(Boolean).join(" · ") || "Settings";
  return (
    <Popover
      title="Training"
      controls={Object.values(CONTROLS).flat()}
      stated={["optimizer", "learningRate"]}
      kind="menu outlined"
      label={`Training: ${summary}`}
      button={<span>{summary}</span>}
    >
      <Pages />
    </Popover>
  );
}
