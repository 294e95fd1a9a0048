import { ensureString } from "ensure-string";
import { loadEngine } from "../engine/engine.ts";
import { hasEnded, Trials } from "../engine/trainer/trials.ts";
import type { Experiment } from "../engine/types.ts";
import { MOST_LIST_BYTES, readEntries } from "../formats/challenge/entries.ts";
import { describeGoal } from "../formats/challenge/goal-words.ts";
import { type Engines, markEntries, openChallenge } from "../formats/challenge/marking.ts";
import { marksCsv, summariseMarks } from "../formats/challenge/sheet.ts";
import { MAX_INFLATED_BYTES } from "../formats/link/link.ts";
import type { GradeOptions } from "./arguments.ts";
import { loadData } from "./data.ts";
import { isLinkArgument, onlyLink } from "./document.ts";
import { readWith } from "./files.ts";
import { say } from "./messages.ts";

const LINK = { what: "a link", bytes: MAX_INFLATED_BYTES };
const LIST = { what: "a list of links", bytes: MOST_LIST_BYTES };
const SLICE_MS = 200;
const REPORT_MS = 2000;

export async function grade(options: GradeOptions, site: URL): Promise<void> {
  const link = isLinkArgument(options.challenge)
    ? options.challenge
    : await readWith(
        options.challenge,
        (bytes) => onlyLink(ensureString(bytes)),
        () => LINK,
      );
  const entries = await readWith(
    options.entries,
    (bytes) => readEntries(ensureString(bytes)),
    () => LIST,
  );
  const engines = await enginesFor(options, site);
  const challenge = await openChallenge(link, engines);
  say(describeGoal(challenge.goal));

  let reported = performance.now();
  const marks = await markEntries(challenge, entries, engines, (marks) => {
    if (performance.now() - reported < REPORT_MS) return;
    reported = performance.now();
    say(summariseMarks(marks));
  });
  say(summariseMarks(marks));
  const json = { goal: challenge.goal, marks: marks.map(({ run: _, ...mark }) => mark) };
  process.stdout.write(options.json ? `${JSON.stringify(json, null, 2)}\n` : marksCsv(challenge.goal, marks));
}

async function enginesFor({ data, sheet }: GradeOptions, site: URL): Promise<Engines> {
  const engine = await loadEngine();
  const trials = new Trials(engine);

  async function provideTable(experiment: Experiment, table: unknown): Promise<void> {
    const { source, file } = experiment.data;
    if (source !== "table" && (data ?? sheet) !== undefined) throw new Error("This challenge needs no table.");
    const { document } = await loadData(engine, experiment, { data, sheet, table }, site);
    if ((document as Experiment).data.file?.digest !== file?.digest) {
      throw new Error("Marks need the very table that the challenge was set on.");
    }
  }

  return {
    check: async (document) => engine.check(document),
    async replay(jobs, table, onReports) {
      if (jobs[0]) await provideTable(jobs[0].experiment, table);
      for (let left = jobs.length, fresh = jobs; left > 0; fresh = []) {
        const reports = trials.work(fresh, SLICE_MS);
        left -= reports.filter(hasEnded).length;
        onReports(reports);
      }
    },
  };
}
