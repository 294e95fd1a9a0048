// One line for each column: what it is used for, how it is read, and what is in it.

import { TriangleAlert } from "lucide-preact";
import { type Column, type ColumnProfile, catalogue } from "../../engine/types.ts";
import { formatCount, formatNumber } from "../../plots/format.ts";
import { type Use, useOf, withType, withUse } from "../../state/editing/columns.ts";
import { usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { usePages } from "../controls/pager.tsx";
import type { Survey } from "./data-view.tsx";

const COLUMNS_SHOWN = 50;
const MOST_BARS = 24;
const MS_IN_A_DAY = 86_400_000;
const TYPES = catalogue.options.column.type.choices?.filter(({ id }) => id !== "ignored") ?? [];

function describeRange(type: Column["type"], { low, high, counts, labels }: ColumnProfile): string {
  if (counts.length === 0) return "no values";
  if (type === "categorical")
    return labels.length > 4 ? `${labels.length} labels: ${labels.slice(0, 4).join(", ")}…` : labels.join(", ");
  // A time of day is a fraction of day zero.
  const [from, to] = low >= 0 && high <= 1 ? [11, 16] : [0, 10];
  const date = (days: number) => new Date(Math.round(days * MS_IN_A_DAY)).toJSON()?.slice(from, to);
  const number = (value: number) =>
    Number.isInteger(value) && Math.abs(value) < 1e4 ? String(value).replace("-", "−") : formatNumber(value);
  return [low, high].map(type === "date" ? date : number).join(" to ");
}

/** Of many labels, the commonest. */
function Bars({ counts, labels }: ColumnProfile) {
  const all = [...counts].map((count, bin) => ({ count, bin }));
  const bars = all.length > MOST_BARS ? all.sort((a, b) => b.count - a.count).slice(0, MOST_BARS) : all;
  const tallest = Math.max(1, ...counts);
  const said = bars.map(({ count, bin }) => `${labels[bin] ?? ""} ${count}`).join(",");
  return (
    <span class="bars" role="img" aria-label={`Histogram:${said}`}>
      {bars.map(({ count, bin }) => (
        <i
          key={bin}
          title={`${labels[bin] ?? "Rows"}: ${formatCount(count)}`}
          style={{ height: count && `max(1px, ${(100 * count) / tallest}%)` }}
        />
      ))}
    </span>
  );
}

function ColumnLine({ index, run, review, profiles }: Survey & { index: number }) {
  const playground = usePlayground();
  const { data } = playground.experiment;
  const { columns } = run.description;
  const [column, profile] = [columns[index], profiles[index]];
  const { hidden: _, ...gate } = useGate("columns");
  if (!column || !profile) return null;
  const { name, type, missing } = column;
  const use = useOf(data, column);
  const onlyTarget = use === "target" && data.target?.length === 1;
  const setUse = (to: string) => playground.change((it) => withUse(it, columns, name, to as Use));
  const setType = (to: string) => playground.change((it) => withType(it, name, to as Column["type"]));

  return (
    <tr class={use}>
      <th scope="row" title={name}>
        {name}
      </th>
      <td>
        <select
          aria-label={`Use of ${name}`}
          value={use}
          {...gate}
          onChange={({ currentTarget }) => setUse(currentTarget.value)}
        >
          <option value="input" disabled={onlyTarget}>
            Input
          </option>
          <option value="target">Target</option>
          {use !== "target" && <option value="another target">Another target</option>}
          <option value="aside" disabled={onlyTarget}>
            Set aside
          </option>
        </select>
      </td>
      {type === "ignored" ? (
        <td colSpan={3} class="reason">
          {review.reasons[index]?.replace(/^./, (first) => first.toUpperCase())}.
        </td>
      ) : (
        <>
          <td>
            <select
              aria-label={`Type of ${name}`}
              value={type}
              {...gate}
              onChange={({ currentTarget }) => setType(currentTarget.value)}
            >
              {TYPES.map(({ id, label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </select>
          </td>
          <td>
            <Bars {...profile} />
          </td>
          <td class="range">
            <span>{describeRange(type, profile)}</span>
            {profile.givesAway.length > 0 && (
              <strong>
                <TriangleAlert /> Gives away {profile.givesAway.join(", ")}
              </strong>
            )}
          </td>
        </>
      )}
      <td class={missing > 0 ? "missing" : "missing none"}>{formatCount(missing)}</td>
    </tr>
  );
}

export function ColumnList(survey: Survey) {
  const { indices, pager } = usePages(survey.run.description.columns.length, COLUMNS_SHOWN, "columns");
  return (
    <>
      <div class="table-scroller">
        <table class="column-list" aria-label="Columns">
          <thead>
            <tr>
              {["Column", "Use", "Type", "Histogram", "Values", "Missing"].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {indices.map((index) => (
              <ColumnLine key={index} index={index} {...survey} />
            ))}
          </tbody>
        </table>
      </div>
      {pager}
    </>
  );
}
