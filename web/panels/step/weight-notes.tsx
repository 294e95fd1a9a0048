// Beneath the equations: the numerical check of a gradient, and what an update achieved.
import { useEffect, useRef } from "preact/hooks";
import type { ParameterStory, TraceRequest } from "../../engine/inside.ts";
import { countOf, digitsToTell, formatNumber } from "../../plots/format.ts";
import { same } from "../../state/editing/changes.ts";
import { usePlayground } from "../context.ts";
import { Segmented } from "../controls/segmented.tsx";
import { useInside } from "../inside.ts";
import { NORM_PARTS, type Term, type Traced } from "./arithmetic/traced.ts";

const NUDGES = [0.1, 0.01, 0.001];
/** A 32-bit float's spacing, as a share of its size. */
const FLOAT_STEP = 2 ** -23;

/** What the step does to a term. It is undefined until the answer is about this term, in this run. */
export function useStory(traced: Traced, focus: Term, request: TraceRequest | undefined, nudge = 0.01) {
  const { tensor, index } = traced.locate(focus.stage > 0 ? focus : { stage: 1, unit: 0, term: 0 });
  const seen = useInside(traced.run, "followParameter", request && [request, tensor.name, index, nudge]);
  const current = request && seen?.run === traced.run && same(seen.question.slice(0, 3), [request, tensor.name, index]);
  return current ? { ...seen.answer, nudge: seen.question[3] } : undefined;
}

function verdictOf({ gradient, measuredSlope, lossAbove, nudge }: ParameterStory & { nudge: number }): string {
  const noise = (2 * FLOAT_STEP * lossAbove) / nudge;
  const gap = Math.abs(measuredSlope - gradient);
  if (gap <= 0.01 * Math.abs(gradient)) return "They agree.";
  if (gap <= Math.max(noise, FLOAT_STEP / nudge / 4))
    return "The gap is the rounding of 32-bit numbers: try a larger nudge.";
  return "The loss bends within the nudge: try a smaller one.";
}

export function Nudge({ traced, focus }: { traced: Traced; focus: Term }) {
  const { walk } = usePlayground();
  const size = walk.nudge.value;
  const setSize = (to: number | undefined) => {
    walk.nudge.value = to;
  };
  const story = useStory(traced, focus, size === undefined ? undefined : walk.request.value, size);
  const result = useRef<HTMLParagraphElement>(null);
  const answered = story !== undefined;
  useEffect(() => {
    if (answered && result.current?.parentElement?.matches(":focus-within"))
      result.current.scrollIntoView({ block: "nearest" });
  }, [answered]);
  const noun = focus.norm ? NORM_PARTS[focus.norm] : focus.term === "bias" ? "bias" : "weight";
  return (
    <div class="aside nudging">
      <button
        type="button"
        class="button outlined"
        aria-pressed={size !== undefined}
        onClick={() => setSize(size ? undefined : 0.01)}
      >
        Nudge this {noun}
      </button>
      {size && (
        <Segmented
          label="Size of the nudge"
          value={size}
          choices={NUDGES.map((value) => ({ value, label: `±${value}` }))}
          onChange={setSize}
        />
      )}
      <p role="status" ref={result}>
        {story && (
          <>
            Loss when raised, minus loss when lowered: ({formatNumber(story.lossAbove, 6)} −{" "}
            {formatNumber(story.lossBelow, 6)}) ÷ {2 * story.nudge} = <b>{formatNumber(story.measuredSlope)}</b>.
            Backpropagation gave <b class="gradient">{formatNumber(story.gradient)}</b>. {verdictOf(story)}
          </>
        )}
      </p>
    </div>
  );
}

export function UpdateOutcome({ traced, focus }: { traced: Traced; focus: Term }) {
  const { walk, session } = usePlayground();
  const { loss, lossAfter, actual } = traced.trace;
  const own = { row: -1, batch: true, training: true, redraw: 0 };
  const ended = session.status.value !== "training";
  const real = useStory(traced, focus, actual || ended ? undefined : own);
  const digits = digitsToTell(loss, lossAfter);
  return (
    <div class="aside">
      <p>
        Loss on {traced.examples === 1 ? "this example" : "this batch"}: {formatNumber(loss, digits)} →{" "}
        <b>{formatNumber(lossAfter, digits)}</b>.{" "}
        {ended
          ? "This is a what-if: the run has ended. Go back to an earlier step to train."
          : actual && "This is the run’s own next step."}
        {real && (
          <>
            This is a what-if. The run’s own next step uses {real.examples > 1 ? "a batch of " : ""}
            {countOf(real.examples, "example")}: gradient <b class="gradient">{formatNumber(real.gradient)}</b>, new
            value <b>{formatNumber(real.updated, digitsToTell(real.value, real.updated))}</b>.
          </>
        )}
      </p>
      {real && (
        <button type="button" class="button outlined" onClick={() => walk.ask(own)}>
          Show that step
        </button>
      )}
    </div>
  );
}
