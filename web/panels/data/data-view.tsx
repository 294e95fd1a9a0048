// How a table was read and prepared, and the controls to change that.
import { useEffect, useId, useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { type ColumnProfile, catalogue, type Option, type Task } from "../../engine/types.ts";
import type { Review } from "../../formats/table/shelf.ts";
import { countOf } from "../../plots/format.ts";
import { withMissing, withTask, withUse } from "../../state/editing/columns.ts";
import { openSheet } from "../../state/files/importing.ts";
import { needsTable, tableShelf, typingOf } from "../../state/files/tables.ts";
import { usePlayground } from "../context.ts";
import { Field } from "../controls/field.tsx";
import { TextInput } from "../controls/inputs.tsx";
import { Segmented } from "../controls/segmented.tsx";
import { valueLabel } from "../names.ts";
import { ColumnList } from "./column-list.tsx";
import { PreparedRows } from "./prepared-rows.tsx";
import "./data-view.css";

/** These belong together: they change only once all are known for a new run. */
export type Survey = { run: Run; review: Review; profiles: ColumnProfile[] };

function useSurvey(): Survey | undefined {
  const { session } = usePlayground();
  const run = session.run.value;
  const [survey, setSurvey] = useState<Survey>();
  useEffect(() => {
    // The controls may already show a table while the run is still on generated data.
    if (!run || !needsTable(run.experiment.data.source)) return;
    const { data } = run.experiment;
    const reviewing = tableShelf().then((shelf) => shelf.review(data.source, typingOf(data), run.description.targets));
    void Promise.all([reviewing, session.call("profileColumns")]).then(([review, profiles]) => {
      if (profiles && session.run.peek() === run) setSurvey({ run, review, profiles });
    });
  }, [session, run]);
  return survey;
}

function choiceOf(label: string, names: string[]): Option {
  return { label, kind: "choice", default: "", choices: names.map((id) => ({ id, label: id })) };
}

function Choices({ run: { description }, review: { sheets } }: Survey) {
  const playground = usePlayground();
  const { file, task, missing = [] } = playground.experiment.data;
  const { columns } = description;
  const targets = description.targets.join(", ");
  const id = useId();
  const tasks = catalogue.options.data.task;
  const guess = task === "auto" ? `: ${valueLabel(tasks, description.task).toLowerCase()}` : "";
  const choices = tasks.choices?.map((it) => (it.id === "auto" ? { ...it, label: it.label + guess } : it));
  return (
    <div class="table-choices">
      {file && sheets.length > 1 && (
        <Field
          name="sheet"
          option={choiceOf("Sheet", sheets)}
          value={file.sheet}
          onChange={(sheet) => openSheet(playground, file, String(sheet))}
        />
      )}
      <Field
        name="target"
        option={choiceOf("Target", [...new Set([...columns.map(({ name }) => name), targets])])}
        value={targets}
        onChange={(name) => playground.change((it) => withUse(it, columns, String(name), "target"))}
      />
      <Field
        name="task"
        option={{ ...tasks, choices }}
        value={task}
        onChange={(to) => playground.change((it) => withTask(it, to as Task))}
      />
      <div class="field">
        <label for={id}>Also missing</label>
        <TextInput
          id={id}
          placeholder="such as −200"
          text={missing.join("; ")}
          onCommit={(text) => {
            void playground.change((it) => withMissing(it, text));
            return true;
          }}
        />
      </div>
    </div>
  );
}

function Notes({ notices }: Review) {
  if (notices.length === 0) return <p>Every row and cell was read as it stands.</p>;
  return (
    <ul class="table-notes">
      {notices.map(({ message }) => (
        <li key={message}>{message}</li>
      ))}
    </ul>
  );
}

export function ColumnsAndRows() {
  const notice = usePlayground().view.notice.value;
  const survey = useSurvey();
  const [tab, setTab] = useState("columns");
  if (!survey) return <p class="data-view">Looking through the table…</p>;
  const { rows, columns, inputs, trainRows, validationRows, testRows } = survey.run.description;
  const unused = rows - trainRows - validationRows - testRows;
  const notes = survey.review.notices.length;
  return (
    <div class="data-view">
      <div class="table-summary">
        <Segmented
          label="Show"
          value={tab}
          onChange={(to) => setTab(to)}
          choices={[
            { value: "columns", label: "Columns" },
            { value: "rows", label: "Rows" },
            { value: "notes", label: notes > 0 ? `Notes (${notes})` : "Notes" },
          ]}
        />
        <p>
          {countOf(rows, "row")}
          {unused > 0 && `, ${unused.toLocaleString("en-US")} of them without a target`} ·{" "}
          {countOf(columns.length, "column")}, prepared as {countOf(inputs.length, "input")}
        </p>
      </div>
      <Choices {...survey} />
      {notice?.tone === "problem" && (
        <p class="refused">
          <strong>{notice.text}</strong> {notice.details?.join(" ")}
        </p>
      )}
      {tab === "columns" && <ColumnList {...survey} />}
      {tab === "rows" && <PreparedRows run={survey.run} />}
      {tab === "notes" && <Notes {...survey.review} />}
    </div>
  );
}
