// The page's state against the real engine, with the trainer on this thread.
import { setImmediate } from "node:timers/promises";
import { afterEach, vi } from "vitest";
import { createTrainer } from "../../web/engine/trainer/trainer.ts";
import { encodeLink } from "../../web/formats/link/link.ts";
import { Playground } from "../../web/state/playground.ts";

const opened = [];
afterEach(() => {
  for (const { session } of opened.splice(0)) session.pause();
});

/** `faults.left` is how many of the next frames trap. */
export async function open(experiment = {}, step = 0, view = undefined) {
  const faults = { left: 0, connections: 0, opens: 0 };
  const connect = () => {
    faults.connections++;
    const trainer = createTrainer();
    const call = async (name, ...parameters) => {
      if (name === "open") faults.opens++;
      if (name === "frame" && faults.left-- > 0) throw new WebAssembly.RuntimeError("unreachable");
      return structuredClone((await trainer)[name](...structuredClone(parameters)));
    };
    return { call, close() {} };
  };
  const playground = new Playground({ connect, nextPaint: setImmediate });
  opened.push(playground);
  await playground.links.open(
    encodeLink({ experiment: { version: 1, data: { source: "circle" }, ...experiment }, step, view }),
    false,
  );
  await atRest(playground);
  return { playground, session: playground.session, editor: playground.editor, faults };
}

export async function atRest({ session, editor }) {
  await vi.waitUntil(() => !editor.busy.value && !session.playing.value && !session.frame.value.running, {
    timeout: 30_000,
    interval: 5,
  });
}
