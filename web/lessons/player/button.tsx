// The only part of the lessons in the first download.
import { GraduationCap } from "lucide-preact";
import { lazy } from "../../panels/controls/lazy.tsx";
import { Popover } from "../../panels/controls/popover.tsx";

const LessonMenu = lazy(async () => (await import("./menu.tsx")).LessonMenu);

export function LessonsButton() {
  const button = (
    <>
      <GraduationCap /> <span>Lessons</span>
    </>
  );
  return (
    <Popover title="Lessons" kind="doorway" shape="wide" label="Lessons" button={button}>
      <LessonMenu />
    </Popover>
  );
}
