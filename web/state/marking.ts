import { batch, signal } from "@preact/signals";
import { readEntries } from "../formats/challenge/entries.ts";
import {
  type Engines,
  type Mark,
  markEntries,
  openChallenge,
  type SetChallenge,
} from "../formats/challenge/marking.ts";
import { quote } from "../formats/table/notices.ts";
import { replayAll } from "./compare/replays.ts";
import { withItsTable } from "./files/importing.ts";
import { reasonOf } from "./files/tables.ts";
import type { Session } from "./session/session.ts";

/** Drawing the table takes a core from the workers. */
const SHOW_EVERY_MS = 500;

/** A teacher's marking table. Names and links stay in this page's memory, and in no address or storage. */
export class Marking {
  readonly challengeLink = signal("");
  readonly entries = signal("");
  readonly sheet = signal<{ challenge: SetChallenge; marks: Mark[] } | undefined>(undefined);
  readonly running = signal(false);
  readonly failure = signal<string | undefined>(undefined);

  private abort = new AbortController();
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  async mark(): Promise<void> {
    this.abort.abort();
    this.abort = new AbortController();
    const { signal } = this.abort;
    batch(() => {
      this.sheet.value = this.failure.value = undefined;
      this.running.value = true;
    });
    try {
      const engines = this.engines(signal);
      const entries = readEntries(this.entries.peek());
      const challenge = await openChallenge(this.challengeLink.peek(), engines);
      const show = (marks: Mark[]) => {
        if (!signal.aborted) this.sheet.value = { challenge, marks };
      };
      let due = 0;
      const showIfDue = (marks: Mark[]) => {
        if (performance.now() < due) return;
        due = performance.now() + SHOW_EVERY_MS;
        show(marks);
      };
      show(await markEntries(challenge, entries, engines, showIfDue));
    } catch (error) {
      if (!signal.aborted) this.failure.value = reasonOf(error);
    }
    if (!signal.aborted) this.running.value = false;
  }

  /** The marks so far stay. */
  cancel(): void {
    this.abort.abort();
    this.running.value = false;
  }

  private engines(signal: AbortSignal): Engines {
    const { session } = this;
    return {
      async check(document) {
        const checked = await session.call("check", document);
        if (!checked) throw new Error("The engine stopped. Mark again.");
        return checked;
      },
      async replay(jobs, table, onReports) {
        const { experiment } = jobs[0] ?? {};
        if (experiment?.data.source === "table" && (await withItsTable(experiment, table)) !== experiment) {
          const name = quote(experiment.data.file?.name ?? "");
          throw new Error(
            `This browser lacks the challenge’s table, ${name}. Open the challenge, give it the file, and mark again.`,
          );
        }
        await replayAll(session.host, jobs, signal, onReports);
      },
    };
  }
}
