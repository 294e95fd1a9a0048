import { useEffect, useState } from "preact/hooks";
import type { Judgement } from "../../engine/trainer/judging.ts";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Preparation } from "../../engine/types.ts";
import { formatCount } from "../../plots/format.ts";
import { Headings } from "../../plots/headings.tsx";
import { needsTable, tableShelf } from "../../state/files/tables.ts";
import { exampleNoun } from "../names.ts";
import { formatAnswer, formatShare, SPLIT_NAMES } from "./words.ts";
import "./worst-rows.css";

/** Words name a row best. A bare number would read as a second row number. */
function nameAmong(cells: string[], columns: Run["description"]["columns"]): string | undefined {
  const names = cells.filter((_, index) => columns[index]?.type === "ignored" && columns[index].missing === 0);
  return names.find((name) => /\D/.test(name)) ?? (names[0] && `ID ${names[0]}`);
}

/** "Row 12", numbered as its file numbers it, and the text of a column that is set aside, which often names the row. */
export function useRowNames(
  { experiment, description }: Run,
  rows: number[],
): (row: number) => { number: string; name?: string } {
  const [known, setKnown] = useState(new Map<number, { number: number; name?: string }>());
  const { source, file } = experiment.data;
  const { columns } = description;
  const wanted = JSON.stringify(rows.toSorted());
  useEffect(() => {
    const asked: number[] = JSON.parse(wanted);
    if (!needsTable(source)) return;
    void tableShelf()
      .then((shelf) => shelf.rows(source, file, asked))
      .then(({ numbers, cells }) =>
        setKnown(
          new Map(asked.map((row, i) => [row, { number: numbers[i] ?? 0, name: nameAmong(cells[i] ?? [], columns) }])),
        ),
      );
  }, [source, file, columns, wanted]);
  return (row) => {
    const { number, name } = known.get(row) ?? { number: needsTable(source) ? undefined : row + 1 };
    return {
      number: `${exampleNoun(description) === "point" ? "Point" : "Row"} ${number === undefined ? "…" : formatCount(number)}`,
      name,
    };
  };
}

type Props = {
  run: Run;
  judgement: Judgement;
  preparation: Preparation;
  selected?: number;
  onSelect(row: number): void;
};

export function WorstRows({
  run,
  judgement: { worst, split },
  preparation: { task, targets },
  selected,
  onSelect,
}: Props) {
  const rows = [...worst.rows];
  const nameOf = useRowNames(run, rows);
  const noun = exampleNoun(run.description);
  if (rows.length === 0)
    return <p class="all-right">{`Every ${SPLIT_NAMES[split].toLowerCase()} ${noun} is right.`}</p>;

  /** In multi-label, the labels that are on. */
  function answers(values: Float64Array, place: number): string {
    const own = targets.map((target, k) => ({ target, value: values[k * rows.length + place] ?? Number.NaN }));
    if (task !== "multilabel") return own.map(({ target, value }) => formatAnswer(value, target)).join("; ");
    return own.flatMap(({ target, value }) => (value ? target.name : [])).join(", ") || "none";
  }
  return (
    <div class="judge-scroll">
      <table
        class={task === "regression" && targets.length === 1 ? "numbers worst-rows numeric" : "numbers worst-rows"}
        aria-label={`Worst ${noun}s, the worst first`}
      >
        <thead>
          <tr>
            <td />
            <Headings names={["actual", "predicted", ...(task === "classification" ? ["how sure"] : [])]} />
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={row}>
              <th scope="row">
                <button type="button" aria-current={row === selected} onClick={() => onSelect(row)}>
                  {nameOf(row).number} <small>{nameOf(row).name}</small>
                </button>
              </th>
              <td>{answers(worst.actual, place)}</td>
              <td>{answers(worst.predicted, place)}</td>
              {task === "classification" && <td>{formatShare(worst.confidence[place] ?? Number.NaN)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
