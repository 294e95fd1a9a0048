// The stage as an embed shows it: a caption, and the chosen panels in a grid that fits the frame if it can.

import { ExternalLink, Undo2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { PANELS, type PanelId, panelsIn } from "../../formats/embed/presentation.ts";
import { Challenge } from "../../panels/challenge/challenge.tsx";
import { usePlayground } from "../../panels/context.ts";
import { IconButton } from "../../panels/controls/icon-button.tsx";
import { Segmented } from "../../panels/controls/segmented.tsx";
import { Intake } from "../../panels/data/intake.tsx";
import { GiveTurn, ShownPanels } from "../../panels/panel.tsx";
import { Announcer } from "../../panels/shell/notices.tsx";
import { useSize } from "../../plots/canvas.tsx";
import logo from "../logo.svg";
import { MODES, ModeSwitch } from "../modes.tsx";
import "./exhibit.css";
import "./arranging.css";
import { ENOUGH, type Layout, layOut } from "./layout.ts";
import { tell } from "./reports.ts";

/** Above the caption and beneath the last panel. */
const MARGINS = 14;
/** A snippet's frame takes them out of the height that it is granted. */
const BORDERS = 2;

/** It keeps the prompt and the locks, and has every panel. */
function OpenFullSize() {
  const playground = usePlayground();
  const unframed = { panels: undefined, height: undefined, autoplay: undefined };
  const href = playground.links.write({ ...playground.view.presentation.value, ...unframed }, true);
  return (
    <a class="button quiet open-full" href={href} target="_blank" rel="noreferrer" title="Open full size">
      <span>Open full size</span> <ExternalLink />
    </a>
  );
}

export function LaidOut({ run, layout }: { run: Run; layout: Layout }) {
  const mode = usePlayground().view.mode.value;
  const { Panels } = MODES[mode];
  return (
    <main class={`stage ${mode}-mode ${layout.kind}-grid`} style={{ gridTemplate: layout.template }}>
      <ShownPanels.Provider value={layout.shown}>
        <Panels run={run} />
      </ShownPanels.Provider>
      <Announcer />
      <Intake />
    </main>
  );
}

export function Exhibit({ run }: { run: Run }) {
  const { view, editor } = usePlayground();
  const { panels, prompt, height: asked } = view.presentation.value;
  const [whole, caption] = [useRef<HTMLDivElement>(null), useRef<HTMLElement>(null)];
  const [size, captionSize] = [useSize(whole), useSize(caption)];
  const strip = useRef<HTMLDivElement>(null);
  const stripSize = useSize(strip);
  const mode = view.mode.value;
  const [picked, setPicked] = useState<PanelId>();
  const layout = layOut(mode, panelsIn(mode, panels), size, picked);
  const labels: Partial<Record<PanelId, string>> = PANELS[mode];

  const scrolls = layout.kind === "stacked" && !layout.low;
  // A stacked comparison is as tall as its cards and its verdict make it, which is known once they all show.
  const measured = scrolls && mode === "compare" && layout.turns.length === 0;
  const stage = useRef<HTMLDivElement>(null);
  const stageSize = useSize(stage);
  const panelsHeight = measured ? Math.max(stageSize.height, ENOUGH * layout.height) + BORDERS : layout.height;
  const natural = Math.ceil(panelsHeight + captionSize.height + stripSize.height) + MARGINS;
  const height =
    size.width === 0 || captionSize.height === 0 ? 0 : layout.kind === "stacked" ? natural : (asked ?? natural);
  useEffect(() => {
    if (height > 0 && parent !== window) tell({ subject: "lti.frameResize", height });
  }, [height]);

  return (
    <div
      ref={whole}
      class={`exhibit ${view.arranging.value ? "arranging" : ""} ${layout.low ? "low" : ""} ${scrolls ? "scrolls" : ""}`}
    >
      <header ref={caption} class={prompt ? "caption" : "caption unprompted"}>
        <img src={logo} alt="" />
        <h1>{prompt ?? "MLP Playground"}</h1>
        <ModeSwitch />
        {editor.canUndo.value && <IconButton icon={Undo2} label="Undo" onClick={() => editor.undo()} />}
        <OpenFullSize />
      </header>
      <div ref={strip}>
        <Challenge run={run} />
      </div>
      {layout.turns.length > 0 && (
        <nav class="turns" aria-label="View">
          <Segmented
            label="View"
            value={layout.turns.find((id) => layout.shown.includes(id))}
            choices={layout.turns.map((value) => ({ value, label: labels[value] ?? value }))}
            onChange={setPicked}
          />
        </nav>
      )}
      <div ref={stage} class={measured ? "exhibits measured" : "exhibits"}>
        <GiveTurn.Provider value={(id) => layout.turns.includes(id) && setPicked(id)}>
          {size.width > 0 && <LaidOut run={run} layout={layout} />}
        </GiveTurn.Provider>
      </div>
    </div>
  );
}
