// Inside the embed builder's frame, a control that is pressed is named to the builder instead of being used.
import type { ControlId } from "../../formats/embed/controls.ts";
import type { View } from "../../state/view.ts";
import { tell } from "./reports.ts";

export function reportClicksOnControls(view: View): void {
  function intercept(event: Event): void {
    const control = event.target instanceof Element && event.target.closest<HTMLElement>("[data-control]");
    const key = event instanceof KeyboardEvent ? event.key : undefined;
    if (!view.arranging.peek() || !control || key === "Tab" || key === "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "click" || key === "Enter" || key === " ") {
      tell({ subject: "mlp.control", id: control.dataset.control as ControlId });
    }
  }
  for (const type of ["pointerdown", "pointerup", "click", "keydown"]) addEventListener(type, intercept, true);
}
