// The entry of one-file.html. It answers the page's requests from inside the file, and then starts the usual page.
import "./styles/index.css";
import type { Contents } from "../formats/one-file.ts";
import { site } from "../state/site.ts";

const read = (id: string) => JSON.parse(document.getElementById(id)?.textContent ?? "{}");
const contents: Partial<Contents> = read("contents");
const files: Contents["files"] = { ...read("files"), ...contents.files };

/** Workers get this function as text, so it may use nothing from around it. */
function serve(addresses: Contents["files"]): void {
  const fetchAddress = fetch;
  globalThis.fetch = async (path) => {
    const address = addresses[String(path).split("/").pop() ?? ""];
    if (!address) throw new Error("It is not in this file. Open it on the site that the file came from.");
    return fetchAddress(address);
  };
}
serve(files);

const preamble = new Blob([`(${serve})(${JSON.stringify(files)});`]);
const scripts = new Map<string, string>();

/** scripts/one-file.ts puts a call of this, with the worker's whole code, in place of each `new Worker`. */
function startWorker(code: string): Worker {
  const address = scripts.get(code) ?? URL.createObjectURL(new Blob([preamble, code], { type: "text/javascript" }));
  scripts.set(code, address);
  return new Worker(address);
}
Object.assign(globalThis, { startWorker });

const blobOf = async (name: string) => (await fetch(name)).blob();

async function start(): Promise<void> {
  const { address, saved } = contents;
  // A reload keeps the student's own changes, which are in the fragment.
  const reloaded = location.hash;
  if (!reloaded && address && !saved) history.replaceState(null, "", new URL(address).hash);
  site.oneFile = {
    address,
    credits: URL.createObjectURL(await blobOf("credits.html")),
    async started(playground) {
      if (!saved) return;
      // The page first opens its address, as it does anywhere.
      await playground.session.firstRun();
      const { openSaved } = await import("../state/files/saving.ts");
      await openSaved(playground, new File([await blobOf(saved)], "This file’s experiment"));
      if (reloaded) await playground.links.open(reloaded, false);
    },
  };
  await import("./main.tsx");
}
void start();
