import { Eraser } from "lucide-preact";
import type { Run } from "../../engine/trainer/protocol.ts";
import { catalogue } from "../../engine/types.ts";
import { formatSetting } from "../../plots/format.ts";
import type { Brush } from "../../state/view.ts";
import { usePlayground } from "../context.ts";
import { Segmented } from "../controls/segmented.tsx";
import { Swatch } from "../controls/swatch.tsx";

const VALUES = [-1, -0.5, 0, 0.5, 1];

export function canPaint({ experiment }: Run): boolean {
  return experiment.data.points !== undefined;
}

/** What to paint with. There is always a brush for one more class, up to the limit. */
export function Brushes({ run: { description } }: { run: Run }) {
  const { view } = usePlayground();
  const classes = Math.max(2, description.classes.length);
  const offered = Math.min(classes + 1, catalogue.options.data.classes?.max ?? classes);

  const classBrushes = Array.from({ length: offered }, (_, index) => ({
    value: index,
    label: index < classes ? `Class ${index}` : "A new class",
    content: (
      <>
        <Swatch index={index} />
        {index >= classes && "+"}
      </>
    ),
  }));
  const valueBrushes = VALUES.map((value) => ({
    value,
    label: `Value ${formatSetting(value)}`,
    content: <Swatch value={value} />,
  }));
  const pen = [{ value: 0, label: "Pen", content: <Swatch /> }];
  const brushes = description.view === "curve" ? pen : description.task === "regression" ? valueBrushes : classBrushes;

  return (
    <Segmented<Brush>
      label="Brush"
      value={view.brush.value}
      choices={[...brushes, { value: "erase", label: "Erase painted points", content: <Eraser /> }]}
      onChange={(brush) => (view.brush.value = brush)}
    />
  );
}
