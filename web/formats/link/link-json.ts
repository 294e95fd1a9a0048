// The JSON inside a link: written so that its beginning matters most, and read even when its end is lost.
import { scanJson } from "../json.ts";

/** Members longer than this (painted points, edits) go last in their object. */
const LONG_MEMBER = 600;

/** JSON that keeps -0, with keys in a fixed order: plain values, then lists and objects, then long ones. */
export function writeJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(writeJson).join(",")}]`;
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : JSON.stringify(value ?? null);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => {
      const text = `${JSON.stringify(key)}:${writeJson(member)}`;
      const rank = typeof member !== "object" ? 0 : text.length > LONG_MEMBER ? 2 : 1;
      return { text, rank };
    })
    .sort((a, b) => a.rank - b.rank || (a.text < b.text ? -1 : 1));
  return `{${members.map(({ text }) => text).join(",")}}`;
}

/** Parses JSON, or what precedes the place where it was cut. A list keeps whole items only: never half a point. */
export function parseJsonPrefix(text: string): { value: unknown; complete: boolean } {
  const whole = tryParse(text);
  return whole === undefined
    ? { value: tryParse(closeEarly(text)), complete: false }
    : { value: whole, complete: true };
}

/** Cuts at the last comma that is not inside a list's item, and closes the brackets open there. */
function closeEarly(text: string): string {
  let closers = ""; // innermost first
  let closed = { length: 0, closers };
  scanJson(text, (mark, at) => {
    if (mark === "{") closers = `}${closers}`;
    else if (mark === "[") closers = `]${closers}`;
    else if (mark !== ",") closers = closers.slice(1);
    else if (!closers.includes("]", 1)) closed = { length: at, closers };
  });
  return text.slice(0, closed.length) + closed.closers;
}

function tryParse(text: string): unknown {
  try {
    return withoutPrototypes(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** JSON.parse makes "__proto__" an ordinary key, which a later merge could turn into a prototype. */
function withoutPrototypes(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  Reflect.deleteProperty(value, "__proto__");
  Object.values(value).forEach(withoutPrototypes);
  return value;
}
