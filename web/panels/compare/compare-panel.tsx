import { Download, Play, Square } from "lucide-preact";
import { useContext, useEffect, useLayoutEffect } from "preact/hooks";
import { countOf } from "../../plots/format.ts";
import { type Comparison, comparisonOf } from "../../state/compare/comparison.ts";
import { comparisonCsv } from "../../state/compare/csv.ts";
import { STARTS } from "../../state/compare/plan.ts";
import { winnerOf } from "../../state/compare/summary.ts";
import { usePlayground } from "../context.ts";
import { download } from "../export/buttons.tsx";
import { GiveTurn, Panel } from "../panel.tsx";
import { Axes } from "./axes.tsx";
import { Cells } from "./cells.tsx";
import "./compare.css";
import { Curves } from "./curves.tsx";
import { cellName, scoreText, yardstickName } from "./names.ts";
import { Pair } from "./pair.tsx";

function useComparison(): Comparison {
  const comparison = comparisonOf(usePlayground());
  useLayoutEffect(() => comparison.follow(), [comparison]);
  return comparison;
}

function conclusion(comparison: Comparison, winner: ReturnType<typeof winnerOf>): string {
  const [yardstick, outcomes] = [comparison.yardstick.value, comparison.outcomes.value];
  const refused = outcomes.find(({ problems }) => problems);
  const refusal = refused
    ? ` ${cellName(comparison, refused.values)} cannot run: ${refused.problems?.[0]?.message}.`
    : "";
  if (!winner) return refusal || "Most starts of every value diverged.";
  const { outcome, median, rivals } = winner;
  const [rival] = rivals;
  const overlap =
    rival &&
    ` Its range overlaps with ${rivals.length === 1 ? cellName(comparison, rival.values) : `${rivals.length} others`}, so the lead may be luck.`;
  const alone = outcomes.length > 1 ? " No other range overlaps it." : "";
  const unlike = yardstick.measure === "metric" ? " These losses differ in kind, so they are not compared." : "";
  return `${cellName(comparison, outcome.values)} did best: median ${yardstickName(yardstick)} ${scoreText(median, yardstick)}.${overlap ?? alone}${unlike}${refusal}`;
}

function Progress({ comparison, total }: { comparison: Comparison; total: number }) {
  const [ended, running] = [comparison.ended.value, comparison.running.value];
  const save = () =>
    download(new File([comparisonCsv(comparison.axes.peek(), comparison.outcomes.peek())], "comparison.csv"));
  return (
    <div class="compare-progress">
      {ended < total && <progress aria-label="Runs ended" max={total} value={ended} />}
      <span>{ended < total ? `${ended} of ${total} runs` : countOf(total, "run")}</span>
      {ended < total && (
        <button
          type="button"
          class="button outlined"
          onClick={() => (running ? comparison.cancel() : comparison.resume())}
        >
          {running ? <Square /> : <Play />} {running ? "Cancel" : "Resume"}
        </button>
      )}
      <button type="button" class="button outlined" aria-label="Download CSV" disabled={ended === 0} onClick={save}>
        <Download /> CSV
      </button>
    </div>
  );
}

export function ComparePanel() {
  const comparison = useComparison();
  const outcomes = comparison.outcomes.value;
  const total = STARTS * outcomes.length;
  const done = comparison.ended.value === total;
  const winner = winnerOf(outcomes, comparison.yardstick.value);
  const [left, right] = comparison.pinned.value.flatMap((place) => {
    const outcome = outcomes[place.cell];
    const trial = outcome?.trials[place.start];
    return outcome && trial ? { ...place, outcome, trial } : [];
  });

  // The pair takes the place of the curves.
  const giveTurn = useContext(GiveTurn);
  useEffect(() => void (right && giveTurn?.("loss")), [right !== undefined]);

  function status(): string {
    if (comparison.failure.value) return `The comparison stopped. ${comparison.failure.value}`;
    if (total === 0 || comparison.running.value) return `Each value gets ${STARTS} random starts.`;
    return done ? conclusion(comparison, winner) : "Cancelled. The runs that had ended are kept.";
  }

  return (
    <section class={right ? "compare paired" : "compare"} aria-label="Compare" data-opener=".play">
      <header>
        {total > 0 && <Axes comparison={comparison} />}
        <Progress comparison={comparison} total={total} />
      </header>
      <Panel id="output">
        <Cells comparison={comparison} best={done ? winner?.outcome : undefined} />
      </Panel>
      <p class="conclusion">
        <strong role="status" aria-label="Comparison">
          {status()}
        </strong>{" "}
        {!right && (
          <span class="pin-hint">
            {left ? "Pin another to scrub the two together." : "Pick a picture to open its run, or pin two."}
          </span>
        )}
      </p>
      <Panel id="loss">
        {left && right ? (
          <Pair comparison={comparison} runs={[left, right]} />
        ) : (
          <Curves comparison={comparison} lead={winner && outcomes.indexOf(winner.outcome)} />
        )}
      </Panel>
    </section>
  );
}
