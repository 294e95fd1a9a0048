import type { Connection } from "../../engine/trainer/protocol.ts";
import { hasEnded, type Job, type Report } from "../../engine/trainer/trials.ts";
import type { Experiment, Table } from "../../engine/types.ts";

/** Long enough that asking costs little, short enough that results seem to stream. */
const SLICE_MS = 120;
const MOST_WORKERS = 8;

/** For the data and the network, of which each worker has its own. */
const POOL_BUDGET_BYTES = 256 * 2 ** 20;

const tableBytes = ({ columns, images }: Table) =>
  columns.reduce((sum, { values }) => sum + values.byteLength, images?.pixels.byteLength ?? 0);

/** Roughly. A generated value is held raw and prepared, and a weight with its gradient, its start and Adam's moments. */
function runBytes({ data: { samples = 0, dimensions = 2, outputs = 1 }, network }: Experiment): number {
  const widths = [dimensions, ...network.hidden.map(({ width }) => width), outputs];
  const weights = widths.reduce((sum, width, stage) => sum + width * (widths[stage + 1] ?? 0), 0);
  return 12 * samples * (dimensions + outputs) + 20 * weights;
}

/** Every core of a small machine, and all but one of a larger, which leaves the page its own. */
export function poolSize(cores: number, tables: Table[] = [], jobs: Job[] = []): number {
  const largestRun = jobs.reduce((most, { experiment }) => Math.max(most, runBytes(experiment)), 0);
  const bytes = tables.reduce((sum, table) => sum + tableBytes(table), largestRun);
  return Math.max(1, Math.min(MOST_WORKERS, cores > 4 ? cores - 1 : cores, Math.floor(POOL_BUDGET_BYTES / bytes)));
}

/** Starts a worker that has the table it needs. It is handed over at once, so that it can be closed while it loads. */
export type Hire = () => { connection: Connection; ready: Promise<unknown> };

/** Deals jobs to workers as they come free. Aborting closes them all at once, and nothing is reported afterwards. */
export async function runJobs(
  jobs: Job[],
  { hire, size, signal }: { hire: Hire; size: number; signal: AbortSignal },
  onReports: (reports: Report[]) => void,
): Promise<void> {
  const waiting = [...jobs];
  const workers = Array.from({ length: Math.min(size, jobs.length) }, hire);
  const closeAll = () => {
    for (const { connection } of workers) connection.close();
  };

  async function keepBusy({ connection, ready }: ReturnType<Hire>): Promise<void> {
    await ready;
    // A worker holds twice what it last got through, so that it seldom runs dry, but never more than its share.
    for (let held = 0, pace = 0; held + waiting.length > 0;) {
      const wanted = Math.min(2 * pace + 1, Math.ceil(waiting.length / workers.length));
      const dealt = waiting.splice(0, Math.max(0, wanted - held));
      const reports = await connection.call("workOnTrials", dealt, SLICE_MS);
      if (signal.aborted) return;
      pace = reports.filter(hasEnded).length;
      held += dealt.length - pace;
      onReports(reports);
    }
  }

  signal.addEventListener("abort", closeAll);
  try {
    await Promise.all(workers.map(keepBusy));
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    signal.removeEventListener("abort", closeAll);
    closeAll();
  }
}
