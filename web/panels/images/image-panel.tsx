// The output panel for images.
import type { Run } from "../../engine/trainer/protocol.ts";
import { withSetting } from "../../state/editing/changes.ts";
import { heldOutImage } from "../../state/looking/images.ts";
import { useFrameRequest, usePlayground } from "../context.ts";
import { Field, Settings } from "../controls/field.tsx";
import { Segmented } from "../controls/segmented.tsx";
import { Credit } from "../data/credit.tsx";
import { unitName } from "../names.ts";
import { ScoreLine } from "../output/scores.tsx";
import { TableView } from "../output/table-view.tsx";
import { Pad } from "./pad.tsx";
import { Mistakes, StrongestImages, UnitWeights, Weights } from "./sheets.tsx";
import "./images.css";

const TABS = [
  { value: "draw", label: "Draw" },
  { value: "mistakes", label: "Mistakes" },
  { value: "weights", label: "Weights" },
  { value: "scores", label: "Scores" },
] as const;

const SHIFT = 4;

function Switches() {
  const playground = usePlayground();
  const shift = playground.experiment.data.shift ?? 0;
  // Training never sees the shift, so the same weights can be judged again at the same step.
  const setShift = (to: number) =>
    playground.apply(withSetting(playground.experiment, "data", "shift", to), playground.editor.position);
  return (
    <div class="image-switches">
      <Field
        name="shift"
        option={{ label: "Shift unseen digits", kind: "flag", default: false }}
        value={shift > 0}
        onChange={(on) => setShift(on ? SHIFT : 0)}
      />
      <Settings section="data" names={["shufflePixels"]} />
    </div>
  );
}

export function ImagePanel({ run }: { run: Run }) {
  const { view } = usePlayground();
  useFrameRequest({ image: view.image.value ?? heldOutImage(run, 0) });
  const tab = view.imageTab.value;
  const unit = view.enlarged.value?.stage ? view.enlarged.value : undefined;

  function content() {
    if (unit) return unit.stage === 1 ? <UnitWeights {...unit} /> : <StrongestImages run={run} {...unit} />;
    if (tab === "mistakes") return <Mistakes run={run} />;
    if (tab === "weights") return <Weights run={run} />;
    if (tab === "scores") return <TableView run={run} asText />;
    return <Pad run={run} />;
  }

  return (
    <section class="image-panel" aria-label="Output">
      <header>
        {unit ? (
          <h2>{unitName(run.description, unit)}</h2>
        ) : (
          <Segmented label="Show" value={tab} choices={[...TABS]} onChange={(to) => (view.imageTab.value = to)} />
        )}
      </header>
      <div class="image-room">{content()}</div>
      <Switches />
      <ScoreLine description={run.description} />
      <Credit source={run.experiment.data.source} />
    </section>
  );
}
