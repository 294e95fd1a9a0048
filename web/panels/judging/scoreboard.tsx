// Every score beside those of the baselines, on the same rows.

import { Eye } from "lucide-preact";
import { useEffect, useId } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Split } from "../../engine/types.ts";
import { countOf } from "../../plots/format.ts";
import { Headings } from "../../plots/headings.tsx";
import { withSetting } from "../../state/editing/changes.ts";
import { BASELINE_KINDS } from "../../state/looking/baselines.ts";
import { judgingOf } from "../../state/looking/judging.ts";
import { usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { exampleNoun } from "../names.ts";
import { baselineName, formatScore, SPLIT_NAMES } from "./words.ts";
import "./judging.css";

const TEST_SHARE = 0.2;

/** Each baseline's score on a split, and that score as text. */
function useBaselines(run: Run, split: Split) {
  const { baselines } = judgingOf(usePlayground().session);
  useEffect(() => baselines.want(run), [baselines, run]);
  const fitted = baselines.of(run);
  return BASELINE_KINDS.map((kind) => {
    const baseline = fitted[kind];
    const metric = baseline?.[split] ?? Number.NaN;
    const figure = baseline === undefined ? "…" : formatScore(metric, run.description);
    return { name: baselineName(kind, run.description), metric, figure, trees: baseline?.trees };
  });
}

/** Beneath the output's score. */
export function BaselineLine({ run }: { run: Run }) {
  const baselines = useBaselines(run, run.description.validationRows > 0 ? "validation" : "train");
  return (
    <p class="baselines">
      <span title="Simpler models, scored on the same data">Baselines:</span>
      {baselines.map(({ name, figure }) => (
        <span key={name}>
          {name.toLowerCase().replace(/ model|random /, "")} <b>{figure}</b>
        </span>
      ))}
    </p>
  );
}

function ScoreRow({
  run,
  split,
  rows,
  metric,
  group,
}: {
  run: Run;
  split: Split;
  rows: number;
  metric: number;
  group: string;
}) {
  const judging = judgingOf(usePlayground().session);
  const cells = [
    { name: "network", metric, figure: formatScore(metric, run.description), trees: 0 },
    ...useBaselines(run, split),
  ];
  const best = cells.reduce((a, b) => (b.metric > a.metric ? b : a)).figure;
  return (
    <tr class="score-row">
      <th scope="row">
        <label>
          <input
            type="radio"
            name={group}
            checked={judging.split.value === split}
            onChange={() => (judging.chosenSplit.value = split)}
          />
          {SPLIT_NAMES[split]} <small>{countOf(rows, exampleNoun(run.description))}</small>
        </label>
      </th>
      {cells.map(({ name, figure, trees }) => (
        <td key={name} title={trees ? countOf(trees, "tree") : undefined}>
          {figure === best ? <strong>{figure}</strong> : figure}
        </td>
      ))}
    </tr>
  );
}

function HiddenTest({ run }: { run: Run }) {
  const playground = usePlayground();
  const judging = judgingOf(playground.session);
  const { testRows } = run.description;
  const noun = exampleNoun(run.description);
  const looks = judging.looks.value;
  const setAside = () => playground.change((it) => withSetting(it, "data", "test", TEST_SHARE));
  const advice =
    looks > 0
      ? `Revealed ${countOf(looks, "time")} already. Tuning on it spoils it.`
      : "Look once, when you have finished tuning.";
  const gate = useGate("test");
  return (
    <tr class="hidden-test">
      <th scope="row">
        Test <small>{testRows > 0 ? countOf(testRows, noun) : `no ${noun}s`}</small>
      </th>
      <td colSpan={4}>
        <div>
          <span>{testRows > 0 ? advice : "Data that no choice of yours has seen."}</span>
          {testRows > 0 ? (
            <button type="button" class="button outlined" onClick={() => judging.revealTest(run)}>
              <Eye /> Reveal the test
            </button>
          ) : (
            <button type="button" class="button outlined" {...gate} onClick={setAside}>
              Set aside {100 * TEST_SHARE}% and retrain
            </button>
          )}
        </div>
      </td>
    </tr>
  );
}

export function Scoreboard({ run }: { run: Run }) {
  const { session } = usePlayground();
  const { description, experiment } = run;
  const group = useId();
  const scores = session.frame.value?.scores;
  const test = judgingOf(session).test.value;
  const row = (split: Split, rows: number, metric = Number.NaN) =>
    rows > 0 && <ScoreRow {...{ run, split, rows, metric, group }} />;
  return (
    <table class="scoreboard" aria-label="Scores beside the baselines">
      <thead>
        <tr>
          <th scope="col">
            {{ regression: "R²", classification: "Accuracy", multilabel: "Accuracy per label" }[description.task]}
          </th>
          <Headings names={["This network", ...BASELINE_KINDS.map((kind) => baselineName(kind, description))]} />
        </tr>
      </thead>
      <tbody>
        {row("train", description.trainRows, scores?.train.metric)}
        {row("validation", description.validationRows, scores?.validation.metric)}
        {test
          ? row("test", test.score.rows, test.score.metric)
          : experiment.data.test !== undefined && <HiddenTest run={run} />}
      </tbody>
    </table>
  );
}
