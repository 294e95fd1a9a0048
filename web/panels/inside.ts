import type { Inside } from "../engine/inside.ts";
import type { Run } from "../engine/trainer/protocol.ts";
import { usePlayground } from "./context.ts";
import { useLive } from "./live.ts";

/** An answer with what was asked, which may be a moment behind what is wanted. */
export type Seen<Name extends keyof Inside> = {
  run: Run;
  step: number;
  question: Parameters<Inside[Name]>;
  answer: ReturnType<Inside[Name]>;
};

/** Keeps asking the engine about the inside of a run. */
export function useInside<Name extends keyof Inside>(
  run: Run,
  name: Name,
  question: Parameters<Inside[Name]> | undefined,
): Seen<Name> | undefined {
  const { session } = usePlayground();
  return useLive(
    async (frame) => {
      const reply = question && frame.run === run.id && (await session.call("look", run.id, name, question));
      return reply ? ({ run, question, ...reply } as Seen<Name>) : undefined;
    },
    [run, name, JSON.stringify(question)],
  );
}
