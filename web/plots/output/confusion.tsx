import type { ComponentChildren } from "preact";
import "./confusion.css";
import { formatCount, withoutSharedStart } from "../format.ts";
import { Headings } from "../headings.tsx";

/** Past this, the matrix would be too fine to read. */
export const MOST_IN_MATRIX = 16;

const MISTAKES_LISTED = 12;

/** About as many characters as a heading has room for. */
const HEADING_LENGTH = 16;

type Props = {
  counts: Int32Array;
  names: string[];
  caption: string;
  mark?(index: number): ComponentChildren;
  /** Each class's figures, to stand beneath its column and after its row. */
  margins?: { precision: string[]; recall: string[] };
};

/** Counts by actual class (rows) and predicted class (columns), shaded by their share of the row. */
export function ConfusionMatrix({ counts, names, caption, mark, margins }: Props) {
  const size = names.length;
  const heading = (name: string) => (
    <span class="class-name">{name.length > HEADING_LENGTH ? withoutSharedStart(name, names, 6) : name}</span>
  );
  const longestWord = Math.max(...names.flatMap((name) => name.split(/[ -]/, 3).map(({ length }) => length)));
  return (
    <table class={size > 5 ? "confusion dense" : "confusion"} style={{ "--letters": longestWord }}>
      <caption>{caption}</caption>
      <thead>
        <tr>
          <td class="corner">{"predicted →\nactual ↓"}</td>
          {names.map((name) => (
            <th key={name} scope="col" title={name}>
              <p>{heading(name)}</p>
            </th>
          ))}
          {margins && (
            <th scope="col" class="margin" title="Of the rows that are this class, the share that were found">
              recall
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {names.map((name, actual) => {
          const row = [...counts.subarray(actual * size, (actual + 1) * size)];
          const total = row.reduce((sum, count) => sum + count, 0) || 1;
          return (
            <tr key={name}>
              <th scope="row" title={name}>
                <div>
                  {heading(name)} {mark?.(actual)}
                </div>
              </th>
              {row.map((count, predicted) => (
                <td
                  key={names[predicted]}
                  class={count === 0 ? "none" : predicted === actual ? "right" : "wrong"}
                  style={{ "--share": `${Math.round(6 + 42 * Math.sqrt(count / total))}%` }}
                >
                  {formatCount(count)}
                </td>
              ))}
              {margins && <td class="margin">{margins.recall[actual]}</td>}
            </tr>
          );
        })}
      </tbody>
      {margins && (
        <tfoot>
          <tr>
            <th scope="row" class="margin" title="Of the rows predicted as this class, the share that are">
              precision
            </th>
            {names.map((name, predicted) => (
              <td key={name} class="margin">
                {margins.precision[predicted]}
              </td>
            ))}
          </tr>
        </tfoot>
      )}
    </table>
  );
}

/** In place of a matrix with too many classes: its largest cells off the diagonal. */
export function CommonestMistakes({ counts, names, caption }: Props) {
  const size = names.length;
  const cells: { actual: number; predicted: number; count: number }[] = [];
  counts.forEach((count, cell) => {
    const [actual, predicted] = [Math.floor(cell / size), cell % size];
    if (count > 0 && actual !== predicted) cells.push({ actual, predicted, count });
  });
  const listed = cells.sort((a, b) => b.count - a.count).slice(0, MISTAKES_LISTED);
  return (
    <table class="numbers mistakes">
      <caption>
        {caption}: {listed.length > 0 ? "the commonest mistakes" : "no mistakes"}
      </caption>
      <thead hidden={listed.length === 0}>
        <tr>
          <Headings names={["actual", "predicted", "times"]} />
        </tr>
      </thead>
      <tbody>
        {listed.map(({ actual, predicted, count }) => (
          <tr key={actual * size + predicted}>
            <td>{names[actual]}</td>
            <td>{names[predicted]}</td>
            <td>{formatCount(count)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
