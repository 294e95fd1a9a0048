import type { ComponentChildren } from "preact";
import "./confusion.css";
import { formatCount } from "./format.ts";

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
  return (
    <table class={size > 5 ? "confusion dense" : "confusion"}>
      <caption>{caption}</caption>
      <thead>
        <tr>
          <td class="corner">{"predicted →\nactual ↓"}</td>
          {names.map((name) => (
            <th key={name} scope="col" title={name}>
              {name}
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
                {name} {mark?.(actual)}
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
