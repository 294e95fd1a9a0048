import { signal } from "@preact/signals";
import { Keyboard } from "lucide-preact";
import type { Playground } from "../../state/playground.ts";
import { Popover } from "../controls/popover.tsx";
import { CreditsLink } from "./credits-link.tsx";

const TITLE = "Keyboard shortcuts";

/** Present while shortcuts of one character are off: dictation and stray presses set them off. */
const OFF_KEY = "mlp-playground.single-keys-off";

function storedChoice(): boolean {
  try {
    return localStorage.getItem(OFF_KEY) === null;
  } catch {
    return true;
  }
}

const singleKeys = signal(storedChoice());

function allowSingleKeys(allowed: boolean): void {
  singleKeys.value = allowed;
  try {
    if (allowed) localStorage.removeItem(OFF_KEY);
    else localStorage.setItem(OFF_KEY, "");
  } catch {
    // Where storage is refused, the choice lasts as long as the page.
  }
}

/** `keys` is what `chordOf` makes of a key press. */
const SHORTCUTS: { keys: string[]; does: string; run(playground: Playground): void }[] = [
  { keys: ["Space"], does: "Play or pause", run: (it) => it.toggle() },
  { keys: ["."], does: "One step forward", run: (it) => it.stepBy(1) },
  { keys: [","], does: "One step back", run: (it) => it.stepBy(-1) },
  { keys: ["R"], does: "Restart", run: (it) => it.restart() },
  { keys: ["N"], does: "New random start", run: (it) => it.newRandomStart() },
  { keys: ["Ctrl Z"], does: "Undo", run: (it) => it.editor.undo() },
  { keys: ["Ctrl Shift Z", "Ctrl Y"], does: "Redo", run: (it) => it.editor.redo() },
  { keys: ["Escape"], does: "Close", run: (it) => it.view.dismiss() },
  { keys: ["?"], does: "This list", run: (it) => it.view.togglePopover(TITLE) },
];

function chordOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  return ctrlKey || metaKey ? `Ctrl ${shiftKey ? "Shift " : ""}${name}` : name;
}

/** Runs the shortcut for a key press, unless the focused control has its own use for that key. */
export function handleShortcut(playground: Playground, event: KeyboardEvent): void {
  const chord = chordOf(event);
  const inside = (selector: string) => event.target instanceof Element && event.target.matches(selector);
  if (event.altKey || (chord !== "Escape" && inside("input[type=text], textarea")) || inside("dialog, dialog *"))
    return;
  if (chord === "Space" && inside("button, summary, [type=checkbox], [type=radio]:not(:checked)")) return;
  if (/^(Space|.)$/.test(chord) && (!singleKeys.peek() || inside("select"))) return;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(chord));
  // Compare has no run of its own on show to play.
  if (!shortcut || (playground.view.mode.peek() === "compare" && /^(Space|[.,RN])$/.test(chord))) return;
  event.preventDefault();
  shortcut.run(playground);
}

export function Shortcuts() {
  return (
    <Popover title={TITLE} kind="icon shortcuts" label={TITLE} button={<Keyboard />}>
      <dl class="shortcut-list">
        {SHORTCUTS.map(({ keys: [chord = ""], does }) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              {chord.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <label class="field flag">
        Single-key shortcuts
        <input
          type="checkbox"
          class="switch"
          checked={singleKeys}
          onChange={({ currentTarget }) => allowSingleKeys(currentTarget.checked)}
        />
      </label>
      <p>
        On the network, arrow keys move between neurons and Enter inspects one. On the output they move the probe or the
        brush. On a Mac, ⌘ serves for Ctrl.
      </p>
      <CreditsLink />
    </Popover>
  );
}
