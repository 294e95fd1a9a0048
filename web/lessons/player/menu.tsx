// The course, with how much of each lesson is done.
import { Check, FolderOpen } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { usePlayground } from "../../panels/context.ts";
import { chooseFile } from "../../state/files/importing.ts";
import { COURSE } from "../course/index.ts";
import { type Lesson, partsOf } from "../format/format.ts";
import "./menu.css";
import { progressIn } from "../tutor/progress.ts";

/** A lesson that could not be fetched keeps its bare name, and opening it says why. */
function Entry({ id, number, lesson }: { id: string; number: number; lesson: Lesson | undefined }) {
  const { view } = usePlayground();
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
  const [lessons, setLessons] = useState<(Lesson | undefined)[]>();
  // They are shown all at once, so that no row moves under the pointer.
  useEffect(() => {
    const loading = COURSE.map(({ load }) => (load() as Promise<Lesson>).catch(() => undefined));
    void Promise.all(loading).then(setLessons);
  }, []);
  if (!lessons) return <p>Loading…</p>;
  return (
    <>
      <ol class="course">
        {COURSE.map(({ id, number }, index) => (
          <Entry key={id} id={id} number={number} lesson={lessons[index]} />
        ))}
      </ol>
      <button type="button" class="button outlined course-file" onClick={() => chooseFile(playground)}>
        <FolderOpen /> Open a lesson file
      </button>
    </>
  );
}
