// JSON from users. Its shape is measured before it is parsed, so nothing later runs out of stack or memory on it.
import { FormatError } from "./error.ts";

const DEEPEST_JSON = 32;
const MOST_JSON_VALUES = 500_000;

/** Visits each bracket and comma that is outside a string, until `visit` answers true. */
export function scanJson(text: string, visit: (mark: string, at: number) => unknown): void {
  const next = /[[\]{},"]/g;
  while (next.test(text)) {
    const at = next.lastIndex - 1;
    if (text[at] === '"') next.lastIndex = endOfString(text, at);
    else if (visit(text.charAt(at), at) === true) return;
  }
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** A sentence on the limit that this JSON is past, if any. The text may be cut off or malformed. */
export function excessIn(text: string, mostValues = MOST_JSON_VALUES): string | undefined {
  let [depth, values] = [0, 0];
  scanJson(text, (mark) => {
    if (mark === "]" || mark === "}") return --depth < 0;
    if (mark !== ",") depth++;
    return ++values > mostValues || depth > DEEPEST_JSON;
  });
  if (depth > DEEPEST_JSON) return `Its JSON is nested more than ${DEEPEST_JSON} deep, which is the limit.`;
  if (values <= mostValues) return undefined;
  return `Its JSON has more than ${mostValues.toLocaleString("en-US")} values, which is the limit.`;
}

export function readJson(text: string, mostValues?: number): unknown {
  const excess = excessIn(text, mostValues);
  if (excess) throw new FormatError(excess);
  try {
    return JSON.parse(text);
  } catch (error) {
    // Firefox names the line, and V8 only an offset.
    const cause = (error as Error).message
      .replace(
        /, (?:\.{3})?"(.*)"(?:\.{3})? is not valid JSON$/s,
        (_, near) => ` near ${near.replace(/\s+/g, " ").trim()}`,
      )
      .replace(/(?:in JSON )?at position (\d+).*/, (_, at) => `on line ${lineOf(text, Number(at))}`);
    throw new FormatError(`This is not valid JSON: ${cause}.`);
  }
}

const lineOf = (text: string, offset: number) => text.slice(0, offset).replace(/[^\n]+/g, "").length + 1;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
