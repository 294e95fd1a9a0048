// The exports that take long for a large table. They run away from the page's thread.
import { predictionsCsv, readNewRows } from "./new-rows.ts";
import { pythonZip } from "./python.ts";

const jobs = { predictionsCsv, pythonZip, readNewRows };
export type Jobs = typeof jobs;

export function exportService(name: keyof Jobs, parameters: unknown[]): unknown {
  return Reflect.apply(jobs[name], undefined, parameters);
}
