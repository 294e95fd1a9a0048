// What a frame tells the page around it.
import { effect } from "@preact/signals";
import { splitResults } from "../../engine/result.ts";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { FrameMessage } from "../../formats/embed/messages.ts";
import { encodeLink } from "../../formats/link/link.ts";
import type { Playground } from "../../state/playground.ts";

export function tell(message: FrameMessage): void {
  parent.postMessage(message, "*");
}

export function emit(type: Extract<FrameMessage, { subject: "mlp.event" }>["type"], detail: unknown): void {
  tell({ subject: "mlp.event", type, detail });
}

/** Emits progress for each new step on show, and finish each time that a run comes to its end. */
export function reportRuns({ session }: Playground, mayReport: () => boolean): void {
  let reported: { run?: Run; step?: number; ended?: boolean } = {};

  effect(() => {
    const [run, frame, playing] = [session.run.value, session.frame.value, session.playing.value];
    if (!run || !frame || !mayReport()) return;
    const { step, status } = frame.progress;
    const ended = status !== "training" && !playing && !frame.running && run.description.trainRows > 0;
    const before = reported.run === run ? reported : {};
    reported = { run, step, ended };
    if (step !== before.step) {
      const { totalSteps, task } = run.description;
      emit("progress", { step, totalSteps, ...splitResults(task, frame.scores) });
    }
    if (ended && !before.ended) {
      const link = encodeLink({ experiment: run.experiment });
      void session.call("result", run.id, link).then((result) => result && emit("finish", result));
    }
  });

  effect(() => {
    if (session.failure.value) emit("error", { message: `The engine stopped. ${session.failure.value}` });
  });
}
