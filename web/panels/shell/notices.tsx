import { useComputed } from "@preact/signals";
import { X } from "lucide-preact";
import { formatCount } from "../../plots/format.ts";
import { FIRST_EXPERIMENT, same, withWidths } from "../../state/editing/changes.ts";
import type { Playground } from "../../state/playground.ts";
import type { Notice } from "../../state/view.ts";
import { usePlayground } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { LoadingNotice } from "../data/loading.tsx";
import { diagnostics } from "../diagnosis/load.ts";
import { describeScores } from "../output/scores.tsx";

/** What the run itself has to say. It lasts as long as it is true. */
function runNotice(playground: Playground): Notice | undefined {
  const { session } = playground;
  if (playground.view.mode.value === "compare") return undefined;
  const experiment = session.run.value?.experiment;
  const diagnosed = diagnostics(playground)?.diagnosisNotice(playground);
  if (diagnosed) return diagnosed;
  if (
    session.status.value === "finished" &&
    playground.view.mode.value === "train" &&
    same(experiment, FIRST_EXPERIMENT) &&
    same(playground.view.presentation.value, {})
  ) {
    const actions = [{ label: "Try two", run: () => playground.change((it) => withWidths(it, [2])) }];
    return { tone: "prompt", text: "Can two neurons do it?", actions };
  }
  return undefined;
}

export function Notices() {
  const playground = usePlayground();
  const { view, session } = playground;
  const { silenced } = playground.treatment;
  const [run, loading] = [session.run.value, session.loading.value];
  const told = view.notice.value;
  const ofRun = run === silenced.value ? undefined : runNotice(playground);
  const notice = told?.passing && ofRun?.tone === "problem" ? ofRun : (told ?? ofRun);
  const dismiss = () => {
    if (notice === told) view.notice.value = undefined;
    else silenced.value = run;
  };
  return (
    <div class={view.selection.value ? "notices above-inspector" : "notices"} role="status">
      {loading && <LoadingNotice {...loading} />}
      {notice && !loading && (
        <div class={`notice ${notice.tone}${notice.passing ? " passing" : ""}`}>
          <p>
            <strong>{notice.text}</strong> {notice.details?.join(" ")}
          </p>
          {notice.actions?.map((action) => (
            <button key={action.label} type="button" class="button outlined" onClick={action.run}>
              {action.label}
            </button>
          ))}
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}

/** Tells screen readers where a run came to rest, and nothing while it moves. */
export function Announcer() {
  const { session } = usePlayground();
  const text = useComputed(() => {
    const [run, frame] = [session.run.value, session.frame.value];
    if (!run || !frame || frame.running || session.playing.value) return "";
    const { status, step } = frame.progress;
    const scores = describeScores(run.description, frame.scores).map(({ figure, meaning }) => `${figure} ${meaning}.`);
    return [
      `${{ finished: "Finished", diverged: "Stopped", training: "Paused" }[status]} at step ${formatCount(step)}.`,
      ...scores,
    ].join(" ");
  });
  return (
    <p class="unseen" role="status" aria-label="Progress">
      {text}
    </p>
  );
}
