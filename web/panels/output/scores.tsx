import type { Description, Scores } from "../../engine/types.ts";
import { formatPercent, formatR2 } from "../../plots/format.ts";
import { needsTable } from "../../state/files/tables.ts";
import { usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { lazy } from "../controls/lazy.tsx";
import { Popover } from "../controls/popover.tsx";
import { Swatch } from "../controls/swatch.tsx";
import { exampleNoun } from "../names.ts";

/** Each split's score as a figure and its meaning, the more telling one first. */
export function describeScores(description: Description, { train, validation }: Scores) {
  const { task, view } = description;
  const noun = `${exampleNoun(description)}s`;
  // A table's score stands above its baselines, and has their decimal.
  const decimals = view === "table" ? 1 : 0;
  const splits = [
    { score: validation, heldOut: true, meaning: `on unseen ${noun}` },
    { score: train, heldOut: false, meaning: `on training ${noun}` },
  ];
  return splits
    .filter(({ score }) => score.rows > 0)
    .map(({ score: { metric }, ...split }) => ({
      ...split,
      figure: task === "regression" ? `R² ${formatR2(metric)}` : formatPercent(metric, decimals),
    }));
}

const JudgePanel = lazy(async () => (await import("../judging/judge-panel.tsx")).JudgePanel);
const BaselineLine = lazy(async () => (await import("../judging/scoreboard.tsx")).BaselineLine);

/** The first score opens the panel that judges the run. Beside real data's scores, the baselines are always on show. */
export function ScoreLine({ description }: { description: Description }) {
  const { session } = usePlayground();
  const [run, scores] = [session.run.value, session.frame.value?.scores];
  const [first, second] = (scores ? describeScores(description, scores) : []).map(({ figure, meaning, heldOut }) => ({
    label: `Judge the network: ${figure} ${meaning}`,
    content: (
      <>
        <strong>{figure}</strong>{" "}
        <span>
          {meaning}
          {(description.view !== "table" || description.task === "regression") && <Swatch hollow={heldOut} />}
        </span>
      </>
    ),
  }));
  // The score shows even where it opens nothing.
  const { disabled, hidden: _, ...gate } = useGate("judge");
  if (!run || !first) return <div class="scores" />;
  return (
    <>
      <div class="scores">
        {disabled ? (
          <p class="score">{first.content}</p>
        ) : (
          <div {...gate}>
            <Popover title="Judge" kind="menu score" shape="wide" label={first.label} button={first.content}>
              <JudgePanel run={run} />
            </Popover>
          </div>
        )}
        {second && <p>{second.content}</p>}
      </div>
      {!disabled && (description.view === "table" || needsTable(run.experiment.data.source)) && (
        <BaselineLine run={run} />
      )}
    </>
  );
}
