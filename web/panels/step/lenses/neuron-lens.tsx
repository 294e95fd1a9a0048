// One neuron's arithmetic, beside its activation's curve.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Run } from "../../../engine/trainer/protocol.ts";
import type { Activation } from "../../../engine/types.ts";
import { curveInputs, drawActivation } from "../../../plots/activation.ts";
import { Canvas } from "../../../plots/canvas.tsx";
import { formatNumber } from "../../../plots/format.ts";
import type { Beat } from "../../../state/looking/walk.ts";
import { usePlayground } from "../../context.ts";
import { useInside } from "../../inside.ts";
import { inputNames } from "../../names.ts";
import { digitsOf, type Line, textOf } from "../arithmetic/expression.ts";
import { activationAt, answerOf } from "../arithmetic/forward-lines.ts";
import { mark, type Verdict } from "../arithmetic/quiz.ts";
import type { Term, Traced } from "../arithmetic/traced.ts";
import { Equation, Sign } from "../equation.tsx";
import type { Quiz } from "../moment.ts";

const INPUTS_LISTED = 12;

const FEEDBACK: Record<Exclude<Verdict, "right">, string> = {
  close: "Close. Keep more digits.",
  sign: "Check the sign.",
  wrong: "Not yet. Try again.",
  unreadable: "Type a number, such as 0.25, 0,25 or 1/4.",
};

/** Takes the focus on appearing, unless a neuron is being chosen with the keyboard. */
function useFocusOnArrival<Control extends HTMLElement>() {
  const control = useRef<Control>(null);
  useEffect(() => {
    const choosing = control.current
      ?.closest(".stage")
      ?.querySelector(":is(select, input, [role=application]):focus-visible");
    if (!choosing) control.current?.focus();
  }, []);
  return control;
}

function Question({ line, onDone }: { line: Line; onDone(right: boolean): void }) {
  const [verdict, setVerdict] = useState<keyof typeof FEEDBACK>();
  const input = useFocusOnArrival<HTMLInputElement>();

  function check(event: Event): void {
    event.preventDefault();
    const marked = mark(input.current?.value ?? "", line);
    if (marked === "right") onDone(true);
    else setVerdict(marked);
  }

  return (
    <span class="question">
      <input
        ref={input}
        type="text"
        autocomplete="off"
        aria-label={`Your answer to ${textOf(line.expression)}`}
        aria-invalid={verdict !== undefined}
        placeholder="?"
        onInput={() => setVerdict(undefined)}
        onKeyDown={(event) => event.key === "Enter" && check(event)}
      />
      <button type="button" class="button solid" onClick={check}>
        Check
      </button>
      <button type="button" class="button quiet" onClick={() => onDone(false)}>
        Show me
      </button>
      <span role="status">{verdict && FEEDBACK[verdict]}</span>
    </span>
  );
}

function Continue() {
  const { walk } = usePlayground();
  const button = useFocusOnArrival<HTMLButtonElement>();
  return (
    <button ref={button} type="button" class="button solid continue" onClick={() => walk.move(1)}>
      Continue
    </button>
  );
}

export function Equations({ lines, quiz }: { lines: Line[]; quiz: Quiz | undefined }) {
  const asked = quiz?.settled.length ?? lines.length;
  const { walk } = usePlayground();
  const hasNext = walk.canTrain || walk.position.value < walk.beats.value.length - 1;
  return (
    <>
      <ol class={lines.length > 3 ? "equations" : "equations airy"}>
        {lines.slice(0, asked + 1).map((line, index) => (
          <Equation key={`${index} ${line.title}`} line={line}>
            {quiz && index === asked ? (
              <Question line={line} onDone={quiz.settle} />
            ) : quiz?.settled[index] ? (
              <b>
                {digitsOf(line)}{" "}
                <span role="status" class="right">
                  ✓ Right
                </span>
              </b>
            ) : undefined}
          </Equation>
        ))}
      </ol>
      {quiz && asked >= lines.length && hasNext && <Continue />}
    </>
  );
}

export function Inputs({ traced }: { traced: Traced }) {
  const { description, experiment } = traced.run;
  const names = inputNames(description);
  const { width } = traced.stage(0);
  const targets = traced.outputs("targets");
  const oneHot = description.task === "classification" && targets.length > 1;
  const { standardize, standardizeTarget } = experiment.data;
  return (
    <dl class="givens">
      <dt>Inputs{standardize && ", standardised"}</dt>
      <dd>
        {names.slice(0, INPUTS_LISTED).map((label, unit) => {
          const input = traced.value(0, unit);
          return (
            <span key={label} class="given">
              <span>
                <Sign name={traced.nameOf(0, unit)} /> = <b>{digitsOf(input)}</b>
              </span>
              {!/^x[₀-₉]*$/.test(label) && <small>{label}</small>}
            </span>
          );
        })}
        {names.length === 0 && `${width} pixels, each from 0 (blank) to 1 (ink)`}
        {names.length > INPUTS_LISTED && `and ${width - INPUTS_LISTED} more`}
      </dd>
      {traced.training && (
        <>
          <dt>
            Target{oneHot ? ", one-hot" : standardizeTarget && description.task === "regression" && ", standardised"}
          </dt>
          <dd>
            <span class="given">
              <span>
                <Sign name={{ letter: "y" }} /> ={" "}
                <b>{Array.from(targets, (value) => digitsOf({ value })).join(", ")}</b>
              </span>
            </span>
          </dd>
        </>
      )}
    </dl>
  );
}

function Curve({ run, activation, z, tangent }: { run: Run; activation: Activation; z: number; tangent: boolean }) {
  const seen = useInside(run, "activationCurve", [activation, [z, ...curveInputs(Math.abs(z) * 1.25)]]);
  if (!seen) return null;
  const [name, inputs] = seen.question;
  const { values, slopes } = seen.answer;
  const point = { z: inputs[0] ?? 0, value: values[0] ?? 0, slope: slopes[0] ?? 0 };
  const curve = { inputs: inputs.slice(1), values: values.subarray(1) };
  const caption = `${name}(${formatNumber(point.z)}) = ${formatNumber(point.value)}`;
  return (
    <figure class="curve">
      <div>
        <Canvas
          draw={(surface) => drawActivation(surface, { ...curve, point })}
          summary={`The curve of ${name}, with its tangent at ${caption}.`}
        />
      </div>
      <figcaption>
        {!tangent && caption}
        <span class="gradient">slope {formatNumber(point.slope)}</span>
      </figcaption>
    </figure>
  );
}

/** The activation that the neuron's sum goes through, if it has one. */
export function NeuronCurve({ traced, focus, beat }: { traced: Traced; focus: Term; beat: Beat }) {
  const at = traced.within(focus.stage).find((it) => traced.operation(it).kind === "activation");
  const tangent = beat.phase === "backward";
  if (beat.phase !== "forward" && !tangent) return null;
  if (at !== undefined) {
    return (
      <Curve
        run={traced.run}
        activation={activationAt(traced, at)}
        z={traced.number(at - 1, "values", focus.unit)}
        tangent={tangent}
      />
    );
  }
  // Backwards, the sigmoid's slope has cancelled against the loss's and plays no part.
  const squashed = !tangent && focus.stage === traced.lastStage && traced.run.description.loss === "bce";
  return squashed ? (
    <Curve run={traced.run} activation="sigmoid" z={answerOf(traced, focus.unit).output.value} tangent={false} />
  ) : null;
}
