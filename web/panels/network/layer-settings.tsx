import { Trash2 } from "lucide-preact";
import { catalogue, type Layer } from "../../engine/types.ts";
import { usePlayground } from "../context.ts";
import { Field, TrySeveral } from "../controls/field.tsx";
import { useGate } from "../controls/gate.ts";
import { valueLabel } from "../names.ts";
import { ActivationPicker } from "./activation-picker.tsx";

const OPTIONS = catalogue.options.layer;

type Props = { index: number; layer: Layer; onChange(change: Partial<Layer>): void; onRemove(): void };

export function LayerSettings({ index, layer, onChange, onRemove }: Props) {
  const section = usePlayground().experiment.network.hidden.length > 1 ? `layer${index + 1}` : "layers";
  const field = (key: keyof Layer) => (
    <Field
      name={key}
      section={section}
      option={OPTIONS[key]}
      value={layer[key]}
      onChange={(value) => onChange({ [key]: value })}
    />
  );
  return (
    <>
      {field("width")}
      <div class="field">
        <span>Activation</span>
        <span>{valueLabel(OPTIONS.activation, layer.activation)}</span>
        <TrySeveral setting={`${section}.activation`} label="Activation" />
      </div>
      <ActivationPicker value={layer.activation} onChange={(activation) => onChange({ activation })} />
      {field("norm")}
      {field("dropout")}
      {field("residual")}
      <button type="button" class="button outlined" {...useGate("layers")} onClick={onRemove}>
        <Trash2 /> Remove this layer
      </button>
    </>
  );
}
