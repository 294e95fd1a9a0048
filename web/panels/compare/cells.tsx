// One card for each combination of values, showing its median run.
import { Pin } from "lucide-preact";
import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import type { Comparison } from "../../state/compare/comparison.ts";
import { begun, diverged, type Outcome, rankingOf, type Yardstick } from "../../state/compare/summary.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { Swatch } from "../controls/swatch.tsx";
import { cellClass, cellName, metricText, optionAt, scoreText, valueName, yardstickName } from "./names.ts";
import { Picture } from "./picture.tsx";

type Props = Yardstick & {
  comparison: Comparison;
  outcome: Outcome;
  cell: number;
  name: string;
  compact: boolean;
  best: boolean;
  /** The start that is pinned, which is then the one on show. */
  pinned: number | undefined;
};

function Card({ comparison, outcome, cell, name, compact, best, pinned, ...yardstick }: Props) {
  const ranking = rankingOf(outcome, yardstick);
  const start = pinned ?? Math.max(0, outcome.trials.indexOf(ranking?.median));
  const failed = begun(outcome).filter(diverged).length;
  const score = ranking && scoreText(ranking.median, yardstick);
  const range = ranking && `${scoreText(ranking.best, yardstick)} to ${scoreText(ranking.worst, yardstick)}`;
  const trouble = outcome.problems ? "cannot run" : failed > 0 && `${failed} of ${outcome.trials.length} diverged`;
  const metric =
    ranking && !diverged(ranking.median) && yardstick.measure === "loss" && metricText(ranking.median, yardstick);
  const told = [ranking && `median ${yardstickName(yardstick)} ${score}, range ${range}`, trouble]
    .filter(Boolean)
    .join(", ");
  const point = (at?: number) => () => (comparison.pointed.value = at);

  return (
    <div
      class={best ? "cell best" : "cell"}
      onPointerEnter={point(cell)}
      onPointerLeave={point()}
      onFocusIn={point(cell)}
      onFocusOut={point()}
    >
      <button
        type="button"
        class="cell-open"
        title={outcome.problems?.[0]?.message ?? told}
        disabled={!comparison.canOpen({ cell, start })}
        onClick={() => comparison.open({ cell, start })}
      >
        <Picture data={begun(outcome)[0]} glimpse={outcome.trials[start]} plain={compact} />
        <span class="unseen">
          Open {name}: {ranking ? `median ${yardstickName(yardstick)}` : !trouble && "waiting"}
        </span>
        <span class="cell-score">
          <span>
            <b>{score ?? "–"}</b> <span class="cell-metric">{metric}</span>
          </span>
          <small>{trouble || range}</small>
        </span>
      </button>
      <IconButton
        icon={Pin}
        label={`Pin ${name}`}
        pressed={pinned !== undefined}
        disabled={!ranking}
        onClick={() => comparison.togglePin({ cell, start })}
      />
      {!compact && (
        <div class="starts">
          {outcome.trials.map((trial, index) => {
            const label = `Open ${name}, start ${index + 1}: ${trial ? scoreText(trial, yardstick) : "waiting"}`;
            return (
              <button
                key={index}
                type="button"
                class={index === start && trial ? "shown" : undefined}
                aria-label={label}
                title={label}
                disabled={!comparison.canOpen({ cell, start: index })}
                onClick={() => comparison.open({ cell, start: index })}
              >
                <Picture data={trial} glimpse={trial} plain />
              </button>
            );
          })}
        </div>
      )}
    </div>
  );
}

/** While results stream in, most cards have no news. */
function RestingCard(props: Props) {
  return useMemo(() => <Card {...props} />, Object.values(props));
}

export function Cells({ comparison, best }: { comparison: Comparison; best: Outcome | undefined }) {
  const [columns, rows] = comparison.axes.value;
  const count = columns?.values.length ?? 1;
  const names = columns?.values.map((value, column) => (
    <b key={String(value)} class="column-name">
      <Swatch index={cellClass(comparison, column)} /> {valueName(comparison, 0, value)}
    </b>
  ));
  const card = (outcome: Outcome, cell: number) => (
    <RestingCard
      comparison={comparison}
      outcome={outcome}
      cell={cell}
      name={cellName(comparison, outcome.values)}
      compact={rows !== undefined}
      best={outcome === best}
      pinned={comparison.pinned.value.find((place) => place.cell === cell)?.start}
      {...comparison.yardstick.value}
    />
  );

  if (!rows) {
    const counted = comparison.outcomes.value.some(({ trials }) => trials.some((trial) => trial?.confusion));
    return (
      <div class={counted ? "sweep counted" : "sweep"} style={{ "--columns": count }}>
        {comparison.outcomes.value.map((outcome, cell) => (
          <div key={outcome.values.join()}>
            {names?.[cell]}
            {card(outcome, cell)}
          </div>
        ))}
      </div>
    );
  }
  const crowded = Math.max(count, rows.values.length) > 5;
  return (
    <div
      class={crowded ? "sweep grid crowded" : "sweep grid"}
      style={{ "--columns": count, "--rows": rows.values.length }}
    >
      <span class="corner">{`${optionAt(comparison, 0)?.label} →\n${optionAt(comparison, 1)?.label} ↓`}</span>
      {names}
      {comparison.outcomes.value.map((outcome, cell) => (
        <Fragment key={outcome.values.join()}>
          {cell % count === 0 && <b class="row-name">{valueName(comparison, 1, outcome.values[1] ?? "")}</b>}
          {card(outcome, cell)}
        </Fragment>
      ))}
    </div>
  );
}
