// Which columns cannot help a network, and why. Each rule errs towards keeping a column.
import { countKnown } from "./samples.ts";

/** `unnamed` is true where the file gives the column no name. */
export type Place = { name: string; unnamed: boolean; index: number; columns: number };

const IDENTIFIER = /(^|[ _.-])(id|uuid|key|index|idx|rowid|number|no\.?|nr\.?)$|^(id[ _.-].*|#|row|unnamed: 0)$/i;
const CAMEL_CASE_IDENTIFIER = /[a-z](Id|ID|Number)$/;
const NUMBERS_A_CASE =
  /^(sample|specimen|subject|participant|patient|student|customer|employee|record|case|serial|order|invoice|ticket)[ _.-]?(number|num|no\.?|nr\.?|#)$/i;
const MEASURED_IN_STEPS = /^(x\d*|t|n|time|step|second|minute|hour|day|week|month|year|age|epoch)s?\b/i;
const PROSE = /^(comments?|notes?|remarks?)$/i;
/** One-hot encoding gives each label an input of its own. */
const MOST_LABELS_UNASKED = 250;

export function whyNotNumbers(values: Float64Array, place: Place): string | undefined {
  const first = values.find((value) => !Number.isNaN(value));
  if (first === undefined) return "it is empty";
  if (values.every((value) => value === first || Number.isNaN(value))) return "it never changes";
  return isIdentifier(values, place) ? "it is an identifier" : undefined;
}

function isIdentifier(values: Float64Array, { name, unnamed, index, columns }: Place): boolean {
  if (columns < 3) return false;
  const namesRows = /id$/i.test(name) || NUMBERS_A_CASE.test(name);
  if (NUMBERS_A_CASE.test(name) || IDENTIFIER.test(name) || CAMEL_CASE_IDENTIFIER.test(name)) {
    if (!values.every(Number.isInteger)) return false;
    // "Store ID" with a few values is a code, and "Air quality index" is a measurement.
    const distinct = new Set(values).size;
    return namesRows ? distinct > Math.min(0.4 * values.length, 100) : distinct === values.length;
  }
  const start = values[0] ?? 0;
  const countsRows =
    index === 0 && Number.isInteger(start) && start <= 1 && values.every((value, row) => value === start + row);
  return countsRows && (unnamed ? values.length >= 10 : values.length >= 30 && !MEASURED_IN_STEPS.test(name));
}

export function whyNotLabels(values: Float64Array, labels: number, { name }: Place): string | undefined {
  const present = countKnown(values);
  if (present === 0) return "it is empty";
  if (labels === 1 && present === values.length) return "it never changes";
  if (labels === present && labels >= 6) return "it is an identifier";
  const rarelyRepeats = (labels > 10 && labels > 0.5 * present) || (labels > 50 && labels > 0.3 * present);
  if (rarelyRepeats || PROSE.test(name)) return "it is free text";
  return labels > MOST_LABELS_UNASKED ? `it has ${labels} different labels` : undefined;
}
