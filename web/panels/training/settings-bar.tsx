import { catalogue } from "../../engine/types.ts";
import { accessOf, CONTROLS, type ControlId, controlIds } from "../../formats/embed/controls.ts";
import { optionOf, type Section, settingOf, withLayers } from "../../state/editing/changes.ts";
import { usePlayground } from "../context.ts";
import { Field, Settings } from "../controls/field.tsx";
import { useShown } from "../panel.tsx";
import { Chips } from "./chips.tsx";
import { Rate, TrainingSettings } from "./training-settings.tsx";

const MOST_AT_HAND = 3;

const sectionOf = (id: ControlId) => CONTROLS[id].paths[0]?.split(".")[0] as Section;
const isOfLayers = (id: ControlId) => id === "width" || id === "activation";

/** Where only a few settings may change, they are at hand, and not a click away among many that may not. */
function useFewSettings(): ControlId[] {
  const { view, experiment } = usePlayground();
  const networkShown = useShown("network");
  if (accessOf(view.presentation.value.controls ?? {}, "*") === "editable") return [];
  const live = controlIds.filter((id) => {
    if (!view.allows(id)) return false;
    if (isOfLayers(id)) return !networkShown && experiment.network.hidden.length > 0;
    const section = sectionOf(id);
    return (
      section in catalogue.options &&
      optionOf(experiment, section, id) &&
      settingOf(experiment, section, id) !== undefined
    );
  });
  return live.length <= MOST_AT_HAND ? live : [];
}

/** With no network on show, one field sets every layer. */
function EveryLayer({ name }: { name: "width" | "activation" }) {
  const playground = usePlayground();
  const change = (value: unknown) =>
    playground.change((it) =>
      withLayers(
        it,
        it.network.hidden.map((layer) => ({ ...layer, [name]: value })),
      ),
    );
  const value = playground.experiment.network.hidden[0]?.[name];
  return <Field name={name} option={catalogue.options.layer[name]} value={value} onChange={change} />;
}

function AtHand({ id }: { id: ControlId }) {
  if (id === "learningRate") return <Rate />;
  return isOfLayers(id) ? <EveryLayer name={id} /> : <Settings section={sectionOf(id)} names={[id]} />;
}

export function SettingsBar() {
  const few = useFewSettings();
  const arranging = usePlayground().view.arranging.value;
  return (
    <section class="settings-bar" aria-label="Training">
      {(arranging || few.length === 0) && <TrainingSettings />}
      {few.length === 0 ? (
        <Chips />
      ) : (
        <div class="few-settings">
          {few.map((id) => (
            <AtHand key={id} id={id} />
          ))}
        </div>
      )}
    </section>
  );
}
