// Keeps the address and the experiment equal, in both directions.
import { effect } from "@preact/signals";
import type { Experiment } from "../engine/types.ts";
import { isLink } from "../formats/link/link.ts";
import { same } from "../state/editing/changes.ts";
import type { Playground } from "../state/playground.ts";
import type { Notice } from "../state/view.ts";

/** Safari throws after 100 history calls in 30 seconds. A burst and then a trickle stay under that. */
const WINDOW_MS = 30_000;
const BURST = 40;
const TRICKLE_MS = 600;

/** Opens the address now and after Back or Forward. A new experiment or a lesson adds a history entry; a step does not. */
export function followAddress(playground: Playground, autoplay: boolean): void {
  const { editor, session } = playground;
  let written: Experiment | undefined;
  let inLesson = false;
  let writes: number[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let reading = 0;
  /** The offer to try a link again. While it stands, so does that link. */
  let unopened: Notice | undefined;

  function write(): void {
    clearTimeout(timer);
    const [link, experiment] = [playground.link.value, session.run.value?.experiment];
    if (editor.busy.value || editor.dragging.value || reading > 0 || !link) return;
    if (unopened && playground.view.notice.value === unopened) return;
    const lesson = playground.view.lesson.peek() !== undefined;
    if (link !== location.hash) {
      const now = performance.now();
      writes = writes.filter((at) => now - at < WINDOW_MS);
      const wait = writes.length < BURST ? 0 : (writes.at(-1) ?? 0) + TRICKLE_MS - now;
      if (wait > 0) {
        timer = setTimeout(write, wait);
        return;
      }
      writes.push(now);
      history[written && (!same(written, experiment) || lesson !== inLesson) ? "pushState" : "replaceState"](
        null,
        "",
        link,
      );
    }
    written = experiment;
    inLesson = lesson;
  }

  async function read(link: string): Promise<void> {
    reading++;
    // Whoever leaves an experiment does not wait for it.
    if (session.supervisor.busy.peek()) session.supervisor.cancel();
    await playground.links.open(link, autoplay).finally(() => reading--);
    const notice = playground.view.notice.peek();
    unopened = notice?.tone === "problem" && notice.actions && !notice.heldLink ? notice : undefined;
    written = undefined;
    write();
  }

  /** A link pasted on the page is followed like any other, so Back returns from it. */
  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!isLink(text) || (event.target instanceof Element && event.target.matches("[type=text], textarea"))) return;
    event.stopImmediatePropagation(); // or one that is broken over lines would also be read as a table
    history.pushState(null, "", location.href);
    void read(text);
  }

  addEventListener("paste", paste, { capture: true });
  addEventListener("popstate", () => read(location.hash));
  void read(location.hash);
  effect(write);
}
