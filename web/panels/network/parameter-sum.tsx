import type { Description } from "../../engine/types.ts";
import { formatCount } from "../../plots/format.ts";
import { Headings } from "../../plots/headings.tsx";
import { stageName } from "../names.ts";

type Layer = { name: string; inputs: number; width: number; parameters: number };

/** Whatever is not a weight or a bias belongs to a norm. */
const normOf = ({ parameters, inputs, width }: Layer) => parameters - (inputs + 1) * width;

/** How each layer's parameters add up. */
export function ParameterSum({ layers, total }: { layers: Layer[]; total?: number }) {
  const parts = ["weights", "biases", ...(layers.some(normOf) ? ["norm"] : [])];
  return (
    <table class="numbers">
      <thead>
        <tr>
          <td />
          <Headings names={parts} />
          <td />
        </tr>
      </thead>
      <tbody>
        {layers.map((layer) => (
          <tr key={layer.name}>
            <th scope="row">{layer.name}</th>
            <td>
              {formatCount(layer.width)} × {formatCount(layer.inputs)}
            </td>
            <td>+ {formatCount(layer.width)}</td>
            {parts.includes("norm") && <td>+ {formatCount(normOf(layer))}</td>}
            <td>= {formatCount(layer.parameters)}</td>
          </tr>
        ))}
      </tbody>
      {total !== undefined && (
        <tfoot>
          <tr>
            <th scope="row" colSpan={parts.length + 1}>
              Total
            </th>
            <td>{formatCount(total)}</td>
          </tr>
        </tfoot>
      )}
    </table>
  );
}

export function Parameters({ description }: { description: Description }) {
  const layers = description.stages.map((stage, index) => ({ ...stage, name: stageName(description, index) }));
  return <ParameterSum layers={layers.slice(1)} total={description.parameters} />;
}
