// One engine as the page knows it, from its start to its end: the calls that wait for it, and the tables that it holds.
import { signal } from "@preact/signals";
import { explained } from "../../engine/threads/failure.ts";
import type { Connection, Purpose, Refusal, Trainer } from "../../engine/trainer/protocol.ts";
import type { Draft, Experiment } from "../../engine/types.ts";
import { moved } from "../../formats/table/moved.ts";
import type { Report } from "../../formats/table/shelf.ts";
import { datasetOf, same } from "../editing/changes.ts";
import { loadTable, needsTable, reasonOf, typingOf } from "../files/tables.ts";

export type Answer<Name extends keyof Trainer> = Awaited<ReturnType<Trainer[Name]>>;
export type Track = <Result>(label: string, work: (report: Report) => Promise<Result>) => Promise<Result>;

/** What a call rejects with when it was only waiting its turn as the engine ended. Another engine could answer it. */
export const INTERRUPTED = new Error("The engine was replaced.");

const PATIENCE_MS = 1000;

export class Remote {
  /** Whether it has ever answered. */
  readonly started = signal(false);
  /** Whether a call has waited long. The engine is then busy: a dead one is noticed in another way. */
  readonly silent = signal(false);
  ended = false;

  private readonly connection: Connection;
  private readonly waiting = new Set<(error: Error) => void>();
  private readonly tables = new Map<string, { typing: unknown; provided: Promise<Refusal | undefined> }>();
  private patience: ReturnType<typeof setTimeout> | undefined;
  private readonly onEnd: (reason: Error) => void;

  constructor(connect: (onFailure: (error: Error) => void) => Connection, onEnd: (reason: Error) => void) {
    this.onEnd = onEnd;
    this.connection = connect((error) => this.end(error));
  }

  /** A call that fails ends the engine, whose memory may be in any state. */
  call<Name extends keyof Trainer>(name: Name, ...parameters: Parameters<Trainer[Name]>): Promise<Answer<Name>> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(INTERRUPTED);
      this.waiting.add(reject);
      if (this.waiting.size === 1) this.listen();
      this.connection.call(name, ...parameters).then(
        (answer) => {
          this.waiting.delete(reject);
          this.started.value = true;
          this.listen();
          resolve(answer);
        },
        (error) => this.end(explained(error), reject),
      );
    });
  }

  /** Calls run in order, so the oldest is taken to be the cause. It gets the reason, as all do if none was ever answered. */
  end(reason: Error, cause = [...this.waiting][0]): void {
    if (this.ended) return;
    this.ended = true;
    this.connection.close();
    for (const reject of this.waiting) reject(reject === cause || !this.started.peek() ? reason : INTERRUPTED);
    this.waiting.clear();
    this.listen();
    this.onEnd(reason);
  }

  /** Gives it the table that this data needs, unless it has that table, read in that way, already. */
  async provideTable(purpose: Purpose, data: Draft["data"], track?: Track): Promise<Refusal | undefined> {
    const source = data?.source;
    if (!source || !needsTable(source)) return undefined;
    const slot = `${purpose} ${source}`;
    const typing = typingOf(data as Experiment["data"]);
    const held = this.tables.get(slot);
    if (held && same(held.typing, typing)) return held.provided;

    const provide = async (report?: Report): Promise<Refusal | undefined> => {
      const table = await loadTable(source, typing, report).catch(reasonOf);
      if (typeof table !== "string") {
        // Until a worker has answered, a call may have to be sent again, to this thread.
        return void (await this.call("setTable", purpose, source, this.started.peek() ? moved(table) : table));
      }
      this.tables.delete(slot);
      // Reading the user's table again would fail again, but a download may pass.
      const problem =
        source === "table"
          ? { path: "data", message: table }
          : { path: "", message: `${datasetOf(source).label} could not be loaded. ${table}` };
      return { ok: false, problems: [problem] };
    };
    const label = typing.file ? `Preparing ${typing.file.name}` : `Loading ${datasetOf(source).label}`;
    const provided = track ? track(label, provide) : provide();
    this.tables.set(slot, { typing, provided });
    return provided;
  }

  /** A guessed target was a usable column already, so naming it needs no new reading. */
  noteGuessedTarget(data: Experiment["data"]): void {
    const table = this.tables.get(`run ${data.source}`);
    if (table) table.typing = typingOf(data);
  }

  private listen(): void {
    clearTimeout(this.patience);
    this.silent.value = false;
    if (this.waiting.size > 0) this.patience = setTimeout(() => (this.silent.value = true), PATIENCE_MS);
  }
}
