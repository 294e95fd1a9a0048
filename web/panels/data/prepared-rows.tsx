// Rows as they were written, each cell above the numbers that the network gets for it.
import { useEffect, useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { formatCount, formatNumber } from "../../plots/format.ts";
import { useOf } from "../../state/editing/columns.ts";
import { tableShelf } from "../../state/files/tables.ts";
import { usePlayground } from "../context.ts";
import { usePages } from "../controls/pager.tsx";

const ROWS_SHOWN = 10;
const COLUMNS_SHOWN = 50;
const LONGEST_ONE_HOT = 6;
const PARTS = { train: "training", validation: "held out", test: "test", "": "no target" };

type Row = { number: number; part: keyof typeof PARTS; raw: string[]; prepared: Float32Array[] };

function formatPrepared(values: Float32Array = new Float32Array()): string {
  if (values.length <= LONGEST_ONE_HOT) {
    return [...values].map((value) => (value === 1 ? "1" : formatNumber(value))).join(" ");
  }
  return values.includes(1) ? `1 at ${values.indexOf(1) + 1} of ${values.length}` : `all ${values.length} off`;
}

export function PreparedRows({ run }: { run: Run }) {
  const { session } = usePlayground();
  const { data } = run.experiment;
  const { columns } = run.description;
  const down = usePages(run.description.rows, ROWS_SHOWN, "rows");
  const across = usePages(columns.length, COLUMNS_SHOWN, "columns");
  const [rows, setRows] = useState<Row[]>([]);
  const wanted = JSON.stringify(down.indices);

  useEffect(() => {
    const indices = JSON.parse(wanted);
    const reading = tableShelf().then((shelf) => shelf.rows(data.source, data.file, indices));
    void Promise.all([reading, session.call("preparedRows", indices)]).then(([{ numbers, cells }, prepared = []]) =>
      setRows(
        prepared.map(({ part, values }, i) => ({
          number: numbers[i] ?? 0,
          part,
          raw: cells[i] ?? [],
          prepared: values,
        })),
      ),
    );
  }, [session, data, wanted]);

  const shown = columns.slice(across.first, across.first + COLUMNS_SHOWN);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and nothing in it takes focus */}
      <section class="table-scroller" aria-label="Rows, raw and prepared" tabIndex={0}>
        <table class="prepared-rows">
          <thead>
            <tr>
              <th scope="col">Row</th>
              {shown.map((column) => (
                <th key={column.name} scope="col" class={useOf(data, column)} title={column.name}>
                  {column.name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ number, part, raw, prepared }) => (
              <tr key={number}>
                <th scope="row">
                  {formatCount(number)} <small>{PARTS[part]}</small>
                </th>
                {shown.map((column, place) => (
                  <td key={column.name} class={useOf(data, column)}>
                    {raw[across.first + place] || <em>empty</em>}{" "}
                    <samp>{formatPrepared(prepared[across.first + place])}</samp>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <div class="table-summary">
        <p>
          Beneath each cell is <samp>what the network gets</samp>. A gap takes the median, or no label.
        </p>
        {across.pager}
        {down.pager}
      </div>
    </>
  );
}
