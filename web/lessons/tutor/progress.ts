// Which steps are done. It is kept in this browser, or for as long as the page is open where storage is refused.
import { signal } from "@preact/signals";

/** A JSON list of "lesson/step". */
const KEY = "mlp-playground.lessons.v1";

function stored(): string[] {
  try {
    const listed: unknown = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return Array.isArray(listed) ? listed : [];
  } catch {
    return [];
  }
}

const done = signal(new Set(stored()));

export const isDone = (lesson: string, step: string) => done.value.has(`${lesson}/${step}`);

/** How many of some steps are done, and the id of the one to go on with. */
export function progressIn(lesson: string, steps: { id: string }[]) {
  const left = steps.filter(({ id }) => !isDone(lesson, id));
  return { done: steps.length - left.length, finished: left.length === 0, next: (left[0] ?? steps[0])?.id };
}

export function markDone(lesson: string, step: string): void {
  // Another tab may have got further meanwhile.
  done.value = new Set([...done.peek(), ...stored(), `${lesson}/${step}`]);
  try {
    localStorage.setItem(KEY, JSON.stringify([...done.peek()]));
  } catch {
    // Sandboxed frames and full disks refuse.
  }
}
