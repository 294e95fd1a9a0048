// Marks a class's entries by replaying them. The page and the command share all of this, and each brings its engines.
import type { Description, Experiment, Problem, Progress, Scores } from "../../engine/types.ts";
import { readPresentation } from "../embed/presentation.ts";
import { describeProblem, FormatError } from "../error.ts";
import { decodeLink } from "../link/link.ts";
import { count } from "../table/notices.ts";
import type { Entry } from "./entries.ts";
import { standingOf } from "./goal.ts";
import { nameScore } from "./goal-words.ts";
import { type Challenge, changedLocks, changedTask, isTooLong } from "./rules.ts";

type Job = { id: number; experiment: Experiment; until?: number };
type Replayed = { description: Description; progress: Progress; scores: Scores; checksum: string | undefined };
type Report = { id: number; trial: Replayed } | { id: number; problems: Problem[] };

export type Engines = {
  check(document: unknown): Promise<{ experiment: Experiment; problems: Problem[] }>;
  /** Runs jobs that all read one table in one way. `table` came in the teacher's link, if any did. */
  replay(jobs: Job[], table: unknown, onReports: (reports: Report[]) => void): Promise<void>;
};

export type Verdict = "waiting" | "met" | "not met" | "flagged" | "unreadable";

/** `flags` are why an entry does not count. `notes` are for the teacher to weigh. */
export type Mark = Pick<Entry, "line" | "name"> & {
  verdict: Verdict;
  flags: string[];
  notes: string[];
  /** What the link asks to be replayed. */
  run?: { experiment: Experiment; step: number | undefined };
  result?: { score: number; parameters: number; steps: number; checksum: string };
};

export type SetChallenge = Challenge & { table: unknown };

const explain = (problems: Problem[]) => problems.slice(0, 1).map(describeProblem).join("");

export async function openChallenge(link: string, { check, replay }: Engines): Promise<SetChallenge> {
  const refuse = (reason: string) => new FormatError(`The challenge cannot be marked. ${reason}`);
  const { document, view = {}, table, problems: damage } = decodeLink(link);
  const { presentation, problems: faults } = readPresentation(view);
  const { experiment, problems } = await check(document);
  const wrong = [...damage, ...faults, ...problems];
  if (wrong.length > 0) throw refuse(explain(wrong));
  const { goal, controls = {} } = presentation;
  if (!goal) throw refuse("Its link has no goal. Use the link that you gave to the class.");

  let first: Report | undefined;
  await replay([{ id: 0, experiment, until: 0 }], table, (reports) => (first = reports.at(-1) ?? first));
  if (!first || "problems" in first) throw refuse(explain(first?.problems ?? []));
  const { description, scores } = first.trial;
  if (Number.isNaN(standingOf(goal, { description, scores, step: 0 }).score)) {
    throw refuse(`Its experiment has no ${nameScore(goal)}.`);
  }
  const usual = await check({ version: 1, data: { source: experiment.data.source } });
  return { experiment, description, goal, controls, table, firstLayer: usual.experiment.network.hidden[0] };
}

/** All that can be said of an entry without running it. Only its experiment and its step are taken from the link. */
async function examine(challenge: Challenge, { line, name, link }: Entry, { check }: Engines): Promise<Mark> {
  const unreadable = (flag: string): Mark => ({ line, name, verdict: "unreadable", flags: [flag], notes: [] });
  if (link === undefined) return unreadable("No link.");
  const { document, step, view, problems: damage } = decodeLink(link);
  if (damage.length > 0) return unreadable("The link is cut off or damaged. Ask for it again.");
  const { experiment, problems } = await check(document);
  if (problems.length > 0) return unreadable(explain(problems));

  const mark: Mark = { line, name, verdict: "flagged", flags: [], notes: [], run: { experiment, step } };
  const task = changedTask(challenge, experiment);
  if (task.length > 0) return { ...mark, flags: [`Changed what is measured: ${task.join(", ")}.`] };
  const locks = changedLocks(challenge, experiment);
  if (locks.length > 0) mark.flags.push(`Changed what was locked: ${locks.join(", ")}.`);

  const given = new Set(challenge.experiment.edits.map((edit) => JSON.stringify(edit)));
  const byHand = experiment.edits.filter((edit) => "parameter" in edit && !given.has(JSON.stringify(edit)));
  if (byHand.length > 0) mark.notes.push(`${count(byHand.length, "weight")} set by hand.`);
  if (view?.weights !== undefined) mark.notes.push("Began from a file of weights, which the replay leaves out.");
  if (isTooLong(challenge, experiment, step)) mark.flags.push("Too long to replay.");
  else mark.verdict = "waiting";
  return mark;
}

function conclude({ goal }: Challenge, mark: Mark, report: Report): Mark {
  if ("problems" in report) return { ...mark, verdict: "unreadable", flags: [...mark.flags, explain(report.problems)] };
  const { description, scores, progress, checksum } = report.trial;
  if (checksum === undefined) return mark;
  const { score, over, met } = standingOf(goal, { description, scores, step: progress.step });
  const result = { score, parameters: description.parameters, steps: progress.step, checksum };
  const excess = over.map((key) => `Over budget by ${count(result[key] - (goal[key] ?? 0), key.slice(0, -1))}.`);
  const flags = [...mark.flags, ...excess];
  const notes = progress.status === "diverged" ? [...mark.notes, "Diverged."] : mark.notes;
  return { ...mark, verdict: flags.length > 0 ? "flagged" : met ? "met" : "not met", flags, notes, result };
}

export const nameOf = ({ name, line }: Mark) => name || `Line ${line}`;

/** Equal weights may be a copy or, where few settings are free, a coincidence. Each twin gets the note. */
function notingTwins(marks: Mark[]): Mark[] {
  return marks.map((mark) => {
    const checksum = mark.result?.checksum;
    const [twin, ...more] = marks.filter((other) => checksum && other !== mark && other.result?.checksum === checksum);
    const others = more.length > 0 ? ` and ${count(more.length, "other")}` : "";
    return twin ? { ...mark, notes: [...mark.notes, `Same weights as ${nameOf(twin)}${others}.`] } : mark;
  });
}

/** Answers in the entries' order. `onProgress` gets the marks so far. */
export async function markEntries(
  challenge: SetChallenge,
  entries: Entry[],
  engines: Engines,
  onProgress?: (marks: Mark[]) => void,
): Promise<Mark[]> {
  // One at a time, since a short link may unpack to megabytes.
  const marks: Mark[] = [];
  for (const entry of entries) marks.push(await examine(challenge, entry, engines));
  onProgress?.([...marks]);

  // The columns chosen as inputs are all that an entry can change in how a table is read.
  const groups = new Map<string, Job[]>();
  for (const [id, { verdict, run }] of marks.entries()) {
    if (verdict !== "waiting" || !run) continue;
    const { file, target } = challenge.experiment.data;
    const experiment = { ...run.experiment, data: { ...run.experiment.data, file } };
    const key = target ? JSON.stringify(experiment.data.inputs) : "";
    groups.set(key, [...(groups.get(key) ?? []), { id, experiment, until: run.step }]);
  }
  for (const jobs of groups.values()) {
    await engines.replay(jobs, challenge.table, (reports) => {
      for (const report of reports) {
        const mark = marks[report.id];
        if (mark) marks[report.id] = conclude(challenge, mark, report);
      }
      onProgress?.([...marks]);
    });
  }
  return notingTwins(marks);
}
