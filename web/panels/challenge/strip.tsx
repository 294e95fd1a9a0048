// What a student sees of a challenge: the goal, how far off it is, and the way to hand in.
import { Flag, Send } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Goal } from "../../formats/challenge/goal.ts";
import { describeGoal, describeStanding, formatScore, nameScore } from "../../formats/challenge/goal-words.ts";
import { countOf, formatCount } from "../../plots/format.ts";
import { usePlayground } from "../context.ts";
import { Popover } from "../controls/popover.tsx";
import { CopyLink } from "../share/copy-link.tsx";
import { GoalMeter, useStanding } from "./meter.tsx";
import "./strip.css";

type Props = { goal: Goal; run: Run };

function HandIn({ goal, run }: Props) {
  const { session, link } = usePlayground();
  // A link names its step only while the run is at rest.
  const playing = session.playing.value;
  useEffect(() => void (playing && session.pause()), [session, playing]);
  const standing = useStanding({ goal, run });
  if (!standing?.settled || playing) return <p>Coming to rest…</p>;
  const { score, step, over } = standing;
  const { steps = 0 } = goal;
  return (
    <>
      <p>
        <strong>{describeStanding(goal, standing)}.</strong> Your {nameScore(goal)} is {formatScore(goal, score)}, with{" "}
        {countOf(run.description.parameters, "parameter")} after {countOf(step, "step")}.
      </p>
      {over.includes("steps") && (
        <button type="button" class="button outlined" onClick={() => session.go({ step: steps, play: false })}>
          Go back to step {formatCount(steps)}
        </button>
      )}
      <CopyLink fragment={link.value ?? ""}>
        {run.startsFrom === undefined
          ? "Send this link to your teacher, who replays your run from it. Nothing is uploaded."
          : `A link cannot hold the weights of ${run.startsFrom}, so your teacher’s replay will score differently.`}
      </CopyLink>
    </>
  );
}

export function ChallengeStrip({ goal, run }: Props) {
  const { met, settled } = useStanding({ goal, run }) ?? {};
  return (
    <aside class="challenge-strip" aria-label="Challenge">
      <h2>
        <Flag /> {describeGoal(goal)}
      </h2>
      <GoalMeter goal={goal} run={run} />
      <Popover
        title="Hand in"
        kind={met && settled ? "solid" : "outlined"}
        button={
          <>
            <Send /> Hand in
          </>
        }
      >
        <HandIn goal={goal} run={run} />
      </Popover>
    </aside>
  );
}
