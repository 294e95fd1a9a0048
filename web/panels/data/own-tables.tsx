// Opening a table of one's own, and the tables that this browser holds.
import { FileUp, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { TableFile } from "../../engine/types.ts";
import { chooseFile, trainOn } from "../../state/files/importing.ts";
import { tableShelf } from "../../state/files/tables.ts";
import { usePlayground } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { take } from "./intake.tsx";
import "./own-tables.css";

export function OwnTables() {
  const playground = usePlayground();
  const inUse = playground.experiment.data.file?.digest;
  const [files, setFiles] = useState<TableFile[]>([]);
  const [pastedBadly, setPastedBadly] = useState(false);
  useEffect(() => void tableShelf().then((shelf) => shelf.list().then(setFiles, () => {})), []);

  async function forget(file: TableFile): Promise<void> {
    if (file.digest === inUse) await playground.pickDataset("circle");
    const shelf = await tableShelf();
    await shelf.forget(file);
    setFiles(await shelf.list());
  }

  return (
    <section class="own-tables" aria-label="Your table">
      <h3>Your table</h3>
      <div class="ways-in">
        <button type="button" class="button solid" onClick={() => chooseFile(playground)}>
          <FileUp /> Open a file
        </button>
        <input
          type="text"
          aria-label="Paste cells"
          placeholder="or paste cells here"
          onPaste={(event) => {
            event.preventDefault();
            setPastedBadly(!take(playground, event.clipboardData));
          }}
        />
      </div>
      <p aria-live="polite">
        {pastedBadly
          ? "That was a single line. Copy the whole table, with its rows."
          : "CSV, TSV, text or .xlsx, dropped anywhere on the page. It never leaves this browser."}
      </p>
      {files.map((file) => {
        const name = file.sheet ? `${file.name}: ${file.sheet}` : file.name;
        return (
          <div key={file.digest} class="held-table">
            <button
              type="button"
              class="button"
              aria-current={file.digest === inUse}
              onClick={() => file.digest !== inUse && trainOn(playground, file)}
            >
              <span>{name}</span>
            </button>
            <IconButton icon={X} label={`Remove ${name} from this browser`} onClick={() => forget(file)} />
          </div>
        );
      })}
    </section>
  );
}
