// Counts any architecture, including those too large for the engine to build. A test compares the two counts.
import { TextInput } from "../../panels/controls/inputs.tsx";
import { ParameterSum } from "../../panels/network/parameter-sum.tsx";
import { countOf } from "../../plots/format.ts";
import { parseArchitecture } from "../../state/editing/architecture.ts";
import { flag, rule } from "../format/rules.ts";
import "./count.css";
import { definePanel, type PanelProps } from "./panel.ts";
import { Ruler } from "./ruler.tsx";

type State = { architecture: string; ruler: boolean };
type Layer = { inputs: number; width: number; parameters: number };
/** `widths` is the architecture in its usual spelling. */
type Measured = { widths: string; layers: Layer[]; parameters: number };

const MOST = { layers: 16, width: 10_000_000 };

function widthsIn(text: unknown): number[] | undefined {
  const parsed = typeof text === "string" && parseArchitecture(text);
  const widths = parsed ? [parsed.inputs, ...parsed.hidden, parsed.outputs] : [];
  return parsed && widths.length <= MOST.layers + 1 && Math.max(...widths) <= MOST.width ? widths : undefined;
}

function View({ state: { ruler }, measured: { widths, layers, parameters }, set }: PanelProps<State, Measured>) {
  function commit(architecture: string): boolean {
    if (widthsIn(architecture)) set({ architecture });
    return widthsIn(architecture) !== undefined;
  }
  return (
    <div class="count">
      <div>
        <TextInput aria-label="Architecture to count" text={widths} onCommit={commit} />
        <small>Type the widths with spaces between them, then press Enter.</small>
      </div>
      <ParameterSum layers={layers.map((layer, index) => ({ ...layer, name: `Layer ${index + 1}` }))} />
      <p role="status">{countOf(parameters, "parameter")}</p>
      {ruler && <Ruler parameters={parameters} />}
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Parameter count",
  initial: { architecture: "2→4→1", ruler: false },
  rules: { architecture: rule((it) => widthsIn(it) !== undefined, "widths such as 2→4→1"), ruler: flag },
  async measure({ architecture }) {
    const widths = widthsIn(architecture) ?? [];
    const layers = widths.slice(1).map((width, index) => {
      const inputs = widths[index] ?? 0;
      return { inputs, width, parameters: width * inputs + width };
    });
    return { widths: widths.join("→"), layers, parameters: layers.reduce((sum, it) => sum + it.parameters, 0) };
  },
  View,
});
