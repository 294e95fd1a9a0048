// Equations as data. They spell out how the engine got a number: every result in them is the engine's own.
import { digitsToTell, formatNumber } from "../../../plots/format.ts";
import type { Selection } from "../../../state/view.ts";

/** Such as z with index 2 in layer 1, or with `gradient` the loss's derivative by it. */
export type Name = { letter: string; index?: string; layer?: number; gradient?: boolean };

export type Quantity = {
  value: number;
  name?: Name;
  note?: string;
  /** A number that was chosen, not computed, has no trailing zeros. */
  exact?: boolean;
  digits?: number;
  /** For a gradient that has no name to say so. */
  gradient?: boolean;
};
export type Operator = "+" | "−" | "×" | "÷" | "^";
/** A combination with a `wire` lights that wire and its matrix cell. */
export type Combination = { operator: Operator; parts: Expression[]; wire?: Selection };
export type Expression = Quantity | Combination | { call: string; of: Expression };

export type Line = { title: string; name: Name; expression: Expression; value: number; digits?: number };

const combine =
  (operator: Operator) =>
  (...parts: Expression[]): Combination => ({ operator, parts });

export const plus = combine("+");
export const minus = combine("−");
export const times = combine("×");
export const over = combine("÷");
export const power = combine("^");
export const call = (name: string, of: Expression): Expression => ({ call: name, of });
export const constant = (value: number, note?: string): Quantity => ({ value, note, exact: true });

/** A subtraction with enough digits on show that near neighbours do not read as "1.00 − 1". */
export function difference(from: Quantity, taken: Quantity): Combination {
  const digits = digitsToTell(from.value, taken.value);
  return digits > 3 ? minus({ ...from, digits }, { ...taken, digits }) : minus(from, taken);
}

export function lineOf(
  title: string,
  { name = { letter: "" }, value, digits }: Quantity,
  expression: Expression,
): Line {
  return { title, name, value, digits, expression };
}

const TERMS_SHOWN = 5;

type Sum = {
  /** What each term adds. There may be `count` terms in all, of which only these are known. */
  sizes: number[];
  count?: number;
  total: number;
  /** Always shown. */
  chosen: number;
  term(index: number): Expression;
};

/** The terms of a sum, or the five that matter most and what the rest come to. */
export function termsOf({ sizes, count = sizes.length, total, chosen, term }: Sum): Expression[] {
  if (count === sizes.length && count <= TERMS_SHOWN + 1) return sizes.map((_, index) => term(index));
  const rank = (index: number) => (index === chosen ? Number.MAX_VALUE : Math.abs(sizes[index] ?? 0));
  const ranked = [...sizes.keys()].sort((a, b) => rank(b) - rank(a));
  const shown = ranked.slice(0, TERMS_SHOWN);
  const add = (indices: number[]) => indices.reduce((sum, index) => sum + (sizes[index] ?? 0), 0);
  const rest = count === sizes.length ? add(ranked.slice(TERMS_SHOWN)) : total - add(shown);
  return [...shown.sort((a, b) => a - b).map(term), { value: rest, note: `${count - shown.length} more` }];
}

const BINDING: Record<Operator, number> = { "+": 1, "−": 1, "×": 2, "÷": 2, "^": 3 };

/** Whether the part at `index` needs brackets. `follows` says that a sign stands just before the whole. */
export function bracketed({ operator, parts }: Combination, index: number, follows = false): boolean {
  const part = parts[index];
  if (!part) return false;
  if ("call" in part) return part.call.startsWith("−") && index > 0;
  if ("value" in part) return part.value < 0 && (index > 0 || follows || operator === "^");
  const slack = BINDING[part.operator] - BINDING[operator];
  return parts.length > 1 && part.parts.length > 1 && (slack < 0 || (slack === 0 && index > 0));
}

export function digitsOf({ value, exact, digits = exact ? 4 : 3 }: Quantity): string {
  const text = formatNumber(value, digits);
  return exact || Number.isInteger(value) ? text.replace(/(\.\d*?)0+(?=e|$)/, "$1").replace(/\.(?=e|$)/, "") : text;
}

export function nameText({ letter, index = "", gradient }: Name): string {
  return `${gradient ? "gradient of " : ""}${letter}${index}`;
}

export function textOf(expression: Expression, follows = false): string {
  if ("value" in expression) return digitsOf(expression);
  if ("call" in expression) return `${expression.call}(${textOf(expression.of)})`;
  return expression.parts
    .map((part, index) =>
      bracketed(expression, index, follows) ? `(${textOf(part)})` : textOf(part, follows || index > 0),
    )
    .join(` ${expression.operator} `);
}
