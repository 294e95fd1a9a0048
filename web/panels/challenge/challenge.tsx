import type { Run } from "../../engine/trainer/protocol.ts";
import { usePlayground } from "../context.ts";
import { lazy } from "../controls/lazy.tsx";

const ChallengeStrip = lazy(async () => (await import("./strip.tsx")).ChallengeStrip);

/** Nothing, unless the link has a goal. */
export function Challenge({ run }: { run: Run }) {
  const { goal } = usePlayground().view.presentation.value;
  return goal ? <ChallengeStrip goal={goal} run={run} /> : null;
}
