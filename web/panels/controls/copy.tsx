import { Check, Copy } from "lucide-preact";
import { useState } from "preact/hooks";

type Props = { text: string; label: string; kind?: "solid" | "outlined" };

/** The text should be on show nearby, for browsers and frames that will not let a page copy. */
export function CopyButton({ text, label, kind = "outlined" }: Props) {
  const [tried, setTried] = useState<{ text: string; done: boolean }>();
  const done = tried?.text === text ? tried.done : undefined;
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setTried({ text, done: true });
    } catch {
      setTried({ text, done: false });
    }
  }
  return (
    <button type="button" class={`button ${kind}`} aria-live="polite" onClick={copy}>
      {done ? <Check /> : <Copy />} {done === undefined ? label : done ? "Copied" : "Select it to copy"}
    </button>
  );
}

/** A line of text to give away, such as a link. `name` is the field's. */
export function CopyField({ name, ...button }: Props & { name: string }) {
  return (
    <div class="share-link">
      <input
        type="text"
        readOnly
        aria-label={name}
        value={button.text}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <CopyButton {...button} />
    </div>
  );
}
