// The shelf as one function, which can be called across threads.
import { downloader } from "../datasets/download.ts";
import { moved } from "./moved.ts";
import { type Report, Shelf } from "./shelf.ts";

const REPORT_EVERY_MS = 150;

/** Each report is a message to the page, which redraws for it. */
function sparingly(report: Report): Report {
  let last = performance.now();
  return (share, bytes) => {
    if (performance.now() - last < REPORT_EVERY_MS) return;
    last = performance.now();
    report(share, bytes);
  };
}

/** `folder` holds the built-in datasets. A function can cross only as an argument of its own, hence the spread. */
export function shelfService() {
  let shelf: Shelf | undefined;
  return async (folder: string, name: keyof Shelf, ...parameters: unknown[]) => {
    shelf ??= new Shelf((report) => downloader(folder, report));
    const local = parameters.map((it) => (typeof it === "function" ? sparingly(it as Report) : it));
    const answer = await Reflect.apply(shelf[name], shelf, local);
    return name === "table" ? moved(answer) : answer;
  };
}
