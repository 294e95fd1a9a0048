// The ways around a lesson: its header, with a mark for each step, and the buttons that lead on.
import { Check, ChevronRight, ExternalLink, Undo2, X } from "lucide-preact";
import { Fragment } from "preact";
import { PlaygroundContext } from "../../panels/context.ts";
import { IconButton } from "../../panels/controls/icon-button.tsx";
import type { Playground } from "../../state/playground.ts";
import { shareAddress } from "../../state/site.ts";
import { COURSE } from "../course/index.ts";
import { type Lesson, partsOf, type Step } from "../format/format.ts";
import { LessonsButton } from "./button.tsx";
import "./navigation.css";
import { type Found, linkTo, type Place } from "../format/place.ts";
import { isDone, progressIn } from "../tutor/progress.ts";
import type { Tutor } from "../tutor/tutor.ts";
import { StepShare } from "./step-share.tsx";

/** A step on show. `home` is the user's own playground, whose view says which lesson is open. */
export type Sitting = { home: Playground; tutor: Tutor; place: Place; found: Found; lesson: Lesson; step: Step };

/** A mark for each step of the part in hand, between the numbers of the other parts. */
function Steps({ home, place, found, lesson, step }: Sitting) {
  const go = (id: string | undefined) => (home.view.lesson.value = { ...place, step: id });
  const mark = (it: Step) => {
    const done = isDone(found.key, it.id);
    return (
      <button
        key={it.id}
        type="button"
        class={done ? "step-mark done" : "step-mark"}
        title={it.title}
        aria-label={`Step ${lesson.steps.indexOf(it) + 1}: ${it.title}${done ? ", done" : ""}`}
        aria-current={it === step && "step"}
        onClick={() => go(it.id)}
      />
    );
  };
  return (
    <nav aria-label="Steps of the lesson">
      {partsOf(lesson).map(({ name, steps }, index) => {
        if (steps.includes(step)) {
          return (
            <Fragment key={index}>
              {name && <b>{name}</b>}
              {steps.map(mark)}
            </Fragment>
          );
        }
        const { finished, next } = progressIn(found.key, steps);
        const label = `Part ${index + 1}${name ? `: ${name}` : ""}${finished ? ", done" : ""}`;
        return (
          <button key={index} type="button" class="part-mark" title={label} aria-label={label} onClick={() => go(next)}>
            <span>{finished ? <Check /> : index + 1}</span>
          </button>
        );
      })}
    </nav>
  );
}

export function Header(sitting: Sitting) {
  const { home, tutor, place, found, lesson, step } = sitting;
  const { editor } = tutor.playground;
  const inLesson = { ...place, step: step.id, alone: undefined };
  return (
    <section class="lesson-header" aria-label="Place in the course">
      <h1 class="lesson-title">
        <span>
          {found.number && `${found.number}. `}
          {lesson.title}
        </span>{" "}
        {step.title}
      </h1>
      {!place.alone && <Steps {...sitting} />}
      <div class="lesson-tools">
        {editor.canUndo.value && <IconButton icon={Undo2} label="Undo" onClick={() => editor.undo()} />}
        {parent === window ? (
          <PlaygroundContext.Provider value={home}>
            <LessonsButton />
            <StepShare lesson={lesson} place={inLesson} title={`${lesson.title}: ${step.title}`} />
            <IconButton icon={X} label="Leave the lesson" onClick={() => (home.view.lesson.value = undefined)} />
          </PlaygroundContext.Provider>
        ) : (
          <a
            class="button icon"
            href={shareAddress(linkTo(inLesson))}
            target="_blank"
            rel="noreferrer"
            title="Open the whole lesson"
            aria-label="Open the whole lesson"
          >
            <ExternalLink />
          </a>
        )}
      </div>
    </section>
  );
}

export function Onward({ home, tutor, place, found, lesson, step }: Sitting) {
  const passed = tutor.step.value === step && tutor.passed.value;
  const following = lesson.steps[lesson.steps.indexOf(step) + 1];
  const nextLesson = parent === window && COURSE.find(({ number }) => number - 1 === found.number);
  const to = following ? { ...place, step: following.id } : nextLesson && { id: nextLesson.id };
  const next = !following ? "Next lesson" : following.part ? "Next part" : "Next";

  /** The user's own experiment is one Undo away. */
  async function explore(): Promise<void> {
    const { experiment, editor } = tutor.playground;
    await home.apply(experiment, { step: editor.position.step, play: false });
    home.setMode("train");
    home.view.lesson.value = undefined;
  }

  if (place.alone) return null;
  return (
    <>
      {!following && parent === window && (
        <button type="button" class={`button explore ${passed && !to ? "solid" : "outlined"}`} onClick={explore}>
          Full playground
        </button>
      )}
      {to && (
        <button
          type="button"
          class={`button onward ${passed ? "solid" : "outlined"}`}
          onClick={() => (home.view.lesson.value = to)}
        >
          {passed ? next : "Skip"} <ChevronRight />
        </button>
      )}
    </>
  );
}
