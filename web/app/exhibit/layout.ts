// A grid for any choice of panels in any mode, and the height at which it looks best.
import type { PANELS, PanelId } from "../../formats/embed/presentation.ts";
import type { Size } from "../../plots/canvas.tsx";

export const NARROW = 560;
/** Below this there is room for one view and Play. */
const LOW = 360;
/** The share of its height that a stack of views can do with. */
export const ENOUGH = 0.85;
const BAR = 44;

type Mode = keyof typeof PANELS;
type Has = (id: PanelId) => boolean;
/** `areas` has a grid area for each column. Rows that `grow` share what is left in proportion to their heights, down to `least`. */
type Row = { areas: string[]; height: number; grow?: boolean; least?: string };
type Grid = { kind: "paired" | "wide" | "beside" | "stacked"; columns: string; rows: (Row | false)[] };
export type Layout = Pick<Grid, "kind"> & {
  shown: PanelId[];
  turns: PanelId[];
  low: boolean;
  template: string;
  height: number;
};

/** The panels that need room, the most telling first. */
const VIEWS: Record<Mode, PanelId[]> = {
  train: ["output", "network", "loss"],
  step: ["network", "workings", "output"],
  compare: ["output", "loss"],
};

/**
 * The height wanted depends on the width alone, so a host that grants it causes no further request. Where much less
 * is granted, the views take turns, and `picked` says whose turn it is.
 */
export function layOut(mode: Mode, chosen: PanelId[], { width, height }: Size, picked?: PanelId): Layout {
  const gridOf = (ids: PanelId[]) => {
    const grid = GRIDS[mode]((id) => ids.includes(id), width);
    return { ...grid, rows: grid.rows.filter((row) => row !== false) };
  };
  const wanted = gridOf(chosen).rows.reduce((sum, row) => sum + row.height, 0);
  const low = height < Math.min(LOW, wanted);
  const views = VIEWS[mode].filter((id) => chosen.includes(id));
  const turns = views.length > 1 && (low || (width < NARROW && height < ENOUGH * wanted)) ? views : [];
  const turn = turns.find((id) => id === picked) ?? turns[0];
  const shown = chosen.filter((id) =>
    turns.includes(id) ? id === turn : !low || id === "transport" || views.includes(id),
  );
  const { kind, columns, rows } = gridOf(shown);
  const lines = rows.map(
    ({ areas, height, grow, least = `${grow ? 0 : height}px` }) =>
      `"${areas.join(" ")}" minmax(${least}, ${grow ? `${height}fr` : "auto"})`,
  );
  return {
    kind,
    shown,
    low,
    turns: low ? [] : turns,
    template: `${lines.join(" ")} / ${columns}`,
    height: Math.round(wanted),
  };
}

const across =
  (columns: number) =>
  (area: string, height: number, grow = false) => ({
    areas: Array.from({ length: columns }, () => area),
    height,
    grow,
  });

/** The network beside the output, with the controls and then the loss beneath. */
function wide(has: Has, width: number): Grid {
  const row = across(3);
  const paired = has("network") && has("output");
  // A pair shares one area, so that wide controls beneath cannot squeeze the output.
  const picture = paired ? "pair" : (["network", "output"] as const).find(has);
  const controls = has("transport") || has("data") || has("settings");
  return {
    kind: paired ? "paired" : "wide",
    columns: "max-content minmax(0, max-content) minmax(0, 1fr)",
    rows: [
      picture
        ? row(picture, Math.min(paired ? 0.4 * width + 34 : 0.55 * width, 460), true)
        : has("loss") && row("timeline", 200, true),
      row("notices", 0),
      controls && { areas: ["transport", "data", "settings"], height: BAR },
      picture !== undefined && has("loss") && { ...row("timeline", 92, true), least: "84px" },
    ],
  };
}

/** A square output with no network leaves room at its side for everything else. */
function beside(has: Has, width: number): Grid {
  const row = (area: string, height: number, grow = false) => ({ areas: ["output", area], height, grow });
  const controls = (["data", "settings", "transport"] as const).filter(has).map((id) => row(id, BAR));
  const rest = Math.min(0.5 * width + 10, 460) - BAR * controls.length;
  const space = row(".", rest / 2, true);
  return {
    kind: "beside",
    columns: "minmax(0, var(--output-share, 1fr)) minmax(0, 1fr)",
    rows: [has("loss") ? row("timeline", rest, true) : space, ...controls, row("notices", 0), !has("loss") && space],
  };
}

function stacked(has: Has, width: number): Grid {
  const row = across(2);
  // Where the stack may scroll, exhibit.css says how small a view may get.
  const view = (area: string, height: number) => ({
    ...row(area, height, true),
    least: `min(${height}px, var(--least-view, 0px))`,
  });
  return {
    kind: "stacked",
    columns: "minmax(0, auto) minmax(0, 1fr)",
    rows: [
      has("output") && view("output", Math.min(width, 420) + 10),
      has("network") && view("network", 290),
      has("loss") && view("timeline", has("output") || has("network") ? 130 : 220),
      { ...row("notices", 0), least: "min-content" },
      (has("data") || has("settings")) && { areas: ["data", "settings"], height: BAR, least: "min-content" },
      has("transport") && row("transport", BAR + 8),
    ],
  };
}

function train(has: Has, width: number): Grid {
  if (width < NARROW) return stacked(has, width);
  const outputLeads =
    !has("network") && has("output") && (["loss", "transport", "data", "settings"] as const).some(has);
  return (outputLeads ? beside : wide)(has, width);
}

function step(has: Has, width: number): Grid {
  const row = across(2);
  const pictures = [has("network") ? "network" : "example", has("output") ? "example" : "network"];
  const rows =
    width < NARROW
      ? [
          has("network") && row("network", 220, true),
          has("transport") && row("steps", 2 * BAR),
          has("workings") && row("workings", 400, true),
          has("output") && row("example", width + 40, true),
        ]
      : [
          (has("network") || has("output")) && { areas: pictures, height: 240, grow: true },
          has("transport") && row("steps", BAR),
          has("workings") && { ...row("workings", 240, true), least: has("transport") ? "190px" : "216px" },
        ];
  return {
    kind: width < NARROW ? "stacked" : "wide",
    columns: `minmax(0, 1fr) ${width < 1000 ? 250 : 290}px`,
    rows: [...rows, row("notices", 0)],
  };
}

/** Its pictures and its curves share one area. */
function compare(has: Has, width: number): Grid {
  const row = across(2);
  const pictures = width < NARROW ? 400 : 180; // two rows, or one
  const height = (width < NARROW ? 230 : 70) + (has("output") ? pictures : 0) + (has("loss") ? 220 : 0);
  return {
    kind: width < NARROW ? "stacked" : "wide",
    columns: "minmax(0, auto) minmax(0, 1fr)",
    rows: [
      row("compare", height, true),
      row("notices", 0),
      (has("data") || has("settings")) && { areas: ["data", "settings"], height: BAR },
    ],
  };
}

const GRIDS = { train, step, compare };
