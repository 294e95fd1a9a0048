// The strip above the stage: predict, try, explain.

import { Check, Eye, Lightbulb } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { describeProblem } from "../../formats/error.ts";
import { GoalMeter } from "../../panels/challenge/meter.tsx";
import "./caption.css";
import type { Step } from "../format/format.ts";
import type { Tutor } from "../tutor/tutor.ts";
import { Prose } from "./prose.tsx";

/** Its children are the way onward. It is made anew for each step. */
export function Caption({ tutor, step, children }: { tutor: Tutor; step: Step; children: ComponentChildren }) {
  const [guess, setGuess] = useState<number>();
  const [hinted, setHinted] = useState(false);
  const [waived, setWaived] = useState(false);
  const ready = tutor.step.value === step;
  const evidence = ready ? tutor.evidence.value : undefined;
  const facts = evidence ?? tutor.facts.value;
  const run = tutor.playground.session.run.value;
  const { predict } = step;
  const asking = predict && guess === undefined && !waived && !evidence;
  const choice = (index: number) => <Prose text={predict?.choices[index] ?? ""} />;
  const phase = evidence ? "Explain" : asking ? "Predict" : step.challenge ? "Challenge" : "Try";

  // The button that led here has gone, and would take the keyboard's place with it.
  const words = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body) words.current?.focus({ preventScroll: true });
  }, [guess]);

  function showMe(): void {
    setWaived(true);
    void tutor.showMe();
  }

  return (
    <section class={`lesson-caption ${evidence ? "passed" : ""}`} aria-label="Lesson">
      <h2>
        {evidence && <Check aria-label="Done." />} {evidence && step.challenge ? "Solved" : phase}
      </h2>
      <div ref={words} class="words" tabIndex={-1}>
        <div aria-live="polite">
          {predict && !asking && (
            <p class="earlier">
              <Prose text={predict.question} facts={facts} /> {evidence && <b>{choice(predict.answer)}.</b>}{" "}
              {guess !== undefined &&
                (evidence && guess === predict.answer ? "You were right." : <>You said: {choice(guess)}.</>)}
            </p>
          )}
          <p>
            <Prose text={evidence ? step.explain : asking ? predict.question : step.try} facts={facts} />
          </p>
          {asking && (
            <div class="choices">
              {predict.choices.map((text, index) => (
                <button key={text} type="button" class="button outlined" onClick={() => setGuess(index)}>
                  <span>{choice(index)}</span>
                </button>
              ))}
            </div>
          )}
          {hinted && (
            <p class="hint">
              <Lightbulb /> <Prose text={step.hint} facts={facts} />
            </p>
          )}
          {tutor.problems.value.length > 0 && (
            <p role="alert">
              <b>This step cannot be set up.</b> {tutor.problems.value.slice(0, 3).map(describeProblem).join(" ")}
            </p>
          )}
        </div>
        {step.goal && run && ready && !asking && <GoalMeter goal={step.goal} run={run} />}
      </div>
      <div class="helps">
        <button
          type="button"
          class="button"
          aria-expanded={hinted}
          onClick={() => {
            setHinted(!hinted);
            setWaived(true);
          }}
        >
          <Lightbulb /> Hint
        </button>
        <button type="button" class="button" disabled={!ready} onClick={showMe}>
          <Eye /> Show me
        </button>
        {children}
      </div>
    </section>
  );
}
