// The experiment that a command describes: its file or link, with the options laid over it. The engine validates it.

import { existsSync } from "node:fs";
import { ensureString } from "ensure-string";
import { isRecord, readJson } from "../formats/json.ts";
import { MAX_INFLATED_BYTES, readLink } from "../formats/link/link.ts";
import { isSaved, readSaved } from "../formats/saved/saved.ts";
import { readWeights, type Weights } from "../formats/saved/weights.ts";
import { quote } from "../formats/table/notices.ts";
import type { TrainOptions } from "./arguments.ts";
import { readWith } from "./files.ts";
import { describeProblems, say } from "./messages.ts";

export type Document = Record<string, unknown>;

/** `table` came in a link or a saved experiment, and `start` is the starting weights of a saved one. */
type Given = { document: Document; table?: unknown; start?: Weights };

export async function readDocument(options: TrainOptions): Promise<Given> {
  const { experiment, target, task, missing, epochs } = options;
  if (options.sheet !== undefined && options.data === undefined) throw new Error("--sheet needs --data.");
  const { document, ...rest }: Given =
    experiment === undefined ? { document: { version: 1 } } : await open(experiment, options);
  // A shell takes a link without quotes for a comment.
  if (experiment === undefined && options.data === undefined)
    say("No experiment was given, so this is the default one.");
  const onData = options.data === undefined ? document : onOwnTable(document);
  return { document: override(override(onData, "data", { target, task, missing }), "training", { epochs }), ...rest };
}

/** Sets the given fields of a section. A section that is no object is left for the engine to refuse. */
export function override(document: Document, section: string, fields: Document): Document {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const { [section]: current = {} } = document;
  if (given.length === 0 || !isRecord(current)) return document;
  return { ...document, [section]: { ...current, ...Object.fromEntries(given) } };
}

/** Whether an argument is a link itself, and not the name of a file. */
export function isLinkArgument(argument: string): boolean {
  return /#|^https?:|^playground\.tensorflow\.org|^v\d+\.[\w-]+\.\w{7}$/.test(argument) && !existsSync(argument);
}

/** A file that was unpacked and zipped again is known by its name alone. */
export const isSavedFile = (path: string, bytes: Uint8Array) =>
  isSaved(bytes) || (/\.mlp$/i.test(path) && bytes[0] === 0x50);

async function open(experiment: string, options: TrainOptions): Promise<Given> {
  if (isLinkArgument(experiment)) return openLink(experiment, options);
  const read = (bytes: Uint8Array) => {
    if (isSavedFile(experiment, bytes)) {
      const { experiment, table, start } = readSaved(bytes);
      return { document: experiment as Document, table, start: start && readWeights(start) };
    }
    const text = ensureString(bytes).trim();
    if (text.startsWith("{")) return { document: openJson(text) };
    if (/^[<("]?(#\S|https?:|file:|playground\.tensorflow\.org)/.test(text)) return openLink(onlyLink(text), options);
    const begins = text.includes("\0") ? "It is not text" : `It begins with ${quote(text.slice(0, 20))}`;
    const found = text === "" ? "It is empty" : begins;
    throw new Error(`${found}, but an experiment is a JSON object, a link or a .mlp file. For a table, use --data.`);
  };
  const limit = { what: "an experiment", bytes: MAX_INFLATED_BYTES };
  return readWith<Given>(experiment, read, (start) => (isSavedFile(experiment, start) ? undefined : limit));
}

/** A class's list, given in the place of one link, would otherwise be read as its first student's. */
export function onlyLink(text: string): string {
  const links = new Set(text.match(/#v\d+\.[\w-]{12}[\w.-]*\w/g));
  if (links.size > 1) throw new Error(`It holds ${links.size} different links, where one is needed.`);
  return text;
}

/** Our other JSON files are told apart here, since the engine would only list their keys. */
function openJson(text: string): Document {
  const document = readJson(text) as Document;
  if (Array.isArray(document.steps)) throw new Error("This is a lesson. Drop it on the page to open it.");
  if (isRecord(document.experiment)) throw new Error('Give only the part of it that is under "experiment".');
  return document;
}

async function openLink(link: string, { weights }: TrainOptions): Promise<Given> {
  const { document, table, view, note, problems } = await readLink(link);
  if (problems.length > 0) throw new Error(describeProblems(problems));
  if (typeof view?.weights === "string" && weights === undefined) {
    throw new Error(`This link's run began with the weights of ${quote(view.weights)}. Give that file with --weights.`);
  }
  if (note) say(note);
  return { document: document as Document, table };
}

/** Another dataset's options and weight edits mean nothing for the user's table, but its split and network do. */
function onOwnTable(document: Document): Document {
  const { data } = document;
  if (!isRecord(data) || data.source === undefined || data.source === "table") {
    return override(document, "data", { source: "table" });
  }
  say(`--data replaces the experiment's dataset, ${JSON.stringify(data.source)}, with its options and edits.`);
  const fresh = { ...document, data: { source: "table" }, edits: [] };
  return override(fresh, "data", { validation: data.validation, test: data.test });
}
