// One control for any option in the engine's catalogue.
import { Columns3 } from "lucide-preact";
import { useId } from "preact/hooks";
import type { Option } from "../../engine/types.ts";
import { parseNumber } from "../../plots/format.ts";
import { optionOf, type Section, settingOf, withSetting } from "../../state/editing/changes.ts";
import { usePlayground } from "../context.ts";
import { valueLabel } from "../names.ts";
import { controlNamed, useGate } from "./gate.ts";
import { IconButton } from "./icon-button.tsx";
import { Slider, TextInput } from "./inputs.tsx";
import { nearestStop, stopsFor } from "./stops.ts";

type Props = { name: string; option: Option | undefined; value: unknown; onChange(value: unknown): void };
type ControlProps = Props & { id: string; option: Option; disabled: boolean };

/** A number may also take a word, as the batch size takes "full". Words come after the slider's last number. */
function NumberControl({ id, name, option, value, disabled, onChange }: ControlProps) {
  const numbers = stopsFor(name, option);
  const words = option.choices?.map((choice) => choice.id) ?? [];
  const stops = [...numbers, ...words];
  const text = valueLabel(undefined, value);
  const commit = (typed: string) => {
    const read = words.find((word) => word === typed.trim().toLowerCase()) ?? parseNumber(typed);
    if (read !== undefined) onChange(read);
    return read !== undefined;
  };
  return (
    <>
      {stops.length > 1 && (
        <Slider
          label={option.label}
          valueText={text}
          min={0}
          max={stops.length - 1}
          step={1}
          disabled={disabled}
          value={typeof value === "number" ? nearestStop(numbers, value) : stops.indexOf(String(value))}
          onInput={(index) => onChange(stops[index])}
        />
      )}
      <TextInput id={id} class="number" text={text} disabled={disabled} onCommit={commit} />
    </>
  );
}

function Control(props: ControlProps) {
  const { id, option, value, disabled, onChange } = props;
  if (option.kind === "flag") {
    return (
      <input
        id={id}
        type="checkbox"
        class="switch"
        disabled={disabled}
        checked={value === true}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    );
  }
  if (option.kind !== "choice") return <NumberControl {...props} />;
  return (
    <select
      id={id}
      disabled={disabled}
      value={String(value)}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    >
      {option.choices?.map((choice) => (
        <option key={choice.id} value={choice.id}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}

/** Opens Compare on a setting, such as "training.learningRate". */
export function TrySeveral({ setting, label }: { setting: string; label: string }) {
  const playground = usePlayground();
  if (!playground.view.allows("mode") || !playground.view.allows("vary")) return null;
  return <IconButton icon={Columns3} label={`Try several: ${label}`} onClick={() => playground.trySeveral(setting)} />;
}

/** With a `section`, it can be compared. */
export function Field({ option, section, ...rest }: Props & { section?: string }) {
  const id = useId();
  const { disabled, ...gate } = useGate(controlNamed(rest.name));
  if (!option || rest.value === undefined) return null;
  return (
    <div class={option.kind === "flag" ? "field flag" : "field"} {...gate}>
      <label for={id}>{option.label}</label>
      <Control id={id} option={option} disabled={disabled} {...rest} />
      {section && !disabled && <TrySeveral setting={`${section}.${rest.name}`} label={option.label} />}
    </div>
  );
}

/** Fields bound to the experiment. Those that do not apply to its data are left out. */
export function Settings({ section, names }: { section: Section; names: string[] }) {
  const playground = usePlayground();

  return (
    <>
      {names.map((name) => (
        <Field
          key={name}
          name={name}
          section={name === "task" ? undefined : section}
          option={optionOf(playground.experiment, section, name)}
          value={settingOf(playground.experiment, section, name)}
          onChange={(value) => playground.change((experiment) => withSetting(experiment, section, name, value))}
        />
      ))}
    </>
  );
}
