// Makes an element one of the controls that a teacher can lock or hide. The editor refuses the change itself.
import { type Access, CONTROLS, type ControlId, controlIds } from "../../formats/embed/controls.ts";
import { usePlayground } from "../context.ts";

/** Attributes for the element that is, or holds, a control. `data-control` is how the embed builder finds it. */
export type Gate = { "data-control"?: ControlId; "data-access"?: Access; hidden?: boolean; disabled: boolean };

/** While a teacher arranges the controls, each stays in sight and takes clicks. */
export function useGate(id: ControlId | undefined, disabled = false): Gate {
  const { view } = usePlayground();
  if (!id) return { disabled };
  const access = view.access(id);
  const marks = { "data-control": id, "data-access": access };
  if (view.arranging.value) return { ...marks, disabled: false };
  return { ...marks, hidden: access === "hidden", disabled: disabled || access !== "editable" };
}

/** The control for a key of the document. */
export function controlNamed(key: string): ControlId | undefined {
  return controlIds.find((id) => id === key || CONTROLS[id].paths.includes(`data.${key}`));
}
