// One bar above every mode, lesson and embed, for whatever has failed or is taking long. It always offers a way on.
import { useComputed } from "@preact/signals";
import { X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { explained, NOT_DOWNLOADED } from "../engine/threads/failure.ts";
import { usePlayground } from "../panels/context.ts";
import { IconButton } from "../panels/controls/icon-button.tsx";
import { formatCount } from "../plots/format.ts";
import type { Playground } from "../state/playground.ts";
import { CANCELLED } from "../state/session/supervisor.ts";
import { trouble } from "../state/session/trouble.ts";
import type { Notice } from "../state/view.ts";
import { reload } from "./reload.ts";
import "./trouble.css";

type Message = Notice & { share?: number; dismiss?(): void };

/** A shorter replay needs no comment. */
const REPLAY_MS = 1000;
/** The engine is busy anew in each long step, a second after the last. Meanwhile Cancel must stay under the pointer. */
const BETWEEN_STEPS_MS = 1500;

/** An error page that is sent with status 200 in place of a style sheet loads as one with no rules. */
function isEmptySheet(target: EventTarget | null): boolean {
  try {
    return target instanceof HTMLLinkElement && target.sheet?.cssRules.length === 0;
  } catch {
    return false; // a sandboxed frame may not read its own sheets
  }
}

/** Whatever no caller catches ends here. */
export function catchStrayErrors(): void {
  const report = (thrown: unknown) => {
    const { message } = explained(thrown);
    trouble.value = message === NOT_DOWNLOADED ? { text: message } : { text: "Something failed.", details: [message] };
  };
  // Vite sends this for every import() that fails, before its caller hears. Reworded, the error is fit for any to show.
  addEventListener("vite:preloadError", ({ payload }) =>
    report(Object.assign(payload, { name: "Error", message: NOT_DOWNLOADED })),
  );
  document.addEventListener("load", ({ target }) => isEmptySheet(target) && report(new Error(NOT_DOWNLOADED)), true);
  addEventListener("error", ({ error }) => error && report(error));
  addEventListener("unhandledrejection", (event) => {
    if (event.reason?.message === NOT_DOWNLOADED) event.preventDefault();
    report(event.reason);
  });
}

/** Follows a flag, once it has kept its new value for this long. */
function useSettled(flag: boolean, milliseconds: number): boolean {
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setSettled, milliseconds, flag);
    return () => clearTimeout(timer);
  }, [flag, milliseconds]);
  return settled;
}

function useWaiting({ session }: Playground): Message | undefined {
  const { supervisor } = session;
  const target = useComputed(() => session.frame.value?.seeking).value;
  const moving = session.playing.value || target !== undefined;
  const busy = useSettled(supervisor.busy.value, moving && !supervisor.busy.value ? BETWEEN_STEPS_MS : 0);
  const replaying = useSettled(target !== undefined, target === undefined ? 0 : REPLAY_MS);
  const actions = [{ label: "Cancel", run: () => (busy ? supervisor.cancel() : session.pause()) }];
  if (replaying && target !== undefined) {
    const end = Math.min(target, session.run.value?.description.totalSteps ?? target);
    return { tone: "prompt", text: `Replaying to step ${formatCount(end)}.`, share: session.step.value / end, actions };
  }
  return busy ? { tone: "prompt", text: "The engine is in a long computation.", actions } : undefined;
}

function failed(playground: Playground): Message | undefined {
  const { supervisor, run } = playground.session;
  const reason = supervisor.failure.value;
  const again = { label: "Reload", run: () => reload(playground) };
  const resume = (label: string) => ({ label, run: () => supervisor.resume() });
  if (!reason) {
    const dismiss = () => (trouble.value = undefined);
    return trouble.value && { tone: "problem", actions: [again], ...trouble.value, dismiss };
  }
  if (!run.value) return { tone: "problem", text: "The engine could not start.", details: [reason], actions: [again] };
  const kept = "Your experiment is kept.";
  if (reason === CANCELLED) return { tone: "prompt", text: "Cancelled.", details: [kept], actions: [resume("Resume")] };
  const actions = [resume("Restart the engine"), ...(reason === NOT_DOWNLOADED ? [again] : [])];
  return { tone: "problem", text: "The engine stopped.", details: [reason, kept], actions };
}

function restarted({ session: { supervisor } }: Playground): Message | undefined {
  if (!supervisor.restarted.value) return undefined;
  const dismiss = () => (supervisor.restarted.value = false);
  return { tone: "prompt", text: "The engine stopped, and was restarted.", details: ["Nothing is lost."], dismiss };
}

export function Trouble() {
  const playground = usePlayground();
  const message = useWaiting(playground) ?? failed(playground) ?? restarted(playground);
  if (!message) return null;
  const { tone, text, details, share, actions, dismiss } = message;
  return (
    <aside class={`trouble ${tone}`} aria-label="Trouble">
      <p role="alert">
        <strong>{text}</strong> {details?.join(" ")}
      </p>
      {share !== undefined && <progress aria-label="Replay" value={share} />}
      {actions?.map(({ label, run }) => (
        <button key={label} type="button" class="button outlined" onClick={run}>
          {label}
        </button>
      ))}
      {dismiss && <IconButton icon={X} label="Dismiss" onClick={dismiss} />}
    </aside>
  );
}
