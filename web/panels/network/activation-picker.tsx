import { useCallback } from "preact/hooks";
import { type Activation, catalogue, type Draft } from "../../engine/types.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { drawResponse } from "../../plots/output/curves.ts";
import { usePreview } from "../context.ts";
import { Segmented } from "../controls/segmented.tsx";
import "./activation-picker.css";

const OPTION = catalogue.options.layer.activation;

/** One neuron with weight 1 and bias 0, whose response is the activation itself: the engine draws its own formula. */
function loneNeuron(activation: Activation): Draft {
  return {
    version: 1,
    data: { source: "curve", samples: 2 },
    network: { hidden: [{ width: 1, activation }], init: "zeros" },
    edits: [{ step: 0, parameter: "0.weight", index: 0, value: 1 }],
  };
}

function Shape({ activation }: { activation: Activation }) {
  const values = usePreview(loneNeuron(activation), 1)?.pictures?.values;
  const draw = useCallback(
    (surface: Surface) =>
      values && drawResponse(surface, { x: 0, y: 0, width: surface.width, height: surface.height }, values),
    [values],
  );
  return (
    <span class="shape">
      <Canvas draw={draw} />
    </span>
  );
}

export function ActivationPicker({ value, onChange }: { value: Activation; onChange(value: Activation): void }) {
  const choices = (OPTION.choices ?? []).map(({ id, label }) => ({
    value: id as Activation,
    label,
    content: (
      <>
        <Shape activation={id as Activation} />
        {label}
      </>
    ),
  }));
  return (
    <div class="activations">
      <Segmented control="activation" label={OPTION.label} value={value} choices={choices} onChange={onChange} />
    </div>
  );
}
