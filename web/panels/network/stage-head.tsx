// The controls above each column of the diagram.

import { Minus, Plus, Trash2 } from "lucide-preact";
import { catalogue, type Description, type Layer, type Stage } from "../../engine/types.ts";
import { formatCount } from "../../plots/format.ts";
import { withLayer, withoutLayer } from "../../state/editing/changes.ts";
import { needsTable } from "../../state/files/tables.ts";
import { usePlayground } from "../context.ts";
import { Settings } from "../controls/field.tsx";
import { useGate } from "../controls/gate.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { lazy } from "../controls/lazy.tsx";
import { Popover } from "../controls/popover.tsx";
import { valueLabel } from "../names.ts";

const LayerSettings = lazy(async () => (await import("./layer-settings.tsx")).LayerSettings);
const Features = lazy(async () => (await import("../data/features.tsx")).Features);

/** Heads are in lower case, as in "features", "sigmoid" and "leaky ReLU". */
const asHead = (label: string) => label.replace(/^[A-Z][a-z]+\b/, (word) => word.toLowerCase());

function Count({ count, noun }: { count: number; noun: string }) {
  return (
    <div class="stage-count">
      {formatCount(count)}
      <span> {count === 1 ? noun : `${noun}s`}</span>
    </div>
  );
}

function LayerHead({ index, layer }: { index: number; layer: Layer }) {
  const playground = usePlayground();
  const name = `layer ${index + 1}`;
  const activation = valueLabel(catalogue.options.layer.activation, layer.activation);
  const extras = [layer.norm !== "none" && `${layer.norm} norm`, layer.dropout > 0 && "dropout"].filter(Boolean);
  const change = (to: Partial<Layer>) => playground.change((experiment) => withLayer(experiment, index, to));
  const remove = () => {
    playground.view.popover.value = undefined;
    void playground.change((experiment) => withoutLayer(experiment, index));
  };
  const { disabled, ...widthGate } = useGate("width");

  return (
    <>
      <div class="stepper" {...widthGate}>
        {layer.width > 1 ? (
          <IconButton
            icon={Minus}
            label={`Remove neuron from ${name}`}
            disabled={disabled}
            onClick={() => change({ width: layer.width - 1 })}
          />
        ) : (
          <IconButton
            icon={Trash2}
            disabled={!playground.view.allows("layers")}
            label={`Remove ${name}`}
            onClick={remove}
          />
        )}
        <span>{formatCount(layer.width)}</span>
        <IconButton
          icon={Plus}
          disabled={disabled}
          label={`Add neuron to ${name}`}
          onClick={() => change({ width: layer.width + 1 })}
        />
      </div>
      <Popover
        title={`Layer ${index + 1}`}
        shape="beside"
        controls={["activation", "width", "norm", "dropout", "residual", "layers"]}
        stated={["activation", "width", "layers"]}
        kind="menu quiet"
        label={`Layer ${index + 1}: ${activation}`}
        button={<span>{asHead(activation)}</span>}
      >
        <LayerSettings index={index} layer={layer} onChange={change} onRemove={remove} />
      </Popover>
      {extras.length > 0 && <small>{extras.join(", ")}</small>}
    </>
  );
}

function InputHead({ description: { view, stages, imageSide } }: { description: Description }) {
  const generated = !needsTable(usePlayground().experiment.data.source);
  return (
    <>
      <Count count={stages[0]?.width ?? 0} noun="input" />
      <Popover
        title="Inputs"
        controls={["inputs", "standardize", "shift", "shufflePixels"]}
        kind="menu quiet"
        button={<span>{imageSide > 0 ? "pixels" : view === "plane" && generated ? "features" : "scaling"}</span>}
      >
        {view === "plane" && generated && <Features />}
        <Settings section="data" names={["standardize", "shift", "shufflePixels"]} />
      </Popover>
    </>
  );
}

function OutputHead({ description, stage }: { description: Description; stage: Stage }) {
  const loss = valueLabel(catalogue.options.training.loss, description.loss);
  return (
    <>
      <Count count={stage.width} noun="output" />
      <Popover
        title="Output layer"
        controls={["loss", "output", "standardizeTarget"]}
        kind="menu quiet"
        label={`Output layer: ${stage.activation}`}
        button={<span>{stage.activation}</span>}
      >
        <p>The data chooses the output layer. The loss in use is {loss}.</p>
        <Settings section="training" names={["loss"]} />
        <Settings section="network" names={["output"]} />
        {description.task === "regression" && <Settings section="data" names={["standardizeTarget"]} />}
      </Popover>
    </>
  );
}

export function StageHead({ description, stage }: { description: Description; stage: Stage }) {
  const layer = usePlayground().experiment.network.hidden[stage.layer];
  if (stage.role === "input") return <InputHead description={description} />;
  if (stage.role === "output") return <OutputHead description={description} stage={stage} />;
  if (stage.role === "projection")
    return (
      <div class="stage-count">
        add<span> back</span>
      </div>
    );
  return layer ? <LayerHead index={stage.layer} layer={layer} /> : null;
}
