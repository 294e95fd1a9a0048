import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { reasonOf } from "../../state/files/tables.ts";
import { usePlayground } from "../context.ts";

export function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

type ButtonProps = { label?: string; kind?: string; children: ComponentChildren };

/** Makes a file and downloads it. */
export function SaveButton({
  label,
  kind = "outlined",
  make,
  children,
}: ButtonProps & { make(): Promise<File | undefined> }) {
  const { view } = usePlayground();
  const [busy, setBusy] = useState(false);
  async function save(): Promise<void> {
    if (busy) return;
    setBusy(true);
    try {
      const file = await make();
      if (!file) throw new Error("The experiment changed meanwhile. Try again.");
      download(file);
    } catch (error) {
      view.popover.value = undefined;
      view.notice.value = { tone: "problem", text: "The file could not be made.", details: [reasonOf(error)] };
    }
    setBusy(false);
  }
  return (
    <button type="button" class={`button ${kind}`} aria-label={label} aria-busy={busy} onClick={save}>
      {children}
    </button>
  );
}

/** Asks for a file. Choosing the same one again counts too, since it may have been edited. */
export function FileButton({ label, onFile, children }: ButtonProps & { onFile(file: File): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="button outlined" aria-label={label} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          currentTarget.value = "";
          if (file) onFile(file);
        }}
      />
    </>
  );
}
