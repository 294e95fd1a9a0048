// A threshold neuron against a truth table. Softened, it is a sigmoid neuron.
import { Check, X } from "lucide-preact";
import { curveInputs, drawActivation } from "../../plots/activation.ts";
import { drawAxes, drawPaper, PLOT_RADIUS, plotWithAxes, within } from "../../plots/axes.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { classStyle, drawMark } from "../../plots/marks.ts";
import { drawField } from "../../plots/output/field.ts";
import { list, number, oneOf } from "../format/rules.ts";
import { Formula } from "../player/prose.tsx";
import "./gate.css";
import { definePanel, type PanelProps, sketch } from "./panel.ts";
import { Slider } from "./slider.tsx";
import { forward, written } from "./written.ts";

const CORNERS = [0, 1, 2, 3].map((it) => [it >> 1, it & 1]);
const GATES = { AND: [0, 0, 0, 1], OR: [0, 1, 1, 1], NAND: [1, 1, 1, 0], XOR: [0, 1, 1, 0] };
const BOUNDS = { left: -0.5, right: 1.5, bottom: -0.5, top: 1.5 };
const RESOLUTION = 160;
const ALONG = curveInputs(3);

const DIALS = {
  w1: { label: "Weight 1", symbol: "w_1", min: -3, max: 3, step: 0.25 },
  w2: { label: "Weight 2", symbol: "w_2", min: -3, max: 3, step: 0.25 },
  bias: { label: "Bias", symbol: "b", min: -3, max: 3, step: 0.25 },
  softness: { label: "Softness", symbol: "", min: 0, max: 1, step: 0.05 },
};
type Dial = keyof typeof DIALS;

type State = Record<Dial, number> & { gate: keyof typeof GATES; live: Dial[] };
type Measured = {
  z: number[];
  a: number[];
  right: number;
  /** ∂a/∂z with both inputs on. */
  slope: number;
  curve: Float32Array;
  field: Float32Array;
};

function View({ state, measured: { z, a, right, slope, curve, field }, set }: PanelProps<State, Measured>) {
  const wanted = GATES[state.gate];
  const softening = state.live.includes("softness");
  const dials = (Object.keys(DIALS) as Dial[]).filter((it) => (it === "softness") === softening);

  function drawPlane(surface: Surface): void {
    const plot = plotWithAxes(surface, BOUNDS, 34);
    const picture = { count: 1, resolution: RESOLUTION, values: field };
    drawPaper(surface, plot);
    within(surface, plot.area, PLOT_RADIUS, () => drawField(surface, plot.area, picture, "classification", 1));
    for (const [index, [x = 0, y = 0]] of CORNERS.entries()) {
      const at = { x: plot.x(x), y: plot.y(y) };
      drawMark(surface, { ...at, radius: 13, ...classStyle(wanted[index] ?? 0) });
      Object.assign(surface.context, { fillStyle: "#000", textAlign: "center", textBaseline: "middle" });
      surface.context.font = `600 14px ${surface.palette.font}`;
      surface.context.fillText(`${wanted[index]}`, at.x, at.y + 1);
    }
    drawAxes(surface, plot, { x: "x₁", y: "x₂" });
  }
  const point = { z: z[3] ?? 0, value: a[3] ?? 0, slope };
  const drawCurve = (surface: Surface) => drawActivation(surface, { inputs: ALONG, values: curve, point });

  return (
    <div class="gate">
      <div>
        <p>
          <Formula of="z = w_1 x_1 + w_2 x_2 + b" />
          {state.softness === 0 && (
            <>
              . It <b>fires</b>, giving 1, if <Formula of="z > 0" />.
            </>
          )}
        </p>
        {dials.map((name) => (
          <Slider
            key={name}
            {...DIALS[name]}
            value={state[name]}
            disabled={!state.live.includes(name)}
            onInput={(to) => set({ [name]: to })}
          >
            {name === "softness" ? undefined : <Formula of={DIALS[name].symbol} />}
          </Slider>
        ))}
        <table class="numbers">
          <thead>
            <tr>
              {["x_1", "x_2", "z"].map((it) => (
                <th key={it} scope="col">
                  <Formula of={it} />
                </th>
              ))}
              <th scope="col">output</th>
              <th scope="col">{state.gate} wants</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {CORNERS.map((corner, index) => (
              <tr key={index}>
                {[...corner, z[index], a[index], wanted[index]].map((value = 0, column) => (
                  <td key={column}>{written(value)}</td>
                ))}
                <td>
                  {Math.round(a[index] ?? 0) === wanted[index] ? (
                    <Check class="right" aria-label="Right" />
                  ) : (
                    <X class="wrong" aria-label="Wrong" />
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <figure>
        <div class="square">
          <Canvas
            draw={softening ? drawCurve : drawPlane}
            summary={
              softening
                ? `The output against z is ${state.softness > 0 ? "an S-shaped curve" : "a step"}.`
                : `The neuron gets ${right} of the four corners right.`
            }
          />
        </div>
        <figcaption>
          {softening ? (
            <>
              The output against <Formula of="z" />. Slope at the dot: <b>{written(slope, 3)}</b>
            </>
          ) : (
            "It fires in the blue, and should at each 1."
          )}
        </figcaption>
      </figure>
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Threshold neuron",
  initial: { w1: 1, w2: 1, bias: 0.5, softness: 0, gate: "AND", live: ["w1", "w2", "bias"] },
  rules: {
    w1: number(-3, 3),
    w2: number(-3, 3),
    bias: number(-3, 3),
    softness: number(0, 1),
    gate: oneOf(Object.keys(GATES)),
    live: list(oneOf(Object.keys(DIALS))),
  },
  async measure({ w1, w2, bias, softness, gate }, bench) {
    const layer = { weights: [w1, w2], biases: [bias] };
    const sums = await Promise.all(CORNERS.map((corner) => forward(bench, corner, "step", layer)));
    const z = sums.map((it) => it?.z[0] ?? 0);
    // The softened step is sigmoid(z / softness).
    const [activation, scale] = softness > 0 ? (["sigmoid", 1 / softness] as const) : (["step", 1] as const);
    // A steep sigmoid draws the step's edge more smoothly than its own pixels would. On the edge, it stays off.
    const steep = { "0.weight": [60 * w1, 60 * w2], "0.bias": [60 * bias - 0.01] };
    const answers = await sketch(
      bench,
      { data: { source: "gauss", samples: 10 }, network: { hidden: [] }, weights: steep },
      ["activationCurve", activation, [...z, ...ALONG].map((it) => it * scale)],
      ["pictures", [{ stage: 1, first: 0, count: 1 }], BOUNDS, RESOLUTION],
    );
    if (!answers) return undefined;
    const [{ values, slopes }, [field = new Float32Array()]] = answers;
    const a = [...values.subarray(0, z.length)];
    const right = a.filter((it, index) => Math.round(it) === GATES[gate][index]).length;
    return { z, a, right, slope: (slopes[3] ?? 0) * scale, curve: values.subarray(z.length), field };
  },
  View,
});
