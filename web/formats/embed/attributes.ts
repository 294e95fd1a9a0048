// The element's attributes, as a link and what to lay over it.
import type { Problem } from "../../engine/types.ts";
import { isRecord, readJson } from "../json.ts";
import { encodeLink } from "../link/link.ts";
import { type Access, FEW_CONTROLS } from "./controls.ts";
import type { Attributes } from "./messages.ts";

/** Replaces a link's step, and keys of its view. */
export type Overrides = { step?: number; view?: Record<string, unknown> };

const words = (text = "") => text.split(/[\s,]+/).filter(Boolean);

/** What goes into `view` is validated with the rest of the link's. */
export function readAttributes(attributes: Attributes): { link: string; overrides: Overrides; problems: Problem[] } {
  const { experiment = "", step, mode, speed, autoplay, panels, prompt, theme } = attributes;
  const problems: Problem[] = [];
  const given = {
    mode,
    speed,
    prompt,
    theme,
    autoplay: autoplay === undefined ? undefined : true,
    panels: panels === undefined ? undefined : words(panels),
    controls: controlsOf(attributes),
  };
  const overrides: Overrides = { view: Object.fromEntries(Object.entries(given).filter(([, it]) => it !== undefined)) };
  if (/^\d{1,15}$/.test(step ?? "")) overrides.step = Number(step);
  else if (step !== undefined) problems.push({ path: "step", message: "must be a whole number" });

  let link = experiment.trim();
  if (/^[{[]/.test(link)) {
    try {
      const document = readJson(link);
      if (!isRecord(document)) throw new Error("must be a JSON object");
      link = encodeLink({ experiment: document });
    } catch (error) {
      problems.push({ path: "experiment", message: (error as Error).message });
      link = "";
    }
  }
  return { link, overrides, problems };
}

/** Naming the editable controls means those and no others, unless "*" says what the others are. */
function controlsOf({ editable, locked, hide }: Attributes): Record<string, Access> | undefined {
  if ((editable ?? locked ?? hide) === undefined) return undefined;
  const as = (access: Access, ids: string | undefined) => words(ids).map((id) => [id, access]);
  const named = Object.fromEntries([...as("editable", editable), ...as("locked", locked), ...as("hidden", hide)]);
  return editable === undefined || "*" in named ? named : { ...FEW_CONTROLS, ...named };
}
