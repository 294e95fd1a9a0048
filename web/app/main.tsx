import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { connectWorker } from "../engine/client.ts";
import { explained, NOT_DOWNLOADED } from "../engine/threads/failure.ts";
import { workersAllowed } from "../engine/threads/thread.ts";
import { PlaygroundContext } from "../panels/context.ts";
import { keepFocus } from "../panels/controls/focus.ts";
import { describeLoading } from "../panels/data/loading.tsx";
import { handleShortcut } from "../panels/shell/shortcuts.tsx";
import { setScheme } from "../plots/canvas.tsx";
import { formatPercent } from "../plots/format.ts";
import { Playground } from "../state/playground.ts";
import { site } from "../state/site.ts";
import { followAddress } from "./address.ts";
import { App } from "./app.tsx";
import { keepForOffline } from "./offline.ts";
import { reopenAfterReload } from "./reload.ts";
import { catchStrayErrors, Trouble } from "./trouble.tsx";

/** The smallest WebAssembly module that uses SIMD: one function that returns a v128. */
const SIMD_PROBE = Uint8Array.from(atob("AGFzbQEAAAABBQFgAAF7AwIBAAoIAQYAQQD9Dws="), (byte) => byte.charCodeAt(0));

const NO_SIMD =
  "This browser cannot run WebAssembly with SIMD. Chrome 110, Firefox 115, Safari 16.4 and later versions can.";

const root = document.querySelector("#playground");
const still = document.querySelector("#still");
const overdue = document.querySelector(".overdue");

function explain(text: string): void {
  still?.querySelector("p")?.replaceChildren(text);
  overdue?.remove();
}

/** A paced run is there to be watched, so it waits while the page is hidden. Instant carries on. */
function waitWhileHidden({ session }: Playground): void {
  let waiting = false;
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && waiting) session.play();
    waiting = document.hidden && session.playing.peek() && session.speed.peek() !== "instant";
    if (waiting) session.pause();
  });
}

/** The system's scheme, unless the link sets one. */
function followScheme({ view }: Playground): void {
  const query = matchMedia("(prefers-color-scheme: dark)");
  const dark = signal(query.matches);
  query.addEventListener("change", ({ matches }) => (dark.value = matches));
  effect(() => setScheme(view.presentation.value.theme ?? (dark.value ? "dark" : "light")));
}

/** WebKit runs a module before the style sheet has arrived, and Firefox computes no styles in a hidden frame. */
async function untilStyled(root: Element): Promise<void> {
  const isStyled = () => getComputedStyle(root).getPropertyValue("--ink") !== "";
  if (!isStyled() && document.readyState !== "complete")
    await new Promise((loaded) => addEventListener("load", loaded));
  if (!isStyled()) throw new Error(NOT_DOWNLOADED);
}

async function start(root: Element): Promise<void> {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) throw new Error(NO_SIMD);
  catchStrayErrors();
  const framed = parent === window ? undefined : await import("./exhibit/guest.ts");
  await framed?.untilWanted();
  await untilStyled(root);
  // Putting it back starts its clock again: the time that a frame has spent out of sight does not count.
  if (framed && overdue) still?.append(overdue);
  const playground = new Playground({
    connect: connectWorker,
    cores: workersAllowed() ? navigator.hardwareConcurrency : 1,
    nextPaint: () => new Promise(requestAnimationFrame),
  });
  const { run, failure, loading, supervisor } = playground.session;
  effect(() => {
    if (run.value) still?.remove();
    else if (failure.value || supervisor.busy.value) explain("");
    else if (loading.value) explain(`${describeLoading(loading.value)} ${formatPercent(loading.value.share ?? 0)}`);
  });
  addEventListener("keydown", (event) => playground.view.lesson.peek() ?? handleShortcut(playground, event));
  keepFocus(root);
  waitWhileHidden(playground);
  keepForOffline(playground);
  site.oneFile?.started(playground);
  followScheme(playground);
  if (framed) new framed.Guest(playground);
  else followAddress(playground, !matchMedia("(prefers-reduced-motion: reduce)").matches);
  void reopenAfterReload(playground);
  render(
    <PlaygroundContext.Provider value={playground}>
      <Trouble />
      <App />
    </PlaygroundContext.Provider>,
    root,
  );
}

if (root) start(root).catch((error) => explain(explained(error).message));
