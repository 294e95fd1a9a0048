// The marks as a file, and in one sentence.
import { csvRows } from "../export/csv.ts";
import type { Goal } from "./goal.ts";
import { nameScore } from "./goal-words.ts";
import type { Mark, Verdict } from "./marking.ts";

export function marksCsv(goal: Goal, marks: Mark[]): string {
  const head = ["line", "name", "result", nameScore(goal), "parameters", "steps", "flags", "notes", "checksum"];
  const rows = marks.map(({ line, name, verdict, result, flags, notes }) => [
    line,
    name,
    verdict,
    result && Number.isFinite(result.score) ? result.score : "",
    result?.parameters ?? "",
    result?.steps ?? "",
    flags.join(" "),
    notes.join(" "),
    // Without the prefix, a spreadsheet would round a checksum that happens to read as a number.
    result ? `0x${result.checksum}` : "",
  ]);
  // Without the byte-order mark, Excel garbles accented names.
  return `\ufeff${csvRows([head, ...rows])}`;
}

/** "30 entries: 21 met, 6 not met, 3 flagged." */
export function summariseMarks(marks: Mark[]): string {
  const tally = (["met", "not met", "flagged", "unreadable", "waiting"] satisfies Verdict[]).flatMap((verdict) => {
    const { length } = marks.filter((mark) => mark.verdict === verdict);
    return length > 0 ? `${length} ${verdict}` : [];
  });
  return `${marks.length} ${marks.length === 1 ? "entry" : "entries"}: ${tally.join(", ")}.`;
}
