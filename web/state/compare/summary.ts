// Puts the random starts of a cell in order: their median and range, at the end and along the way.
import type { Trial } from "../../engine/trainer/trials.ts";
import type { Problem } from "../../engine/types.ts";
import type { Cell } from "./plan.ts";

export type Split = "train" | "validation";

/** A cell and what is known of its starts. One that has not begun is undefined. */
export type Outcome = Cell & { trials: (Trial | undefined)[]; problems?: Problem[] };

/** What runs are ranked by. Losses of different kinds or units cannot be compared, but accuracy and R² can. */
export type Yardstick = { split: Split; measure: "loss" | "metric" };

/** Starts from best to worst. With an even number, the median is the worse of the middle two: it is always a real run. */
type Ranking = { best: Trial; median: Trial; worst: Trial };

export const diverged = ({ progress }: Trial) => progress.status === "diverged";
export const begun = ({ trials }: Outcome) => trials.filter((trial) => trial !== undefined);
export const endedIn = (outcome: Outcome) =>
  outcome.problems ? outcome.trials.length : begun(outcome).filter(({ checksum }) => checksum).length;

export function yardstickFor(outcomes: Outcome[]): Yardstick {
  const started = outcomes.flatMap((outcome) => begun(outcome).map(({ description }) => ({ description, ...outcome })));
  const units = started.map(({ description, experiment: { data, network } }) =>
    [description.loss, description.task === "regression" ? data.standardizeTarget : network.output].join(),
  );
  return {
    split: started.every(({ description }) => description.validationRows > 0) ? "validation" : "train",
    measure: new Set(units).size > 1 ? "metric" : "loss",
  };
}

/** Lower is better, and nothing is worse than diverging. */
function badness(trial: Trial, { split, measure }: Yardstick): number {
  const { loss, metric } = trial.scores[split];
  const value = measure === "loss" ? loss : -metric;
  return diverged(trial) || Number.isNaN(value) ? Number.MAX_VALUE : value;
}

function spread<Item>(items: Item[], key: (item: Item) => number) {
  const sorted = [...items].sort((a, b) => key(a) - key(b) || 0);
  const [best, median, worst] = [sorted[0], sorted[sorted.length >> 1], sorted.at(-1)];
  return best === undefined || median === undefined || worst === undefined ? undefined : { best, median, worst };
}

/** Of the starts that have ended, or until one has, of those under way. */
export function rankingOf(outcome: Outcome, yardstick: Yardstick): Ranking | undefined {
  const ended = begun(outcome).filter(({ checksum }) => checksum);
  return spread(ended.length > 0 ? ended : begun(outcome), (trial) => badness(trial, yardstick));
}

/** The cell with the best median, and the others whose ranges overlap its range. */
export function winnerOf(outcomes: Outcome[], yardstick: Yardstick) {
  const of = (trial: Trial) => badness(trial, yardstick);
  const ranked = outcomes.flatMap((outcome) => {
    const ranking = rankingOf(outcome, yardstick);
    return ranking && !diverged(ranking.median) ? [{ outcome, ...ranking }] : [];
  });
  const [first, ...rest] = ranked.sort((a, b) => of(a.median) - of(b.median));
  return first && { ...first, rivals: rest.filter(({ best }) => of(best) <= of(first.worst)).map((it) => it.outcome) };
}

/** Every step of a run costs the same, so its time is shared out evenly. */
export function secondsPerStep({ seconds, progress }: Trial): number {
  return seconds / Math.max(1, progress.step);
}

type Band = { steps: number[]; low: number[]; median: number[]; high: number[] };

/** The loss of a cell's starts by step. One that stopped early keeps its last loss; one that diverged is infinite. */
export function bandOf(trials: Trial[], split: Split): Band {
  const band: Band = { steps: [], low: [], median: [], high: [] };
  const longest = spread(trials, ({ history }) => history.steps.at(-1) ?? 0)?.worst;
  for (const [point, step] of longest?.history.steps.entries() ?? []) {
    // The starts of a cell record their losses at the same steps.
    const losses = trials.flatMap((trial) => {
      const { [split]: series } = trial.history;
      if (point < series.length) return series[point] ?? [];
      if (trial.progress.status === "training") return [];
      return diverged(trial) ? Number.POSITIVE_INFINITY : (series.at(-1) ?? []);
    });
    const losing = spread(losses, (loss) => loss);
    if (!losing) continue;
    band.steps.push(step);
    band.low.push(losing.best);
    band.median.push(losing.median);
    band.high.push(losing.worst);
  }
  return band;
}
