// How an experiment is put before a student. These keys travel in a link's view; docs/links.md describes them.

import type { Problem } from "../../engine/types.ts";
import { controlsUnder, type Goal, readGoal } from "../challenge/goal.ts";
import { isRecord } from "../json.ts";
import { accesses, type Controls, controlIds } from "./controls.ts";

export const panelIds = ["network", "output", "workings", "loss", "transport", "data", "settings"] as const;
export type PanelId = (typeof panelIds)[number];

/** The panels that each mode has in an embed, and what they are there. */
export const PANELS = {
  train: {
    network: "Network",
    output: "Output",
    loss: "Loss chart",
    transport: "Play bar",
    data: "Data menu",
    settings: "Settings",
  },
  step: { network: "Network", output: "Example", workings: "Arithmetic", transport: "Step bar" },
  compare: { output: "Pictures", loss: "Loss curves", data: "Data menu", settings: "Settings" },
} satisfies Record<string, Partial<Record<PanelId, string>>>;

/** Those of the chosen panels that a mode has, or all of its own if that leaves none. */
export function panelsIn(mode: keyof typeof PANELS, chosen: readonly PanelId[] = panelIds): PanelId[] {
  const own = panelIds.filter((id) => id in PANELS[mode]);
  const kept = own.filter((id) => chosen.includes(id));
  return kept.length > 0 ? kept : own;
}

export const themes = ["light", "dark"] as const;
export type Theme = (typeof themes)[number];

export const LONGEST_PROMPT = 400;
export const HEIGHTS = { least: 160, most: 2000 };

/** With no key set, it is the whole playground. */
export type Presentation = {
  panels?: PanelId[];
  controls?: Controls;
  /** Plain text, never markup. */
  prompt?: string;
  /** With one, it is a challenge. */
  goal?: Goal;
  theme?: Theme;
  /** What an embed asks its host for, in pixels, unless it is narrow. */
  height?: number;
  /** Whether an embed plays once it is in view. */
  autoplay?: boolean;
};

/** Takes what is valid from a link's view or an element's attributes, and lists the rest. */
export function readPresentation(view: Record<string, unknown>): { presentation: Presentation; problems: Problem[] } {
  const problems: Problem[] = [];
  const check = (valid: boolean, key: string, message: string) => {
    if (!valid) problems.push({ path: key, message });
    return valid;
  };
  const among = (allowed: readonly string[], value: unknown, key: string, noun: string) =>
    check(allowed.includes(value as string), key, `${JSON.stringify(value).slice(0, 40)} is not ${noun}`);
  const listed = (words: readonly string[]) => `one of ${words.join(", ")}`;

  const readers: Record<keyof Presentation, (value: unknown) => unknown> = {
    panels(value) {
      if (!check(Array.isArray(value) && value.length > 0, "panels", "must list at least one panel")) return false;
      const known = [...new Set(value as unknown[])].filter((id) => among(panelIds, id, "panels", listed(panelIds)));
      return known.length > 0 && known;
    },
    controls(value) {
      if (!check(isRecord(value), "controls", "must name controls and their states")) return false;
      const valid = Object.entries(value as object).filter(
        ([id, access]) =>
          among(["*", ...controlIds], id, "controls", "a control") &&
          among(accesses, access, `controls.${id}`, listed(accesses)),
      );
      return valid.length > 0 && Object.fromEntries(valid);
    },
    prompt(value) {
      const valid = typeof value === "string" && value.length <= LONGEST_PROMPT;
      return check(valid, "prompt", `must be text of at most ${LONGEST_PROMPT} characters`) && value;
    },
    goal: (value) => check(readGoal(value) !== undefined, "goal", "must be a metric, a threshold and budgets") && value,
    theme: (value) => among(themes, value, "theme", listed(themes)) && value,
    height(value) {
      const valid = Number.isInteger(value) && Number(value) >= HEIGHTS.least && Number(value) <= HEIGHTS.most;
      return check(valid, "height", `must be a whole number from ${HEIGHTS.least} to ${HEIGHTS.most}`) && value;
    },
    autoplay: (value) => check(typeof value === "boolean", "autoplay", "must be true or false") && value,
  };
  const entries = Object.entries(readers).map(([key, read]) => [key, view[key] !== undefined && read(view[key])]);
  const presentation = withGoalLocks(Object.fromEntries(entries.filter(([, value]) => value)));
  return { presentation, problems: problems.slice(0, 8) };
}

export function withGoalLocks(presentation: Presentation): Presentation {
  const { goal, controls } = presentation;
  return goal ? { ...presentation, controls: controlsUnder(goal, controls) } : presentation;
}
