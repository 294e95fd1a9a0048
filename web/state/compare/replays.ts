// Runs experiments beside the open one, on Compare's pool of workers.
import type { Job, Report } from "../../engine/trainer/trials.ts";
import { loadTable, needsTable, typingOf } from "../files/tables.ts";
import type { Host } from "../session/session.ts";
import { poolSize, runJobs } from "./pool.ts";

/** Jobs on one source must read its table in the same way. */
export async function replayAll(
  host: Host,
  jobs: Job[],
  signal: AbortSignal,
  onReports: (reports: Report[]) => void,
): Promise<void> {
  const sources = new Map(jobs.map(({ experiment: { data } }) => [data.source, typingOf(data)]));
  const tables = await Promise.all(
    [...sources]
      .filter(([source]) => needsTable(source))
      .map(async ([source, typing]) => ({ source, table: await loadTable(source, typing) })),
  );
  if (signal.aborted) return;
  const hire = () => {
    const connection = host.connect();
    const ready = Promise.all(tables.map(({ source, table }) => connection.call("setTable", "run", source, table)));
    return { connection, ready };
  };
  const size = poolSize(
    host.cores ?? 1,
    tables.map(({ table }) => table),
    jobs,
  );
  await runJobs(jobs, { hire, size, signal }, onReports);
}
