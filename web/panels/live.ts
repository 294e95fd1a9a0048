import { effect } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Frame, Run } from "../engine/trainer/protocol.ts";
import type { Preparation } from "../engine/types.ts";
import { usePlayground } from "./context.ts";

/** While the run moves, a question waits this many times as long as its last answer took, so that training goes on. */
const REST_FACTOR = 8;
/** Figures that change more often than this cannot be read. */
export const READING_MS = 200;

/**
 * Asks a question now and whenever the run or `inputs` change, one at a time, so that it builds no queue. The last
 * answer stays until the next comes.
 */
export function useLive<Answer>(
  ask: (frame: Frame) => Promise<Answer | undefined>,
  inputs: unknown[],
  leastRestMs = 0,
): Answer | undefined {
  const { session } = usePlayground();
  const [answer, setAnswer] = useState<Answer>();

  useLayoutEffect(() => {
    let asked: Frame | undefined;
    let busy = false;
    let ended = false;

    async function refresh(): Promise<void> {
      const frame = session.frame.peek();
      if (busy || ended || !frame) return;
      if (frame.run === asked?.run && frame.revision === asked.revision && frame.running === asked.running) return;
      busy = true;
      asked = frame;
      const began = performance.now();
      const answered = await ask(frame);
      if (answered && !ended) setAnswer(answered);
      const rest = Math.max(leastRestMs, REST_FACTOR * (performance.now() - began));
      if (frame.running) await new Promise((resume) => setTimeout(resume, rest));
      busy = false;
      void refresh();
    }

    const stop = effect(() => session.frame.value && void refresh());
    return () => {
      ended = true;
      stop();
    };
  }, [session, ...inputs]);

  return answer;
}

/** How this run's columns become its inputs and targets. */
export function usePreparation({ id }: Run): Preparation | undefined {
  const { session } = usePlayground();
  const [known, setKnown] = useState<{ id: number; preparation?: Preparation }>();
  useEffect(
    () => void session.call("preparation", id).then((preparation) => setKnown({ id, preparation })),
    [session, id],
  );
  return known?.id === id ? known.preparation : undefined;
}
