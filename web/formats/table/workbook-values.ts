// Spellings of a value that ECMA-376 or XML allows and the workbook library misreads, respelled as it expects them.

/** Of the 1900 date system as the library counts it. A time or a duration is a date just after it. */
export const DAY_ZERO = Date.UTC(1899, 11, 30);

const CDATA = /<!\[CDATA\[(.*?)(?:\]\]>|$)/gs;
const FORMULA = String.raw`<(?:\w+:)?f\b[^<>]*>(?:[^<]*</(?:\w+:)?f>)?\s*`;
/** A date or a truth value: all from the start of its cell, then the value. */
const TYPED_VALUE = new RegExp(
  String.raw`(<(?:\w+:)?c(?=[^<>]*\st=["'][bd]["'])[^<>]*>\s*(?:${FORMULA})?<(?:\w+:)?v>)([^<]+)`,
  "g",
);
const DURATION = /^P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;

/** The library drops these sections, and with them a cell's text. */
export function withoutCdata(xml: string): string {
  return xml.replace(CDATA, (_, text: string) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`));
}

/** A Strict workbook has its dates in ISO 8601. The library would take them for the reader's local time. */
export function withPlainValues(sheet: string): string {
  if (!/t=["'][bd]["']/.test(sheet)) return sheet;
  return sheet.replace(TYPED_VALUE, (_, start: string, value: string) => start + respelled(value.trim()));
}

function respelled(value: string): string {
  if (value === "true" || value === "false") return value === "true" ? "1" : "0";
  const duration = DURATION.exec(value)?.map((part) => Number(part ?? 0));
  if (duration) {
    const [, days = 0, hours = 0, minutes = 0, seconds = 0] = duration;
    return new Date(DAY_ZERO + 1000 * (seconds + 60 * (minutes + 60 * (hours + 24 * days)))).toISOString();
  }
  const dated = value.replace(/^T?(?=\d\d:)/, new Date(DAY_ZERO).toISOString().slice(0, 11));
  return /^[\d-]+T[\d:.]+$/.test(dated) ? `${dated}Z` : dated;
}
