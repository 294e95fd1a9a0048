// Everything that can be saved, and what can be opened again.
import { Download } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { pictureOf } from "../../plots/picture.ts";
import { exportHistory, exportWeights, stemOf } from "../../state/files/exporting.ts";
import { runAsOneFile } from "../../state/files/one-file.ts";
import { openSaved, openWeights, saveExperiment } from "../../state/files/saving.ts";
import { site } from "../../state/site.ts";
import { usePlayground } from "../context.ts";
import { FileButton, SaveButton } from "./buttons.tsx";
import "./export.css";

function Item({ name, about, children }: { name: string; about: string; children: ComponentChildren }) {
  return (
    <li>
      <div>
        <h3>{name}</h3>
        <p>{about}</p>
      </div>
      {children}
    </li>
  );
}

function Save({ what, make }: { what: string; make(): Promise<File | undefined> }) {
  return (
    <SaveButton label={`Save ${what}`} make={make}>
      <Download /> Save
    </SaveButton>
  );
}

/** A button for each panel on the stage that has a chart. */
function Pictures({ run }: { run: Run }) {
  const here = useRef<HTMLDivElement>(null);
  const [panels, setPanels] = useState<Element[]>([]);
  useLayoutEffect(() => {
    const all = here.current?.closest(".stage")?.querySelectorAll("section[aria-label]:not(.data-panel)") ?? [];
    setPanels([...all].filter((panel) => panel.clientWidth > 0 && panel.querySelector("canvas, .confusion")));
  }, []);
  return (
    <div ref={here} class="pictures">
      {panels.map((panel) => {
        const name = panel.getAttribute("aria-label") ?? "";
        const make = () => pictureOf(panel, `${stemOf(run)}-${name.toLowerCase()}.png`);
        return (
          <SaveButton key={name} label={`Save a picture: ${name}`} make={make}>
            {name}
          </SaveButton>
        );
      })}
    </div>
  );
}

export function Files({ run }: { run: Run }) {
  const playground = usePlayground();
  const { session } = playground;
  return (
    <ul class="export-files">
      <Item name="Whole experiment" about="Settings, data and weights in one file.">
        <FileButton label="Open an experiment" onFile={(file) => openSaved(playground, file)}>
          Open
        </FileButton>
        <Save what="the experiment" make={() => saveExperiment(playground, run)} />
      </Item>
      {!site.oneFile && (
        <Item name="Page for offline use" about="HTML that trains from disk.">
          <SaveButton make={() => runAsOneFile(playground, run)}>Download as one file</SaveButton>
        </Item>
      )}
      <Item name="Weights" about="Safetensors, with PyTorch’s names.">
        <FileButton label="Open weights" onFile={(file) => openWeights(playground, file)}>
          Open
        </FileButton>
        <Save what="the weights" make={() => exportWeights(session, run, "safetensors")} />
      </Item>
      <Item name="ONNX model" about="With the preparation and the class names.">
        <Save what="the ONNX model" make={() => exportWeights(session, run, "onnx")} />
      </Item>
      <Item name="History" about="The loss chart’s points, as CSV.">
        <Save what="the history" make={() => exportHistory(session, run)} />
      </Item>
      <Item name="Pictures" about="PNG, as on screen.">
        <Pictures run={run} />
      </Item>
    </ul>
  );
}
