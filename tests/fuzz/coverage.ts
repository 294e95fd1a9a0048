// Which characters of our code have run, by V8's block coverage. Import it before the code that it should watch.
import { Session } from "node:inspector/promises";

const WATCHED = /web\/(formats\/.*|lessons\/(format|rules|text))(?=\.js$)/;

const session = new Session();
session.connect();
await session.post("Profiler.enable");
await session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });

/** For each file, 1 at each character that has run since the last call. */
export async function takeCoverage() {
  const { result } = await session.post("Profiler.takePreciseCoverage");
  const files = new Map();
  for (const { url, functions } of result) {
    const [file] = WATCHED.exec(url) ?? [];
    if (!file) continue;
    const ranges = functions.flatMap((it) => it.ranges);
    const ran = new Uint8Array(Math.max(...ranges.map((it) => it.endOffset)));
    // A range comes before those inside it.
    for (const { startOffset, endOffset, count } of ranges) ran.fill(count > 0 ? 1 : 0, startOffset, endOffset);
    files.set(file, ran);
  }
  return files;
}

/** All that has run so far. */
export class Reach {
  files = new Map();

  /** How many of its characters are new. */
  countNew(coverage) {
    let count = 0;
    for (const [file, ran] of coverage) {
      const known = this.files.get(file) ?? [];
      for (let at = 0; at < ran.length; at++) if (ran[at] && !known[at]) count++;
    }
    return count;
  }

  add(coverage) {
    for (const [file, ran] of coverage) {
      const known = this.files.get(file) ?? [];
      const length = Math.max(ran.length, known.length);
      this.files.set(
        file,
        Uint8Array.from({ length }, (_, at) => ran[at] | known[at]),
      );
    }
  }
}
