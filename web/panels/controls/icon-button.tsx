import type { LucideIcon } from "lucide-preact";
import type { ControlId } from "../../formats/embed/controls.ts";
import { useGate } from "./gate.ts";

type Props = {
  icon: LucideIcon;
  label: string;
  onClick(): void;
  disabled?: boolean;
  pressed?: boolean;
  control?: ControlId;
};

export function IconButton({ icon: Icon, label, onClick, disabled, pressed, control }: Props) {
  return (
    <button
      type="button"
      class="button icon"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      {...useGate(control, disabled)}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}
