// A class's links as a teacher has them: pasted from mail, a form or a spreadsheet, with or without names.
import { FormatError } from "../error.ts";
import { decodeLink } from "../link/link.ts";
import { count } from "../table/notices.ts";

/** `link` is a fragment. A line with a name and no link is an entry too, so that nobody goes missing. */
export type Entry = { line: number; name: string; link?: string };

export const MOST_ENTRIES = 5000;
export const MOST_LIST_BYTES = 20_000_000;

/** A fragment of ours, with whatever a mail filter has added to its end. */
const FRAGMENT = /((?:#|%23|(?<![^\s,;"]))v\d+\.[\w\\.-]{12,})[^\s,;"|]*/g;
const ADDRESS = /\b(?:https?|file):\/\/[^\s"]*/g;
const CELL = /[^\S\t]*"((?:[^"]|"")+)"|[^\t;,|"]+/g;
const CODE_FENCE = /^\s*```\w*\s*$/;
const MOST_LINES_IN_CELL = 50;
const HEADING = /(^|, )((\w+ )?(name|link|url)|student|timestamp)s?(,|$)/i;

export function readEntries(text: string): Entry[] {
  const lines = text.split(/\r\n|[\r\n]/);
  const entries: Entry[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = at + 1;
    if (CODE_FENCE.test(lines[at] ?? "")) continue;
    const wrapped = wrappedLines(lines, at);
    const rest = wrapped.length > 0 ? wrapped : quotedLines(lines, at);
    const whole = [lines[at], ...rest].join("");
    at += rest.length;

    // Splitting at a pattern with one group leaves text at the even places and links at the odd ones.
    const parts = whole.split(FRAGMENT);
    const links = parts.filter((_, index) => index % 2 === 1);
    const names = parts.filter((_, index) => index % 2 === 0).map(nameIn);
    let name = names.filter(Boolean).join(", ");
    if (links.length === 0 && name) entries.push({ line, name });
    // Before the first link, a row of headings is nobody, and neither are the titles above it.
    if (links.length === 0 && HEADING.test(name) && entries.every(({ link }) => !link)) entries.length = 0;

    // A name may stand above its link, unless it is a row of a table whose link is missing.
    const above = entries.at(-1);
    const isCaption = above && !above.link && !/[\t,;][^\S\t]*$/.test(lines[above.line - 1] ?? "");
    if (links.length > 0 && !name && isCaption) name = entries.pop()?.name ?? "";
    for (const [index, link] of links.entries()) {
      entries.push({ line, name: (links.length > 1 && names[index]) || name, link });
    }
    if (entries.length > MOST_ENTRIES) throw new FormatError(`Mark at most ${count(MOST_ENTRIES, "link")} at a time.`);
  }
  if (!entries.some(({ link }) => link)) {
    throw new FormatError('There are no links to mark. Give one a line, as text or CSV. Each holds "#v1.".');
  }
  return entries;
}

/** The lines after this one that complete its link, where mail has broken it. */
function wrappedLines(lines: string[], at: number): string[] {
  const start = /#v\d+\.[\w-]*(\.[0-9a-z]{0,6})?$/.exec(lines[at] ?? "")?.[0];
  if (!start) return [];
  const rest: string[] = [];
  for (let next = at + 1; /^[>\s]*[\w.-]+>?\s*$/.test(lines[next] ?? ""); next++) {
    rest.push(lines[next]?.replace(/[>\s]/g, "") ?? "");
    if (/\.[0-9a-z]{7}$/.test(start + rest.slice(-2).join(""))) break;
  }
  return decodeLink(start + rest.join("")).problems.length === 0 ? rest : [];
}

/** The lines after this one that complete its row, where a quoted cell holds line breaks. */
function quotedLines(lines: string[], at: number): string[] {
  const unpaired = (line: string) => line.split('"').length % 2 === 0;
  const [first = "", ...later] = lines.slice(at, at + MOST_LINES_IN_CELL);
  if (!/(^|[,;\t])"/.test(first) || !unpaired(first)) return [];
  const last = later.findIndex(unpaired);
  return /"([,;\t]|$)/.test(later[last] ?? "") ? later.slice(0, last + 1).map((line) => ` ${line}`) : [];
}

/** The other cells of a row, without the punctuation that set them off from the link. */
function nameIn(text: string): string {
  const cells = [...text.replace(ADDRESS, "").matchAll(CELL)].map(([cell, quoted]) =>
    (quoted?.replaceAll('""', '"') ?? cell)
      .slice(0, 200)
      .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ")
      .replace(/^\s*[-–—*•>:] |[\s:<(–—-]+$/g, "")
      .trim()
      .replace(/^\[(.*)\]$/, "$1"),
  );
  return cells.filter((cell) => !/^[\s,;]*$/.test(cell)).join(", ");
}
