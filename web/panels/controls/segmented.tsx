import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { ControlId } from "../../formats/embed/controls.ts";
import { useGate } from "./gate.ts";

type Props<Value> = {
  label: string;
  value: Value | undefined;
  choices: { value: Value; label: string; title?: string; content?: ComponentChildren }[];
  onChange(value: Value): void;
  control?: ControlId;
};

/** A row of radio buttons: one tab stop, with arrow keys between them. */
export function Segmented<Value>({ label, value, choices, onChange, control }: Props<Value>) {
  const name = useId();
  const { disabled, ...gate } = useGate(control);
  return (
    <div class="segmented" role="radiogroup" aria-label={label} {...gate}>
      {choices.map((choice) => (
        <label key={choice.label} class={choice.value === value ? "chosen" : ""}>
          <input
            type="radio"
            name={name}
            disabled={disabled}
            aria-label={choice.label}
            title={choice.title ?? (choice.content ? choice.label : undefined)}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          />
          {choice.content ?? choice.label}
        </label>
      ))}
    </div>
  );
}
