// A layer's real z values on its activation's curve and on the slope.
import type { LayerStatistics } from "../../engine/inside.ts";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Activation } from "../../engine/types.ts";
import { curveInputs, drawActivation } from "../../plots/activation.ts";
import { Canvas } from "../../plots/canvas.tsx";
import { formatNumber, formatPercent } from "../../plots/format.ts";
import { peakOf } from "../../plots/heatmap.ts";
import { usePlayground } from "../context.ts";
import { Slider } from "../controls/inputs.tsx";
import { useInside } from "../inside.ts";
import { stageName } from "../names.ts";

const UNITS_NAMED = 8;

function health({ dead, saturated, flatShare }: LayerStatistics, width: number): string {
  const [units, state] = dead.length > 0 ? [dead, "dead"] : [saturated, "saturated"];
  const named = Array.from(units.subarray(0, UNITS_NAMED), (unit) => unit + 1).join(", ");
  const which = `${units.length === 1 ? "neuron" : "neurons"} ${named}${units.length > UNITS_NAMED ? "…" : ""}`;
  const ailing = `${units.length} of ${width} ${units.length === 1 ? "is" : "are"} ${state} (${which}).`;
  return `${formatPercent(flatShare)} of the values lie where the curve is flat, and pass next to no gradient. ${units.length > 0 ? ailing : "No neuron is dead or saturated."}`;
}

function Curves({ run, activation, sums }: { run: Run; activation: Activation; sums: Float32Array }) {
  const marker = usePlayground().view.inspect.z;
  const setChosen = (to: number) => {
    marker.value = to;
  };
  const along = curveInputs(peakOf(sums));
  const end = along.at(-1) ?? 1;
  const z = Math.max(-end, Math.min(end, marker.value));
  const seen = useInside(run, "activationCurve", [activation, [...along, z, ...sums]]);
  if (!seen) return null;

  const [name, inputs] = seen.question;
  const at = along.length;
  const picture = (values: Float32Array, slope?: number) => ({
    inputs: inputs.slice(0, at),
    values: values.subarray(0, at),
    point: { z: inputs[at] ?? 0, value: values[at] ?? 0, slope },
    dots: { inputs: inputs.slice(at + 1), values: values.subarray(at + 1) },
  });
  const { values, slopes } = seen.answer;
  const dotted = `with this layer’s values of z on it, out to ±${formatNumber(peakOf(sums, 0), 2)}.`;
  const drag = ({ buttons, offsetX, currentTarget }: PointerEvent) =>
    buttons === 1 && setChosen(end * ((2 * offsetX) / (currentTarget as HTMLElement).clientWidth - 1));

  return (
    <>
      <div class="picture-room pointing" onPointerDown={drag} onPointerMove={drag}>
        <Canvas
          draw={(surface) => drawActivation(surface, picture(values, slopes[at]))}
          summary={`The curve of ${name}, ${dotted}`}
        />
        <p>
          {name}(z) = <b>{formatNumber(values[at] ?? 0)}</b>
        </p>
      </div>
      <div class="picture-room pointing" onPointerDown={drag} onPointerMove={drag}>
        <Canvas
          draw={(surface) => drawActivation(surface, { ...picture(slopes), colour: surface.palette.gradient })}
          summary={`The slope of ${name}, ${dotted}`}
        />
        <p>
          slope = <b>{formatNumber(slopes[at] ?? 0)}</b>
        </p>
      </div>
      <div class="scrubber">
        <span>z = {formatNumber(z)}</span>
        <Slider
          label="z"
          valueText={formatNumber(z)}
          min={-end}
          max={end}
          step={end / 100}
          value={z}
          onInput={setChosen}
        />
      </div>
    </>
  );
}

export function Slopes({ run }: { run: Run }) {
  const { view } = usePlayground();
  const seen = useInside(run, "layerStatistics", []);
  if (!seen) return null;
  const { description } = seen.run;
  const hidden = [...description.stages.keys()].filter((stage) => description.stages[stage]?.role === "hidden");
  const stage =
    [view.selection.value?.stage, view.inspect.stage.value].find((it) => it && hidden.includes(it)) ?? hidden[0] ?? 0;
  const [layer, described] = [seen.answer[stage - 1], description.stages[stage]];
  if (!layer || !described) return <p class="nothing">Add a hidden layer to see its activation.</p>;

  return (
    <>
      <Curves run={run} activation={described.activation as Activation} sums={layer.someSums.filter(Number.isFinite)} />
      <footer>
        <p>{health(layer, described.width)}</p>
        {hidden.length > 1 && (
          <select
            aria-label="Layer"
            value={stage}
            onChange={({ currentTarget }) => {
              view.inspect.stage.value = Number(currentTarget.value);
              view.select(undefined);
            }}
          >
            {hidden.map((it) => (
              <option key={it} value={it}>
                {stageName(description, it)}
              </option>
            ))}
          </select>
        )}
      </footer>
    </>
  );
}
