// Takes a table that is dropped or pasted anywhere on the page.
import { FileUp } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Playground } from "../../state/playground.ts";
import { usePlayground } from "../context.ts";

const importing = () => import("../../state/files/importing.ts");

/** A spreadsheet puts a picture beside the cells it copies, and a file manager a name beside the file. */
export function take(playground: Playground, transfer: DataTransfer | null): boolean {
  const [text = "", file] = [transfer?.getData("text/plain"), transfer?.files[0]];
  // One row is nothing to learn from, but it can be predicted.
  const enough = playground.view.tableTaker.peek() ? /\S/ : /[\r\n]/;
  const hasRows = enough.test(text.trim()) && (!file || file.type.startsWith("image/"));
  if (!hasRows && !file) return false;
  void importing().then(({ openFile, openText }) =>
    file && !hasRows ? openFile(playground, file) : openText(playground, text),
  );
  return true;
}

export function Intake() {
  const playground = usePlayground();
  const [over, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
      addEventListener(type, listener, { signal: listening.signal });
    const hasFile = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files");
    // A drag, or the first key of a paste, gives the reader a head start.
    const expectTable = () =>
      playground.view.allows("dataset") &&
      importing().then(
        (it) => it.startReader(),
        () => {},
      );
    on("dragenter", (event) => hasFile(event) && expectTable());
    on("keydown", ({ key }) => (key === "Control" || key === "Meta") && expectTable());
    on("dragover", (event) => {
      if (!hasFile(event)) return;
      event.preventDefault();
      setOver(playground.view.allows("dataset"));
    });
    on("drop", (event) => {
      setOver(false);
      if (hasFile(event) && take(playground, event.dataTransfer)) event.preventDefault();
    });
    on("paste", (event) => {
      const typing = event.target instanceof Element && event.target.matches("[type=text], textarea");
      if (!typing && take(playground, event.clipboardData)) event.preventDefault();
    });
    return () => listening.abort();
  }, [playground]);

  if (!over) return null;
  return (
    <div class="drop-cover" aria-hidden="true" onDragLeave={() => setOver(false)}>
      <FileUp />
      <strong>Drop a table to {playground.view.tableTaker.value ? "predict its rows" : "learn from it"}</strong>
      <span>CSV, TSV, text or .xlsx, a saved experiment, or weights. It never leaves this browser.</span>
    </div>
  );
}
