// Logits to drag, with their softmax and, for a chosen class, their cross-entropy.
import { formatNumber } from "../../plots/format.ts";
import { flag, list, number, whole } from "../format/rules.ts";
import { Formula } from "../player/prose.tsx";
import "./logits.css";
import { definePanel, type PanelProps } from "./panel.ts";
import { ShareBar } from "./share-bar.tsx";
import { Slider } from "./slider.tsx";
import { classify, written } from "./written.ts";

/** `target` is the true class, or −1 for none. `wanted` marks probabilities to aim at. */
type State = { logits: number[]; shift: number; shiftable: boolean; target: number; wanted: number[] };
type Measured = { p: number[]; sum: number; loss: number; miss: number };

const NAMES = ["cat", "dog", "fox"];
const REACH = 5;
const SHIFT = 1000;

function View({
  state: { logits, shift, shiftable, target, wanted },
  measured: { p, sum, loss },
  set,
}: PanelProps<State, Measured>) {
  const move = (index: number) => (to: number) => set({ logits: logits.with(index, Number((to - shift).toFixed(2))) });
  return (
    <div class="logits">
      <p>
        <Formula of="p_i = \frac{e^{z_i}}{e^{z_1} + e^{z_2} + e^{z_3}}" />
      </p>
      <div class="logit heads">
        <small>
          logit <Formula of="z" />
        </small>
        <small>
          probability <Formula of="p" />
        </small>
      </div>
      {logits.map((logit, index) => (
        <div key={NAMES[index]} class="logit">
          <Slider
            label={`Logit of ${NAMES[index]}`}
            value={Number((logit + shift).toFixed(2))}
            min={shift - REACH}
            max={shift + REACH}
            step={0.05}
            onInput={move(index)}
          >
            {index === target ? <b>{NAMES[index]} ✓</b> : NAMES[index]}
          </Slider>
          <ShareBar index={index} share={p[index] ?? 0} wanted={wanted[index]} decimals={1} />
        </div>
      ))}
      <div class="logit">
        <span>
          {shiftable && (
            <button type="button" class="button solid" onClick={() => set({ shift: shift === 0 ? SHIFT : 0 })}>
              {shift === 0 ? "Add 1,000 to all" : "Take it off again"}
            </button>
          )}
          {target >= 0 && <Formula of={`loss = -ln(${formatNumber(p[target] ?? 0)}) = ${formatNumber(loss)}`} />}
        </span>
        <span>
          total <b>{written(100 * sum, 1)}%</b>
        </span>
      </div>
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Logits",
  initial: { logits: [2, 1, -1], shift: 0, shiftable: false, target: -1, wanted: [] },
  rules: {
    logits: list(number(-REACH, REACH), 3, 3),
    shift: number(0, SHIFT),
    shiftable: flag,
    target: whole(-1, 2),
    wanted: list(number(0, 1), 0, 3),
  },
  async measure({ logits, shift, target, wanted }, bench) {
    const values = await classify(
      bench,
      logits.map((it) => it + shift),
      Math.max(0, target),
    );
    if (!values) return undefined;
    const { p, loss } = values;
    const miss = Math.max(0, ...wanted.map((it, index) => Math.abs(it - (p[index] ?? 0))));
    return { p, loss, miss, sum: p.reduce((a, b) => a + b) };
  },
  View,
});
