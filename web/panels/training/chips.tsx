import { X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Experiment } from "../../engine/types.ts";
import { countOf } from "../../plots/format.ts";
import { datasetOf, optionOf, same, settingOf, withSetting } from "../../state/editing/changes.ts";
import type { Playground } from "../../state/playground.ts";
import type { Action } from "../../state/view.ts";
import { usePlayground } from "../context.ts";
import { valueLabel } from "../names.ts";

/** These are always on show, or are what makes the dataset the one it is. */
const UNCHIPPED = ["optimizer", "learningRate", "inputs", "target", "task", "shift", "shufflePixels"];
/** What every TensorFlow Playground link brings. These are no choices of its author's. */
const WITH_TEXT_SEED: Record<string, unknown> = {
  init: "tf-playground",
  output: "tanh",
  loss: "half-mse",
  shuffle: false,
  epochs: 1000,
};

/** The dataset's own settings. The engine suits training to the size of a user's table, so those have to be asked for. */
function useDefaults(): Experiment {
  const { experiment, session } = usePlayground();
  const { source, file } = experiment.data;
  const { defaults } = datasetOf(source);
  const [suited, setSuited] = useState<{ table?: string; training?: Experiment["training"] }>({});
  // Of the open run, since only then does the engine hold the table.
  const table = JSON.stringify(session.run.value?.experiment.data.file);
  useEffect(() => {
    if (!table) return;
    void session
      .call("check", { version: 1, data: { source: "table", file: JSON.parse(table) } })
      .then((checked) => setSuited({ table, training: checked?.experiment.training }));
  }, [session, table]);
  if (source !== "table") return defaults;
  const { batchSize, epochs } = (suited.table === JSON.stringify(file) && suited.training) || experiment.training;
  return { ...defaults, training: { ...defaults.training, batchSize, epochs } };
}

function chipsFor(playground: Playground, defaults: Experiment): Action[] {
  const { experiment } = playground;
  const { source, points = [] } = experiment.data;

  const settings = (["data", "network", "training"] as const).flatMap((section) =>
    Object.keys(experiment[section]).flatMap((key) => {
      if (same(settingOf(experiment, section, key), settingOf(defaults, section, key))) return [];
      const option = optionOf(experiment, section, key);
      const label =
        key === "points"
          ? countOf(points.length, "painted point")
          : key === "hidden"
            ? "Your layers"
            : option && `${option.label} ${valueLabel(option, settingOf(experiment, section, key))}`;
      if (!label || UNCHIPPED.includes(key) || (source === "drawn" && key === "dimensions")) return [];
      if (experiment.data.textSeed && WITH_TEXT_SEED[key] === settingOf(experiment, section, key)) return [];
      const reset = (it: Experiment) => withSetting(it, section, key, settingOf(defaults, section, key));
      if (playground.editor.lockedIn(reset(experiment)).length > 0) return [];
      const run = () => playground.change(reset);
      return [{ label, run }];
    }),
  );
  const weights = playground.session.run.value?.startsFrom;
  if (weights !== undefined && playground.view.allows("weights")) {
    settings.push({ label: `Weights of ${weights}`, run: () => playground.change((it) => ({ ...it, initSeed: 0 })) });
  }
  const undoable = experiment.edits.every((edit) =>
    playground.view.allows("parameter" in edit ? "weights" : "learningRate"),
  );
  if (experiment.edits.length === 0 || !undoable) return settings;
  return [
    ...settings,
    { label: countOf(experiment.edits.length, "mid-run change"), run: () => playground.clearEdits() },
  ];
}

/** Every setting that differs from the dataset's own. Pressing one puts it back. */
export function Chips() {
  return (
    <div class="chips">
      {chipsFor(usePlayground(), useDefaults()).map(({ label, run }) => (
        <button key={label} type="button" class="chip" aria-label={`Reset: ${label}`} onClick={run}>
          {label} <X />
        </button>
      ))}
    </div>
  );
}
