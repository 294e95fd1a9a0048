// The course, with how much of each lesson is done.
import { Check, FolderOpen } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { usePlayground } from "../panels/context.ts";
import { chooseFile } from "../state/importing.ts";
import { COURSE } from "./course/index.ts";
import { type Lesson, partsOf } from "./format.ts";
import "./menu.css";
import { progressIn } from "./progress.ts";

function Entry({ id, number, load }: (typeof COURSE)[number]) {
  const { view } = usePlayground();
  const [lesson, setLesson] = useState<Lesson>();
  // A lesson that cannot be fetched keeps its bare name, and opening it says why.
  useEffect(
    () =>
      void load().then(
        (it) => setLesson(it as Lesson),
        () => {},
      ),
    [load],
  );
  const { steps = [], title = id, summary } = lesson ?? {};
  const { done, finished, next } = progressIn(id, steps);
  const parts = lesson ? partsOf(lesson).filter(({ name }) => name) : [];
  function open(step: string | undefined): void {
    view.popover.value = undefined;
    view.lesson.value = { id, step };
  }
  return (
    <li>
      <button type="button" onClick={() => open(next)}>
        {lesson && finished ? (
          <i class="done">
            <Check aria-label="Finished" />
          </i>
        ) : (
          <i>{number}</i>
        )}
        <b>{title}</b>
        <small>{done > 0 && !finished && `${done} of ${steps.length}`}</small>
        <span>{summary}</span>
      </button>
      <div class="course-parts">
        {parts.map(({ name, steps }) => {
          const { finished, next } = progressIn(id, steps);
          return (
            <button key={name} type="button" class="chip" onClick={() => open(next)}>
              {finished && <Check aria-label="Finished:" />} {name}
            </button>
          );
        })}
      </div>
    </li>
  );
}

export function LessonMenu() {
  const playground = usePlayground();
  return (
    <>
      <ol class="course">
        {COURSE.map((entry) => (
          <Entry key={entry.id} {...entry} />
        ))}
      </ol>
      <button type="button" class="button outlined course-file" onClick={() => chooseFile(playground)}>
        <FolderOpen /> Open a lesson file
      </button>
    </>
  );
}
