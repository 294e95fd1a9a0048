// One row as a form. The network answers as you type.
import { RotateCcw } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Column, Predictions, Preparation, Table } from "../../engine/types.ts";
import { type Precedent, readTyped } from "../../formats/export/precedent.ts";
import { columnsUsed } from "../../formats/export/recipe.ts";
import { precedentsOf } from "../../state/files/exporting.ts";
import { usePlayground } from "../context.ts";
import { READING_MS, useLive } from "../live.ts";
import { formatAnswer, formatShare } from "./words.ts";
import { useRowNames } from "./worst-rows.tsx";
import "./what-if.css";

const MOST_BARS = 4;
const DAY_MS = 86_400_000;

/** What a field holds: a number, or a sentence that says why it has none. */
type Entry = number | string;
type CellProps = { column: Column; precedent: Precedent; original: number; value: Entry; onChange(value: Entry): void };

/** The inputs keep their own text, so that a half-typed number stays as it is. An empty one is a missing value. */
function Cell({ column: { type, labels }, precedent, original, value, onChange }: CellProps) {
  const present = !Number.isNaN(original);
  if (type === "categorical") {
    return (
      <select
        value={Number.isNaN(value) ? labels.length : value}
        onChange={({ currentTarget }) => onChange(Number(currentTarget.value))}
      >
        {[...labels, "(missing)"].map((label, code) => (
          <option key={code} value={code}>
            {String(label)}
          </option>
        ))}
      </select>
    );
  }
  if (type === "date") {
    const iso = new Date(present ? Math.round(original * DAY_MS) : 0).toISOString();
    const [kind, text]: ["time" | "date" | "datetime-local", string] =
      original > 0 && original < 1
        ? ["time", iso.slice(11, 19)]
        : original % 1
          ? ["datetime-local", iso.slice(0, 19)]
          : ["date", iso.slice(0, 10)];
    return (
      <input
        type={kind}
        step={kind === "date" ? undefined : 1}
        defaultValue={present ? text : ""}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber / DAY_MS)}
      />
    );
  }
  function read(text: string): void {
    const typed = readTyped(text, precedent);
    onChange(typeof typed === "string" ? `“${text}” ${typed}` : typed);
  }
  return (
    <input
      type="text"
      autocomplete="off"
      placeholder="missing"
      aria-invalid={typeof value === "string"}
      defaultValue={present ? String(Number(original.toPrecision(12))).replace(".", precedent.mark ?? ".") : ""}
      onInput={({ currentTarget }) => read(currentTarget.value.trim())}
    />
  );
}

type AnswerProps = { preparation: Preparation; table: Table; predictions: Predictions; problem?: string };

/** `predictions` has two rows: the form's, and then the table's own. A `problem` takes their place. */
function Answer({ preparation, table, predictions, problem }: AnswerProps) {
  const { task, targets } = preparation;
  const names = task === "multilabel" ? targets.map(({ name }) => name) : (targets[0]?.labels ?? []).map(String);
  const bars = names.map((name, k) => ({ name, share: predictions.probabilities[2 * k] ?? 0 }));
  const likeliest = bars.toSorted((a, b) => b.share - a.share).slice(0, MOST_BARS);
  return (
    <div class="what-if-answer">
      {problem && <p role="alert">{problem}</p>}
      <output aria-label="Prediction" aria-live={usePlayground().session.playing.value ? "off" : "polite"}>
        {targets.map((target, k) => {
          const [now, before] = [0, 1].map((row) =>
            formatAnswer(predictions.values[2 * k + row] ?? Number.NaN, target),
          );
          const { values: [cell = Number.NaN] = [], labels = [] } =
            table.columns.find(({ name }) => name === target.name) ?? {};
          const actual = labels[cell] ?? (target.labels.length > 0 ? cell : formatAnswer(cell, target));
          return (
            <p key={target.name}>
              {target.name} <strong>{now}</strong>{" "}
              <span>{`${now === before ? "" : `was ${before} · `}actual ${actual}`}</span>
            </p>
          );
        })}
      </output>
      {bars
        .filter((bar) => likeliest.includes(bar))
        .map(({ name, share }) => (
          <p key={name} class="what-if-chance">
            <span>{name}</span> <i style={{ "--share": `${100 * share}%` }} /> <span>{formatShare(share)}</span>
          </p>
        ))}
    </div>
  );
}

export function WhatIf({ run, preparation, row }: { run: Run; preparation: Preparation; row: number }) {
  const { session } = usePlayground();
  const [table, setTable] = useState<Table>();
  const [precedents, setPrecedents] = useState<Precedent[]>();
  const [{ changes, resets }, setForm] = useState({ changes: {} as Record<number, Entry>, resets: 0 });
  useEffect(() => void session.call("rowsOf", run.id, [row]).then(setTable), [session, run, row]);
  useEffect(() => void precedentsOf(session, run).then(setPrecedents), [session, run]);
  const problem = Object.values(changes).find((entry) => typeof entry === "string");
  const originals = table?.columns.map(({ values }) => values[0] ?? Number.NaN);
  const predictions = useLive(
    async () => {
      const columns = originals?.map((original, index) =>
        Float64Array.of(Number(changes[index] ?? original), original),
      );
      return columns && session.call("predict", run.id, columns);
    },
    [table, changes],
    READING_MS,
  );
  const { number, name } = useRowNames(run, [row])(row);
  if (!table || !precedents || !predictions) return null;

  return (
    <>
      <Answer {...{ preparation, table, predictions, problem }} />
      <header>
        <h3>
          {number} <small>{name}</small>
        </h3>
        <button type="button" class="button quiet" onClick={() => setForm({ changes: {}, resets: resets + 1 })}>
          <RotateCcw /> Reset
        </button>
      </header>
      <div key={resets} class="judge-scroll what-if-cells">
        {columnsUsed(preparation).map((index) => {
          const [column, precedent] = [table.columns[index], precedents[index]];
          const original = originals?.[index] ?? Number.NaN;
          const onChange = (value: Entry) => setForm({ changes: { ...changes, [index]: value }, resets });
          return (
            column &&
            precedent && (
              // biome-ignore lint/a11y/noLabelWithoutControl: Cell is the control
              <label key={index} class={index in changes ? "changed" : undefined}>
                <span title={column.name}>{column.name}</span>
                <Cell {...{ column, precedent, original, onChange }} value={changes[index] ?? original} />
              </label>
            )
          );
        })}
      </div>
    </>
  );
}
