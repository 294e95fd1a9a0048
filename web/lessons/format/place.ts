// Where in which lesson someone is. It travels in a link's view, as `lesson`.

import type { Problem } from "../../engine/types.ts";
import { isRecord } from "../../formats/json.ts";
import { encodeLink } from "../../formats/link/link.ts";
import { FIRST_EXPERIMENT } from "../../state/editing/changes.ts";
import { COURSE } from "../course/index.ts";
import { UNFETCHED } from "../tutor/moves.ts";
import { type Lesson, readLesson } from "./format.ts";

/** One of the course by `id`, or a teacher's own `document`. `alone` shows one step and no way to the others. */
export type Place = { id?: string; document?: unknown; step?: string; alone?: boolean };

export function readPlace(value: unknown): Place {
  const { id, document, step, alone } = isRecord(value) ? value : {};
  return {
    ...(typeof id === "string" ? { id } : { document }),
    ...(typeof step === "string" && { step }),
    ...(alone === true && { alone }),
  };
}

/** It holds nothing of the sender's own experiment. */
export const linkTo = (lesson: Place) => encodeLink({ experiment: FIRST_EXPERIMENT, view: { lesson } });

/** `key` names it in the record of progress. */
export type Found = { lesson?: Lesson; key: string; number?: number; problems: Problem[] };

export async function findLesson({ id, document }: Place): Promise<Found> {
  try {
    if (id === undefined) {
      const read = await readLesson(document);
      return { ...read, key: `own ${read.lesson?.title}` };
    }
    const entry = COURSE.find((it) => it.id === id);
    if (!entry) return { key: id, problems: [{ path: "", message: "This version of the course has no such lesson" }] };
    return { lesson: (await entry.load()) as Lesson, key: id, number: entry.number, problems: [] };
  } catch {
    return { key: "", problems: [UNFETCHED] };
  }
}
