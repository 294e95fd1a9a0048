// Trains the step's network with one column of its table rewritten in another unit.
import { Segmented } from "../../panels/controls/segmented.tsx";
import { formatNumber, formatPercent } from "../../plots/format.ts";
import { loadTable, needsTable, typingOf } from "../../state/files/tables.ts";
import { flag, oneOf, text } from "../format/rules.ts";
import { numericColumn } from "./columns.ts";
import { definePanel, type PanelProps, sketch } from "./panel.ts";
import "./prepare.css";

/** How many of each make a centimetre. */
const UNITS = { centimetres: 1, millimetres: 10, micrometres: 10_000 };
const unitNames = Object.keys(UNITS) as (keyof typeof UNITS)[];
/** A sketch trains in one go, and the run waits meanwhile. */
const MOST_STEPS = 1000;

type State = { column: string; unit: keyof typeof UNITS; standardize: boolean; repairable: boolean };
/** `inputs` are those of the first row. */
type Measured = { inputs: { name: string; value: number }[]; accuracy: number };

const withoutUnit = (name: string) => name.replace(/ \(.*\)$/, "");

function View({ state, measured: { inputs, accuracy }, set }: PanelProps<State, Measured>) {
  const largest = Math.max(...inputs.map(({ value }) => Math.abs(value)));
  const label = `Write ${withoutUnit(state.column)} in`;
  return (
    <div class="units">
      <div>
        {label}
        <Segmented
          label={label}
          value={state.unit}
          choices={unitNames.map((value) => ({ value, label: value }))}
          onChange={(unit) => set({ unit })}
        />
      </div>
      {state.repairable && (
        <label>
          <input
            type="checkbox"
            class="switch"
            checked={state.standardize}
            onChange={({ currentTarget }) => set({ standardize: currentTarget.checked })}
          />
          Standardise inputs
        </label>
      )}
      <table class="cell-table">
        <caption>The first row, as the network gets it</caption>
        <tbody>
          {inputs.map(({ name, value }) => (
            <tr key={name}>
              <th scope="row">{withoutUnit(name)}</th>
              <td>{formatNumber(value)}</td>
              <td class="size" aria-hidden="true">
                <i style={{ width: `${(100 * Math.abs(value)) / largest}%` }} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p role="status">
        Trained afresh: <strong>{formatPercent(accuracy)}</strong> right on unseen rows
      </p>
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "One column in another unit",
  initial: { column: "", unit: "centimetres", standardize: false, repairable: false },
  rules: { column: text(100), unit: oneOf(unitNames), standardize: flag, repairable: flag },
  async measure({ column, unit, standardize }, bench) {
    const { experiment, description } = bench.run;
    const { data, network, training } = experiment;
    if (!needsTable(data.source) || description.imageSide > 0) return undefined;
    const { columns } = await loadTable(data.source, typingOf(data));
    const rewritten = columns.map((it) =>
      it.name === column
        ? numericColumn(
            column,
            it.values.map((value) => value * UNITS[unit]),
          )
        : it,
    );
    const answers = await sketch(
      bench,
      {
        table: { columns: rewritten },
        data: { ...data, source: "table", standardize },
        network,
        training,
        steps: Math.min(description.totalSteps, MOST_STEPS),
      },
      ["preparedRow", 0],
      ["scores", true],
    );
    if (!answers) return undefined;
    const [row, scores] = answers;
    const inputs = columns.map(({ name }, at) => ({ name, value: row.values[at]?.[0] ?? 0 }));
    return {
      inputs: inputs.filter(({ name }) => description.inputs.includes(name)),
      accuracy: scores.validation.metric,
    };
  },
  View,
});
