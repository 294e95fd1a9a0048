// The controls that say what a comparison varies.
import { Plus, X } from "lucide-preact";
import type { Option } from "../../engine/types.ts";
import { countOf, formatSetting, parseNumber } from "../../plots/format.ts";
import type { Comparison } from "../../state/compare/comparison.ts";
import {
  type Axis,
  allows,
  MOST_RUNS,
  MOST_VALUES,
  mostValues,
  type Setting,
  type Value,
} from "../../state/compare/plan.ts";
import { usePlayground } from "../context.ts";
import { controlNamed, useGate } from "../controls/gate.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { TextInput } from "../controls/inputs.tsx";
import { Popover } from "../controls/popover.tsx";
import { valueLabel } from "../names.ts";

type ChoiceProps = { label: string; settings: Setting[]; value: string; onChange(setting: string): void };

function SettingChoice({ label, settings, value, onChange }: ChoiceProps) {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
      {!value && <option value="">{label}</option>}
      {[...new Set(settings.map(({ group }) => group))].map((group) => (
        <optgroup key={group} label={group}>
          {settings
            .filter((setting) => setting.group === group)
            .map(({ id, option }) => (
              <option key={id} value={id}>
                {option.label}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}

function ValueAdder({ option, values, onAdd }: { option: Option; values: Value[]; onAdd(value: Value): void }) {
  const label = `Add a value of ${option.label}`;
  if (option.kind === "number" || option.kind === "integer") {
    const commit = (typed: string) => {
      const value = parseNumber(typed) ?? typed.trim().toLowerCase();
      if (allows(option, value)) onAdd(value);
      return typed === "" || allows(option, value);
    };
    return (
      <span class="value-adder">
        <Plus />
        <TextInput aria-label={label} text="" onCommit={commit} />
      </span>
    );
  }
  const unused = (option.choices?.map(({ id }): Value => id) ?? [false, true]).filter((it) => !values.includes(it));
  if (unused.length === 0) return null;
  return (
    <select
      aria-label={label}
      value=""
      onChange={({ currentTarget }) => onAdd(unused[currentTarget.selectedIndex - 1] ?? "")}
    >
      <option value="">Add</option>
      {unused.map((value) => (
        <option key={String(value)}>{valueLabel(option, value)}</option>
      ))}
    </select>
  );
}

type ValuesProps = { axis: Axis; option: Option; most: number; onChange(axis: Axis): void };

function Values({ axis, option, most, onChange }: ValuesProps) {
  const { values } = axis;
  const count = countOf(values.length, "value");
  const range = `From ${formatSetting(option.min ?? 0)} to ${formatSetting(option.max ?? 0)}. Enter adds a value.`;
  return (
    <Popover
      title={`${option.label} values`}
      kind="menu outlined"
      label={`${option.label}: ${count}`}
      button={<span>{count}</span>}
    >
      <div class="axis values">
        {values.map((value) => (
          <button
            key={String(value)}
            type="button"
            class="chip"
            aria-label={`Remove ${valueLabel(option, value)}`}
            disabled={values.length === 1}
            onClick={() => onChange({ ...axis, values: values.filter((it) => it !== value) })}
          >
            {valueLabel(option, value)} <X />
          </button>
        ))}
        {values.length < most && (
          <ValueAdder
            option={option}
            values={values}
            onAdd={(value) => onChange({ ...axis, values: [...values, value] })}
          />
        )}
      </div>
      {values.length >= most ? (
        <p>
          A comparison has up to {MOST_VALUES} values of a setting, and {MOST_RUNS} runs.
        </p>
      ) : (
        option.max !== undefined && <p>{range}</p>
      )}
    </Popover>
  );
}

function AxisEditor({ comparison, index }: { comparison: Comparison; index: number }) {
  const axes = comparison.axes.value;
  const [axis, other] = [axes[index], axes[1 - index]];
  const { view } = usePlayground();
  const unlocked = (id: string) => view.allows(controlNamed(id.slice(id.indexOf(".") + 1)) ?? "layers");
  const settings = comparison.settings.value.filter(
    ({ id }) => id === axis?.setting || (id !== other?.setting && unlocked(id)),
  );
  const option = settings.find(({ id }) => id === axis?.setting)?.option;
  const change = (to?: Partial<Axis>) =>
    comparison.setAxes((index === 0 ? [to, other] : [other, to]).filter((it) => it !== undefined));

  return (
    <div class="axis">
      {axis && <span>{index === 0 ? "Try several" : "against"}</span>}
      <SettingChoice
        label={index === 0 ? "Setting to vary" : axis ? "Second setting" : "Add a second setting"}
        settings={settings}
        value={axis?.setting ?? ""}
        onChange={(setting) => change({ setting })}
      />
      {axis && option && unlocked(axis.setting) && (
        <Values axis={axis} option={option} most={mostValues(other)} onChange={change} />
      )}
      {axis && index === 1 && <IconButton icon={X} label="Remove the second setting" onClick={() => change()} />}
    </div>
  );
}

export function Axes({ comparison }: { comparison: Comparison }) {
  const { disabled, hidden: _, ...gate } = useGate("vary");
  if (disabled) {
    const labelOf = ({ setting }: Axis) => comparison.settings.value.find(({ id }) => id === setting)?.option.label;
    return <strong class="axes">{comparison.axes.value.map(labelOf).join(" against ")}</strong>;
  }
  return (
    <div class="axes" {...gate}>
      <AxisEditor comparison={comparison} index={0} />
      <AxisEditor comparison={comparison} index={1} />
    </div>
  );
}
