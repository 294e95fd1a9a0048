// One neuron at work, a beat at a time.
import { ChevronRight, RotateCcw } from "lucide-preact";
import { list, number, whole } from "../format/rules.ts";
import { Formula } from "../player/prose.tsx";
import "./beats.css";
import { definePanel, type PanelProps } from "./panel.ts";
import { bracketed, forward, written } from "./written.ts";

type State = { inputs: number[]; weights: number[]; bias: number; beat: number };
type Measured = { products: number[]; z: number; a: number };

const BEATS = ["Multiply", "Add", "Activate", "Output"];
const HEIGHTS = [62, 218];

type NodeProps = { x: number; y: number; name: string; value: number | undefined; on: boolean };

function Node({ x, y, name, value = 0, on }: NodeProps) {
  return (
    <g transform={`translate(${x} ${y})`} class={on ? (value < 0 ? "on negative" : "on positive") : ""}>
      <circle r="30" />
      <text class="value">{on ? written(value) : "?"}</text>
      <text y="-44">{name}</text>
    </g>
  );
}

function Wire({ path, on }: { path: string; on: boolean }) {
  return (
    <>
      <path d={path} />
      {on && <path d={path} class="flow" pathLength="1" />}
    </>
  );
}

function View({
  state: { inputs, weights, bias, beat },
  measured: { products, z, a },
  set,
}: PanelProps<State, Measured>) {
  const lines = [
    products.map(
      (it, i) => `w_${i + 1} x_${i + 1} = ${written(weights[i] ?? 0)} × ${bracketed(inputs[i] ?? 0)} = ${written(it)}`,
    ),
    [`z = ${[...products, bias].map(bracketed).join(" + ")} = ${written(z)}`],
    [`a = max(0, z) = max(0, ${written(z)})`],
    [`a = ${written(a)}`],
  ];
  return (
    <div class="beats">
      <svg viewBox="0 0 560 290" role="img" aria-label="Two inputs, each with a weight, feed one neuron.">
        {HEIGHTS.map((y, i) => (
          <g key={y}>
            <Wire path={`M70 ${y}H150`} on={beat >= 1} />
            <Wire path={`M210 ${y}C250 ${y} 240 140 280 140`} on={beat >= 2} />
            <text x="110" y={y - 14} class="weight">
              × {written(weights[i] ?? 0)}
            </text>
            <text x="110" y={y + 18}>
              weight
            </text>
            <Node x={40} y={y} name={`input x${"₁₂"[i]}`} value={inputs[i]} on />
            <Node x={180} y={y} name="product" value={products[i]} on={beat >= 1} />
          </g>
        ))}
        <Wire path="M310 232V170" on={beat >= 2} />
        <text x="310" y="246" class="weight">
          + {bracketed(bias)}
        </text>
        <text x="310" y="268">
          bias
        </text>
        <Node x={310} y={140} name="sum z" value={z} on={beat >= 2} />
        <Wire path="M340 140H385" on={beat >= 3} />
        <g class={beat >= 3 ? "on positive" : ""}>
          <rect x="385" y="110" width="60" height="60" rx="12" />
          <path d="M394 154H415L437 122" class="bend" />
          <text x="415" y="96">
            activation
          </text>
        </g>
        <Wire path="M445 140H490" on={beat >= 4} />
        <Node x={520} y={140} name="output a" value={a} on={beat >= 4} />
      </svg>
      <ol aria-live="polite">
        {BEATS.map((name, index) => (
          <li key={name} class={index < beat ? "done" : ""}>
            <b>{name}</b>
            <span>{index < beat && lines[index]?.map((line) => <Formula key={line} of={line} />)}</span>
          </li>
        ))}
      </ol>
      <button type="button" class="button solid" onClick={() => set({ beat: (beat + 1) % (BEATS.length + 1) })}>
        {BEATS[beat] ?? "Again"} {beat < BEATS.length ? <ChevronRight /> : <RotateCcw />}
      </button>
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "One neuron",
  initial: { inputs: [3, 2], weights: [2, -1.5], bias: 1, beat: 0 },
  rules: {
    inputs: list(number(-99, 99), 2, 2),
    weights: list(number(-99, 99), 2, 2),
    bias: number(-99, 99),
    beat: whole(0, 4),
  },
  async measure({ inputs, weights: [first = 0, second = 0], bias }, bench) {
    // Two more neurons, each with one of the weights, give the products.
    const layer = { weights: [first, second, first, 0, 0, second], biases: [bias, 0, 0] };
    const values = await forward(bench, inputs, "relu", layer);
    return values && { products: values.z.slice(1), z: values.z[0] ?? 0, a: values.a[0] ?? 0 };
  },
  View,
});
