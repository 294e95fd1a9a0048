// Only a reload makes a browser fetch a module again, or brings a newer site. A page finds its experiment in the address.
// A frame never writes its address, so it leaves the student's work in its history entry.
import type { Playground } from "../state/playground.ts";

export function reload(playground: Playground): void {
  const { view, editor } = playground;
  const standsInForRefused = view.notice.peek()?.tone === "problem" && !editor.canUndo.peek();
  if (parent !== window && !standsInForRefused) {
    history.replaceState({ link: playground.links.write(view.presentation.peek(), true) }, "");
  }
  location.reload();
}

/** The frame first opens what its host asks for, as it always does. */
export async function reopenAfterReload(playground: Playground): Promise<void> {
  const link: unknown = history.state?.link;
  if (typeof link !== "string") return;
  await playground.session.firstRun();
  history.replaceState(null, "");
  await playground.links.open(link, false);
}
