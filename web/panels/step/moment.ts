import { useMemo, useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Beat } from "../../state/looking/walk.ts";
import type { Selection } from "../../state/view.ts";
import { usePlayground } from "../context.ts";
import { useInside } from "../inside.ts";
import type { Line } from "./arithmetic/expression.ts";
import { linesOf } from "./arithmetic/lines.ts";
import { type Part, type Term, Traced } from "./arithmetic/traced.ts";
import { useStory } from "./weight-notes.tsx";

/** How each line so far was settled in a quiz: true if it was answered, false if it was shown. */
export type Quiz = { settled: boolean[]; settle(right: boolean): void };

/** Everything that the panels of Step show at one beat. */
export type Moment = {
  traced: Traced;
  beat: Beat;
  focus: Term;
  setFocus(to: Selection & { norm?: Part }): void;
  /** Undefined for the moment that the engine takes to follow a weight through the update. */
  lines: Line[] | undefined;
  /** Changes whenever the lines do. */
  subject: string;
  quiz: Quiz | undefined;
  /** Whether a quiz has answers still to give away. */
  concealed: boolean;
};

/** The trace of the examples being walked. While a changed run is traced, it is that of the one before. */
export function useTraced(run: Run, wanted: boolean): Traced | undefined {
  const { walk } = usePlayground();
  const seen = useInside(run, "trace", wanted ? [walk.request.value] : undefined);
  return useMemo(() => seen && new Traced(seen.run, seen.answer), [seen]);
}

/** A norm's parameters have no wire to select, so one stays in focus until something else is selected. */
function useFocus(traced: Traced, beat: Beat): Pick<Moment, "focus" | "setFocus"> {
  const { walk, view } = usePlayground();
  const [picked, setPicked] = useState<{ norm?: Part; selection: Selection }>();
  const selection = view.selection.value;
  const term = traced.focusOf(beat, selection);
  const shows = walk.lens.value === "neuron" && (beat.phase === "backward" || beat.phase === "update");
  const holds = shows && picked?.selection === selection && selection?.stage === term.stage && traced.normOf(term);
  return {
    focus: holds && picked?.norm ? { ...term, norm: picked.norm } : term,
    setFocus({ norm, ...selection }) {
      setPicked({ norm, selection });
      view.select(selection);
    },
  };
}

export function useMoment(traced: Traced): Moment {
  const { walk } = usePlayground();
  const wanted = walk.beat.value;
  const needsGradients = wanted.phase === "loss" || wanted.phase === "backward" || wanted.phase === "update";
  const fits = wanted.stage <= traced.lastStage && (traced.training || !needsGradients);
  const beat: Beat = fits ? wanted : { phase: "forward", stage: traced.lastStage };
  const { focus, setFocus } = useFocus(traced, beat);
  const story = useStory(traced, focus, beat.phase === "update" ? walk.request.value : undefined);
  const lines = linesOf(traced, beat, focus, story);

  const subject = JSON.stringify([beat, focus, lines?.map(({ value }) => value)]);
  const answers = walk.answers.value;
  const settled = answers.subject === subject ? answers.settled : [];
  const settle = (right: boolean) => {
    walk.answers.value = { subject, settled: [...settled, right] };
  };
  const quiz = walk.quiz.value ? { settled, settle } : undefined;
  return {
    traced,
    beat,
    focus,
    setFocus,
    lines,
    subject,
    quiz,
    concealed: !!quiz && settled.length < (lines?.length ?? 1),
  };
}
