import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import "./desk.css";

/** `kind` is the class that lays out its children. */
type Props = { title: string; kind: string; onClose(): void; children: ComponentChildren };

/** A teacher's tool, as a dialog that fills the window. */
export function Desk({ title, kind, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    // Keys typed here are not the stage's shortcuts.
    <dialog
      ref={dialog}
      class={`desk ${kind}`}
      aria-label={title}
      onClose={onClose}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div class="desk-head">
        <h2>{title}</h2>
        <button type="button" class="button outlined" onClick={() => dialog.current?.close()}>
          Done
        </button>
      </div>
      {children}
    </dialog>
  );
}
