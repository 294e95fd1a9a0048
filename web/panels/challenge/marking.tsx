// The teacher's marking table: the challenge's link and the class's links in, replayed scores out.
import { ensureString } from "ensure-string";
import { Download, FileUp } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { MOST_LIST_BYTES } from "../../formats/challenge/entries.ts";
import { describeGoal } from "../../formats/challenge/goal-words.ts";
import { marksCsv, summariseMarks } from "../../formats/challenge/sheet.ts";
import { Marking } from "../../state/marking.ts";
import type { Session } from "../../state/session/session.ts";
import { usePlayground } from "../context.ts";
import { Desk } from "../embed/desk.tsx";
import { download, FileButton } from "../export/buttons.tsx";
import "./marking.css";
import { MarkTable } from "./mark-table.tsx";

/** Closing the table loses nothing that was pasted or marked. */
const kept = new WeakMap<Session, Marking>();

function Form({ marking }: { marking: Marking }) {
  const { challengeLink, entries, running, failure } = marking;
  async function read(file: File): Promise<void> {
    failure.value = file.size > MOST_LIST_BYTES ? `${file.name} is too large for a list of links.` : undefined;
    if (!failure.value) entries.value = ensureString(await file.arrayBuffer());
  }
  // A file that is dropped here is a list, and no table to learn from.
  const { tableTaker } = usePlayground().view;
  useEffect(() => {
    tableTaker.value = read;
    return () => {
      tableTaker.value = undefined;
    };
  });
  return (
    <section class="marking-form" aria-label="Links">
      <label>
        Your challenge’s link
        <input
          type="text"
          placeholder="The link that you gave to the class"
          spellcheck={false}
          value={challengeLink.value}
          onInput={({ currentTarget }) => (challengeLink.value = currentTarget.value)}
        />
      </label>
      <label>
        The class’s links
        <textarea
          wrap="off"
          placeholder={"One a line, with a name if you like.\nColumns from a spreadsheet will do."}
          spellcheck={false}
          value={entries.value}
          onInput={({ currentTarget }) => (entries.value = currentTarget.value)}
        />
      </label>
      <div>
        <FileButton onFile={read}>
          <FileUp /> Open a list
        </FileButton>
        <button
          type="button"
          class="button solid"
          disabled={!running.value && !(challengeLink.value && entries.value)}
          onClick={() => (running.value ? marking.cancel() : marking.mark())}
        >
          {running.value ? "Cancel" : "Mark"}
        </button>
      </div>
    </section>
  );
}

function Results({ marking }: { marking: Marking }) {
  const [sheet, failure, running] = [marking.sheet.value, marking.failure.value, marking.running.value];
  const save = () =>
    sheet && download(new File([marksCsv(sheet.challenge.goal, sheet.marks)], "marks.csv", { type: "text/csv" }));
  return (
    <section class="marking-results" aria-label="Marks" aria-busy={running}>
      {failure && (
        <div class="notice problem" role="alert">
          <p>{failure}</p>
        </div>
      )}
      <header>
        <div role="status">
          {sheet && <h3>{summariseMarks(sheet.marks)}</h3>}
          {sheet && <p>{describeGoal(sheet.challenge.goal)}</p>}
        </div>
        {sheet && (
          <button type="button" class="button outlined" disabled={running} onClick={save}>
            <Download /> Download CSV
          </button>
        )}
      </header>
      {sheet && <MarkTable {...sheet} />}
      {!sheet && !failure && (
        <p class="marking-empty">
          {running
            ? "Opening the challenge…"
            : "Every link is replayed on this computer, against the goal and the locks in your own link. Nothing is uploaded."}
        </p>
      )}
    </section>
  );
}

export function MarkingDialog() {
  const { session, view } = usePlayground();
  const marking = kept.get(session) ?? new Marking(session);
  kept.set(session, marking);
  return (
    <Desk title="Mark a challenge" kind="marking" onClose={() => (view.marking.value = false)}>
      <Form marking={marking} />
      <Results marking={marking} />
    </Desk>
  );
}
