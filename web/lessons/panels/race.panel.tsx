// Variants of the step's experiment, trained side by side.
import { Flag, RotateCcw, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Trial } from "../../engine/trainer/trials.ts";
import "../../panels/compare/compare.css";
import { Picture } from "../../panels/compare/picture.tsx";
import { usePlayground } from "../../panels/context.ts";
import { Swatch } from "../../panels/controls/swatch.tsx";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { countOf, formatNumber, formatPercent } from "../../plots/format.ts";
import { drawSweepChart } from "../../plots/loss/sweep-chart.ts";
import { classStyle } from "../../plots/marks.ts";
import { fields, flag, list, oneOf, record, text, whole } from "../format/rules.ts";
import { range } from "../tutor/facts.ts";
import { withChanges } from "../tutor/moves.ts";
import { heatsOf } from "./heats.ts";
import { definePanel, type PanelProps } from "./panel.ts";
import "./race.css";
import { Slider } from "./slider.tsx";

type Lane = { label: string; change: Record<string, unknown> };
/** A `width` above 0 offers a slider, which sets every hidden layer's. Losses also get a chart. */
type State = { lanes: Lane[]; starts: number; by: "accuracy" | "loss"; width: number; started: boolean };
/** `results` has an entry for each lane, once every run has ended. Its scores are on the validation rows. */
type Measured = { results?: ReturnType<typeof resultOf>[] };

const SOLVED = 0.95;
const WIDEST = 12;

const solves = ({ scores }: Trial) => scores.validation.metric >= SOLVED;
const ended = (trials: (Trial | undefined)[]) => trials.filter((it): it is Trial => it?.checksum !== undefined);

function resultOf(trials: Trial[]) {
  return {
    parameters: trials[0]?.description.parameters,
    solved: trials.filter(solves).length,
    loss: range(trials.map(({ scores }) => scores.validation.loss)),
    accuracy: range(trials.map(({ scores }) => scores.validation.metric)),
  };
}

function Start({ trial, by }: { trial: Trial | undefined; by: State["by"] }) {
  const { loss = 0, metric = 0 } = trial?.scores.validation ?? {};
  const failed = by === "accuracy" && trial?.checksum && !solves(trial);
  return (
    <li>
      <Picture data={trial} glimpse={trial} />
      <b>
        {failed && <X class="wrong" aria-label="Falls short:" />}
        {trial && (by === "loss" ? formatNumber(loss) : formatPercent(metric))}
      </b>
    </li>
  );
}

function drawLosses(surface: Surface, lanes: (Trial | undefined)[][]): void {
  const groups = lanes.flatMap(([trial], lane) => {
    const line = trial && { steps: trial.history.steps, losses: trial.history.validation, pace: 1 };
    return line ? { ...classStyle(lane), runs: [line], median: line } : [];
  });
  const first = lanes[0]?.[0]?.description;
  if (first) drawSweepChart(surface, { groups, end: first.totalSteps, unit: "step", chance: first.chanceLoss });
}

/** The chart in words: where each line is lowest, and where it ends. */
function describeLosses(lanes: Lane[], trials: (Trial | undefined)[][]): string {
  const sentences = lanes.map(({ label }, lane) => {
    const losses = [...(trials[lane]?.[0]?.history.validation ?? [])];
    const last = losses.at(-1);
    if (last === undefined) return `${label} has not begun.`;
    return `${label}: lowest ${formatNumber(Math.min(...losses))}, last ${formatNumber(last)}.`;
  });
  return `Validation loss by step. ${sentences.join(" ")}`;
}

function View({ state: { lanes, starts, by, width, started }, set }: PanelProps<State, Measured>) {
  const heats = heatsOf(usePlayground().session);
  useEffect(() => () => heats.stop(), [heats]);
  const trials = heats.trials.value;
  const tally = (done: Trial[]) =>
    done[0] &&
    `${countOf(done[0].description.parameters, "parameter")}${by === "accuracy" ? ` · ${done.filter(solves).length} of ${done.length} reach ${formatPercent(SOLVED)}` : ""}`;

  return (
    <div class={`race ${starts === 1 ? "abreast" : starts > 5 ? "crowded" : ""}`}>
      <header>
        {width > 0 ? (
          <Slider
            label="Neurons"
            value={width}
            min={1}
            max={WIDEST}
            step={1}
            onInput={(to) => set({ width: to, started: true })}
          />
        ) : (
          <button
            type="button"
            class={started ? "button outlined" : "button solid"}
            onClick={() => set({ started: !started })}
          >
            {started ? <RotateCcw /> : <Flag />} {started ? "Clear" : `Train all ${lanes.length * starts}`}
          </button>
        )}
        <small role="status">{heats.failure.value ?? `Under each network: its validation ${by}.`}</small>
      </header>
      <div class="lanes">
        {lanes.map(({ label }, lane) => (
          <section key={label} aria-label={label}>
            <h3>
              {by === "loss" && <Swatch index={lane} />}
              {label} <small>{tally(ended(trials[lane] ?? []))}</small>
            </h3>
            <ol>
              {Array.from({ length: starts }, (_, start) => (
                <Start key={start} trial={trials[lane]?.[start]} by={by} />
              ))}
            </ol>
          </section>
        ))}
      </div>
      {by === "loss" && trials.length > 0 && (
        <figure>
          <figcaption>Validation loss during training</figcaption>
          <div>
            <Canvas draw={(surface) => drawLosses(surface, trials)} summary={describeLosses(lanes, trials)} />
          </div>
        </figure>
      )}
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Race",
  initial: { lanes: [{ label: "This network", change: {} }], starts: 5, by: "accuracy", width: 0, started: false },
  rules: {
    lanes: list(fields({ label: text(60), change: record }), 1, 6),
    starts: whole(1, 20),
    by: oneOf(["accuracy", "loss"]),
    width: whole(0, WIDEST),
    started: flag,
  },
  async measure({ lanes, starts, width, started }, { playground, run }) {
    const heats = heatsOf(playground.session);
    if (!started) {
      heats.stop();
      return {};
    }
    const base = withChanges(run.experiment, width > 0 ? { "network.hidden.*.width": width } : {});
    await heats.run(
      lanes.map(({ change }) => withChanges(base, change)),
      starts,
    );
    const done = heats.trials.peek().map(ended);
    return done.flat().length === lanes.length * starts ? { results: done.map(resultOf) } : {};
  },
  unmeasured: {},
  View,
});
