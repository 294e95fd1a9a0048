// A small table of made-up people as it was written, beside the numbers that a network gets for it.
import { formatCount } from "../../plots/format.ts";
import { flag, list, number } from "../format/rules.ts";
import { labelColumn, numericColumn, withAnyTarget } from "./columns.ts";
import { definePanel, type PanelProps, sketch } from "./panel.ts";
import "./prepare.css";
import { Slider } from "./slider.tsx";
import { written } from "./written.ts";

const AGES = [25, 47, 33, Number.NaN, 58, 41];
const CITIES = ["Lima", "Oslo", "Pune", "Oslo", "Lima", "Pune"];
const MOST_SALARY = 1_000_000;

type State = { salaries: number[]; prepared: boolean; movable: boolean };
type Row = { heldOut: boolean; inputs: number[] };
/** `mean` and `spread` scale the salaries, `fill` stands in for a missing age, and `outlier` is the held-out salary. */
type Measured = { names: string[]; rows: Row[]; mean: number; spread: number; fill: number; outlier: number };
type Props = PanelProps<State, Measured>;

function Sheet({ title, names, cells, rows }: { title: string; names: string[]; cells: string[][]; rows: Row[] }) {
  return (
    <table class="cell-table">
      <caption>{title}</caption>
      <thead>
        <tr>
          <td />
          {names.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ heldOut }, row) => (
          <tr key={row} class={heldOut ? "held-out" : ""}>
            <th scope="row">{heldOut ? "held out" : "training"}</th>
            {cells[row]?.map((cell, at) => (
              <td key={names[at]}>{cell || <em>missing</em>}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Salaries({ state: { salaries }, measured: { rows, mean, spread }, set }: Props) {
  const dial = (label: string, row: number) => (
    <Slider
      label={label}
      value={salaries[row] ?? 0}
      min={0}
      max={MOST_SALARY}
      step={1000}
      onInput={(to) => set({ salaries: salaries.with(row, to) })}
    />
  );
  return (
    <div class="salaries">
      <p role="status">
        input = (salary − mean <b>{formatCount(Math.round(mean))}</b>) ÷ spread <b>{formatCount(Math.round(spread))}</b>
      </p>
      {dial(
        "Held-out salary",
        rows.findIndex((it) => it.heldOut),
      )}
      {dial(
        "A training salary",
        rows.findIndex((it) => !it.heldOut),
      )}
    </div>
  );
}

function View(props: Props) {
  const { state, measured, set } = props;
  const { names, rows } = measured;
  const raw = AGES.map((age, row) => [age ? `${age}` : "", formatCount(state.salaries[row] ?? 0), CITIES[row] ?? ""]);
  const prepared = rows.map(({ inputs }) => inputs.map((it) => written(it)));
  return (
    <div class="preparing">
      {state.movable && <Salaries {...props} />}
      <Sheet title="As written" names={["age", "salary", "city"]} cells={raw} rows={rows} />
      {state.prepared ? (
        <Sheet title="As the network gets it" names={names} cells={prepared} rows={rows} />
      ) : (
        <button type="button" class="button solid" onClick={() => set({ prepared: true })}>
          Prepare
        </button>
      )}
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "A table, raw and prepared",
  initial: { salaries: [30_000, 70_000, 45_000, 50_000, 60_000, 40_000], prepared: false, movable: false },
  rules: { salaries: list(number(0, MOST_SALARY), AGES.length, AGES.length), prepared: flag, movable: flag },
  async measure({ salaries }, bench) {
    const inputs = [numericColumn("age", AGES), numericColumn("salary", salaries), labelColumn("city", CITIES)];
    const answers = await sketch(
      bench,
      withAnyTarget(inputs, { validation: 1 / AGES.length }),
      ["preparation"],
      ...AGES.map((_, row): ["preparedRow", number] => ["preparedRow", row]),
    );
    if (!answers) return undefined;
    const [preparation, ...prepared] = answers;
    const [age, salary] = preparation.inputs;
    if (!age || !salary) return undefined;
    const rows = prepared.map(({ part, values }) => ({
      heldOut: part !== "train",
      inputs: values.slice(0, inputs.length).flatMap((it) => [...it]),
    }));
    return {
      names: inputs.flatMap(({ name, labels }) => (labels.length > 0 ? labels : name)),
      rows,
      mean: salary.mean,
      spread: salary.spread,
      fill: age.fill,
      outlier: salaries[rows.findIndex((it) => it.heldOut)] ?? 0,
    };
  },
  View,
});
