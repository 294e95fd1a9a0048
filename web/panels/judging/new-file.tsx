// Predictions for the rows of another file.
import { Download, FileUp } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Preparation } from "../../engine/types.ts";
import { columnsUsed } from "../../formats/export/recipe.ts";
import type { Cells } from "../../formats/table/index.ts";
import { countOf, formatCount } from "../../plots/format.ts";
import { Headings } from "../../plots/headings.tsx";
import { predictFile } from "../../state/files/exporting.ts";
import { reasonOf, tableShelf } from "../../state/files/tables.ts";
import { usePlayground } from "../context.ts";
import { download, FileButton } from "../export/buttons.tsx";
import { formatAnswer } from "./words.ts";

const ROWS_LISTED = 50;
const NAMES_LISTED = 12;

type Result = NonNullable<Awaited<ReturnType<typeof predictFile>>>;
/** The file that was given last, if it is a workbook. */
type Book = NonNullable<Cells["workbook"]> & { file: File };

function Preview({
  result: { rowNumbers, predictions },
  preparation: { targets },
}: {
  result: Result;
  preparation: Preparation;
}) {
  return (
    <table class="numbers" aria-label="The first predictions">
      <thead>
        <tr>
          <td />
          <Headings names={targets.map(({ name }) => `predicted ${name}`)} />
        </tr>
      </thead>
      <tbody>
        {rowNumbers.slice(0, ROWS_LISTED).map((number, row) => (
          <tr key={number}>
            <th scope="row">Row {number}</th>
            {targets.map((target, k) => (
              <td key={target.name}>
                {formatAnswer(predictions.values[k * rowNumbers.length + row] ?? Number.NaN, target)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function NewFile({ run, preparation }: { run: Run; preparation: Preparation }) {
  const { session, view } = usePlayground();
  const [{ status, result }, setState] = useState<{ status?: string; result?: Result }>({});
  const [book, setBook] = useState<Book>();
  const names = columnsUsed(preparation).map((index) => preparation.columns[index]?.name);
  const more = names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : "";

  async function predict(file: File, sheet?: string): Promise<void> {
    setBook(book && sheet !== undefined ? { ...book, sheet } : undefined);
    setState({ status: `Reading ${file.name}…` });
    try {
      const cells = await (await tableShelf()).readOnly(file, sheet);
      setBook(cells.workbook && { ...cells.workbook, file });
      const result = await predictFile(session, run, file.name, cells);
      const done =
        result &&
        `Predicted ${countOf(result.rowNumbers.length, "row")} of ${file.name} with the weights of step ${formatCount(result.step)}.`;
      setState({ result, status: done });
    } catch (error) {
      setState({ status: `${file.name} could not be used. ${reasonOf(error)}` });
    }
  }

  useEffect(() => {
    view.tableTaker.value = predict;
    return () => (view.tableTaker.value = undefined);
  });

  return (
    <>
      <p>
        Choose, drop or paste a table with the columns {names.slice(0, NAMES_LISTED).join(", ")}
        {more}, in any order. It stays in this browser.
      </p>
      <div class="actions">
        <FileButton onFile={predict}>
          <FileUp /> Choose a file
        </FileButton>
        {book && book.sheets.length > 1 && (
          <select
            aria-label="Sheet"
            value={book.sheet}
            onChange={({ currentTarget }) => predict(book.file, currentTarget.value)}
          >
            {book.sheets.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        )}
        {result && (
          <button type="button" class="button solid" onClick={() => download(result.file)}>
            <Download /> Download predictions
          </button>
        )}
      </div>
      <p role="status">
        <b>{status}</b>
      </p>
      {result && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <div class="judge-scroll" tabIndex={0}>
          {result.notices.map((notice) => (
            <p key={notice}>{notice}</p>
          ))}
          <Preview result={result} preparation={preparation} />
        </div>
      )}
    </>
  );
}
