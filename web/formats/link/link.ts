// Links: "#v1.BODY.CHECK". docs/links.md specifies the format, which is frozen: stored links must open for years.
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import type { Problem } from "../../engine/types.ts";
import { excessIn, isRecord } from "../json.ts";
import { parseJsonPrefix, writeJson } from "./link-json.ts";

export type LinkContent = { experiment: object; step?: number; view?: Record<string, unknown>; table?: unknown };
/** `note` is something to tell the user that is no problem. */
export type DecodedLink = Omit<LinkContent, "experiment"> & { document: unknown; note?: string; problems: Problem[] };

/** A link may inflate to this many bytes of JSON, and an experiment's file may have as many. */
export const MAX_INFLATED_BYTES = 8_000_000;

/** Deflate's preset dictionary. Changing one character breaks every stored link: start a "v2" instead. */
const DICTIONARY = strToU8(
  [
    '"circle""xor""gauss""moons""checkerboard""plane""bumps""curve""blobs""regions""spectra""penguins""iris""cars"',
    '"diamonds""mnist""drawn""table""leaky-relu""sigmoid""gelu""silu""elu""softplus""sin""batch""layer""xavier-uniform"',
    '"he-normal""pytorch""zeros""half-mse""huber""bce""cross-entropy""sgd""adamw""rmsprop""adagrad""cosine""full"',
    '"regression""classification""multilabel""x1^2","x2^2","x1*x2","sin(x1)","sin(x2)"]"dimensions":"outputs":',
    '"separation":"shape":"missing":[],"target":["species"],"types":[]"standardize":true,"standardizeTarget":true,',
    '"task":"auto",{"index":0,"parameter":"0.weight","step":0,"value":"0.bias"{"learningRate":0.003,"step":',
    '{"step":0,"experiment":{"initSeed":0,"seed":1,"version":1,"data":{"classes":2,"noise":0.1,"samples":500,',
    '"source":"spiral","standardize":false,"standardizeTarget":false,"test":0,"validation":0.2,"inputs":["x1","x2"],',
    '"points":[]},"edits":[],"network":{"init":"auto","initScale":1,"output":"linear","hidden":[{"activation":"tanh",',
    '"dropout":0,"norm":"none","residual":false,"width":8},{"activation":"relu","dropout":0,"norm":"none",',
    '"residual":false,"width":16}]},"training":{"batchSize":32,"clipNorm":0,"epochs":200,"l1":0,"l2":0,',
    '"learningRate":0.01,"loss":"auto","momentum":0,"nesterov":false,"optimizer":"adam","patience":0,',
    '"schedule":"constant","shuffle":true,"weightDecay":0}},"view":{"',
  ].join(""),
);

// Two check characters follow every block of the body, so that a damaged link shows how much of it can be trusted.
const BLOCK = 16;
const BLOCK_CHECK = 2;
const LINK_CHECK = 7;

export function encodeLink({ experiment, step, view, table }: LinkContent): string {
  const deflated = deflateSync(strToU8(writeJson({ experiment, step, view, table })), {
    level: 9,
    dictionary: DICTIONARY,
  });
  const payload = btoa(strFromU8(deflated, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  let body = "";
  let hash = FNV_OFFSET;
  for (let start = 0; start < payload.length; start += BLOCK) {
    const block = payload.slice(start, start + BLOCK);
    hash = fnv1a(block, hash);
    body += block + base36(hash, BLOCK_CHECK);
  }
  return `#v1.${body}.${base36(fnv1a(body), LINK_CHECK)}`;
}

/** Enough of TensorFlow Playground's keys to know its links by, on any host. */
const TENSORFLOW_KEY =
  /(^|[&;])(activation|batchSize|(d|regD)ataset|learningRate|regularization\w*|noise|networkShape|seed|problem|percTrainData|showTestData|discretize|initZero|hideText|[xy](Squared|TimesY)?|(sin|cos)[XY]|\w+_hide)=/;

export function isTensorFlowLink(text: string): boolean {
  const fragment = repair(text);
  return !/^v\d+\./.test(fragment) && (TENSORFLOW_KEY.test(fragment) || text.includes("playground.tensorflow.org"));
}

/** Whether pasted text is a link to an experiment. Only a whole address may be broken over lines, as a table is. */
export function isLink(text: string): boolean {
  const shaped = /^[<("]?(https?:\/\/|file:\/\/|playground\.tensorflow\.org|#.*$)/.test(text.trim());
  return shaped && (/^v\d+\./.test(repair(text)) || isTensorFlowLink(text));
}

/** Reads one of our links or one of TensorFlow Playground's, whose translator is loaded only for those. */
export async function readLink(text: string): Promise<DecodedLink> {
  return isTensorFlowLink(text) ? (await import("./tensorflow-link.ts")).translateLink(text) : decodeLink(text);
}

/** Takes a whole address or its fragment, and never throws. With any problem, `document` is the part that is intact. */
export function decodeLink(text: string): DecodedLink {
  const fragment = repair(text);
  const parts = /^v(\d+)(?:\.([^.]*))?(?:\.([0-9a-z]{0,7}))?/.exec(fragment);
  if (!parts)
    return unreadable('This link holds no experiment: the part that starts with "#v1." is missing or damaged.');
  const [, version, body = "", check = ""] = parts;
  if (version !== "1") return unreadable("This link is damaged, or needs a newer version of MLP Playground.");

  const json = inflate(trustedPayload(body));
  const excess = json === undefined ? `Unpacked, the limit is ${MAX_INFLATED_BYTES / 1e6} MB.` : excessIn(json);
  if (json === undefined || excess) return unreadable(`This link holds more data than a link may. ${excess}`);
  const { value, complete } = parseJsonPrefix(json);
  const content = isRecord(value) ? value : {};
  const experiment = isRecord(content.experiment) ? content.experiment : undefined;
  const link: DecodedLink = { document: { version: 1, ...experiment }, problems: [] };
  if (isRecord(content.view)) link.view = content.view;
  if (complete && content.table !== undefined) link.table = content.table;
  // A step means something only in the run that it was taken from.
  if (complete && Number.isSafeInteger(content.step) && Number(content.step) >= 0) link.step = Number(content.step);

  if (!complete || !experiment || check !== base36(fnv1a(body), LINK_CHECK)) {
    const cause = check.length < LINK_CHECK ? "its end is cut off" : "some of its characters were changed";
    const message = `This link is damaged: ${cause}. ${describeLoss(experiment, complete)} Copy the whole link again.`;
    link.problems.push({ path: "link", message });
  }
  return link;
}

/** Undoes what mail, Markdown and course forms do to links: escapes, line breaks, quote marks and invisible spaces. */
function repair(text: string): string {
  const unescaped = text.replace(/%([0-7][0-9a-f])/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  const fragment = unescaped.slice(unescaped.indexOf("#") + 1);
  return fragment.replace(/[\s\\>\u00ad\u200b]|^\//g, "");
}

function describeLoss(experiment: Record<string, unknown> | undefined, complete: boolean): string {
  if (!experiment) return "None of its settings could be read.";
  if (complete) return "Its settings could still be read.";
  return "Only its first settings could be read, so the run will differ from the one shared.";
}

function unreadable(message: string): DecodedLink {
  return { document: { version: 1 }, problems: [{ path: "link", message }] };
}

/** The body's payload, up to the first block that fails its check. */
function trustedPayload(body: string): Uint8Array {
  let payload = "";
  let hash = FNV_OFFSET;
  for (let start = 0; start < body.length; start += BLOCK + BLOCK_CHECK) {
    const piece = body.slice(start, start + BLOCK + BLOCK_CHECK);
    const block = piece.slice(0, -BLOCK_CHECK);
    hash = fnv1a(block, hash);
    const isBase64 = /^[\w-]+$/.test(block) && block.length % 4 !== 1;
    if (!isBase64 || piece.slice(-BLOCK_CHECK) !== base36(hash, BLOCK_CHECK)) break;
    payload += block;
  }
  return strToU8(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), true);
}

/** As much text as the bytes hold, or undefined past the cap. */
function inflate(bytes: Uint8Array): string | undefined {
  const slice = 2048; // deflate expands at most 1,032-fold, so the cap is overshot by 2 MB at worst
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  const stream = new Inflate({ dictionary: DICTIONARY }, (chunk) => {
    size += chunk.length;
    text += decoder.decode(chunk, { stream: true });
  });
  try {
    for (let start = 0; start < bytes.length && size <= MAX_INFLATED_BYTES; start += slice) {
      stream.push(bytes.subarray(start, start + slice));
    }
  } catch {
    // Not a deflate stream from here on. The JSON is then incomplete, which the caller reports.
  }
  return size <= MAX_INFLATED_BYTES ? text : undefined;
}

const FNV_OFFSET = 0x811c9dc5;

/** 32-bit FNV-1a. Each round is a bijection of the hash, so one changed character always changes the result. */
function fnv1a(text: string, start = FNV_OFFSET): number {
  let hash = start;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

function base36(value: number, digits: number): string {
  return value.toString(36).padStart(digits, "0").slice(-digits);
}
