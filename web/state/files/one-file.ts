// "Download as one file": the site's one-file.html, filled with a link and whatever that link needs.
import type { Run } from "../../engine/trainer/protocol.ts";
import { filesOf, isBuiltin } from "../../formats/datasets/builtin.ts";
import { downloader } from "../../formats/datasets/download.ts";
import { type Contents, dataAddress, withContents } from "../../formats/one-file.ts";
import type { Playground } from "../playground.ts";
import { shareAddress } from "../site.ts";
import { stemOf } from "./exporting.ts";
import { saveExperiment } from "./saving.ts";

/** The file opens `link`, or else the `saved` experiment, and holds the real datasets among `sources`. */
export async function makeOneFile(stem: string, link: string, sources: string[], saved?: File): Promise<File> {
  const contents: Contents = { address: shareAddress(link), files: {} };
  if (saved) {
    contents.saved = "experiment.mlp";
    contents.files[contents.saved] = dataAddress(contents.saved, new Uint8Array(await saved.arrayBuffer()));
  }
  for (const name of new Set(sources.filter(isBuiltin).flatMap(filesOf))) {
    contents.files[name] = dataAddress(name, await downloader("data/")(name));
  }
  const page = new TextDecoder().decode(await downloader("")("one-file.html"));
  return new File([withContents(page, contents)], `${stem}.html`, { type: "text/html" });
}

export async function runAsOneFile(playground: Playground, run: Run): Promise<File | undefined> {
  const { source } = run.experiment.data;
  const link = playground.link.peek() ?? "";
  // A link holds neither the user's own table nor weights from a file.
  if (source !== "table" && run.startsFrom === undefined) return makeOneFile(stemOf(run), link, [source]);
  const saved = await saveExperiment(playground, run);
  return saved && makeOneFile(stemOf(run), link, [source], saved);
}
