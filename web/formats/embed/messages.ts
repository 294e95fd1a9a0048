// What a frame and the page around it say to each other. Each side knows the other by `event.source`, since a
// sandboxed frame has no origin. A copy of element.js may be older than the site, so these only ever gain fields.
import type { ControlId } from "./controls.ts";
import type { Presentation } from "./presentation.ts";

/** A frame with this fragment opens nothing until its host says what. */
export const HOSTED = "#hosted";

export const ATTRIBUTES = [
  "experiment",
  "step",
  "mode",
  "speed",
  "autoplay",
  "panels",
  "editable",
  "locked",
  "hide",
  "prompt",
  "theme",
] as const;
export type Attributes = Partial<Record<(typeof ATTRIBUTES)[number], string>>;

export type HostMessage =
  | { subject: "mlp.open"; attributes: Attributes }
  | { subject: "mlp.play" | "mlp.pause" | "mlp.restart" }
  /** From the embed builder. While `arranging`, a click on a control is reported and does nothing else. */
  | { subject: "mlp.present"; presentation: Presentation; arranging: boolean };

export type FrameMessage =
  | { subject: "mlp.hello" }
  | { subject: "mlp.event"; type: "ready" | "progress" | "finish" | "error"; detail: unknown }
  | { subject: "mlp.control"; id: ControlId }
  /** Canvas LMS's own message, which the element follows too. */
  | { subject: "lti.frameResize"; height: number };
