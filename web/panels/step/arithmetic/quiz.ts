// Marks a typed answer.
import { parseNumber } from "../../../plots/format.ts";
import type { Expression, Line } from "./expression.ts";

export type Verdict = "right" | "close" | "sign" | "wrong" | "unreadable";

/** Every way to read a number or a fraction. "1,234" is a thousand to some, and a little over one to others. */
export function readingsOf(text: string): number[] {
  const [top = [], bottom = [1], ...more] = text
    .split(/[/÷]/)
    .map((part) => [part, part.replace(",", ".")].flatMap((it) => parseNumber(it.replace(/\s/g, "")) ?? []));
  const readings = top.flatMap((numerator) => bottom.map((denominator) => numerator / denominator));
  return more.length > 0 ? [] : [...new Set(readings.filter(Number.isFinite))];
}

/** How large an expression would be if nothing in it cancelled: what the rounding of its digits scales with. */
function reachOf(expression: Expression): number {
  if ("value" in expression) return Math.abs(expression.value);
  if ("call" in expression) return 0;
  const [first = 0, ...rest] = expression.parts.map(reachOf);
  const { operator, parts } = expression;
  if (operator === "^") return 0;
  if (operator === "÷") return parts.slice(1).every((it) => "value" in it) ? rest.reduce((a, b) => a / b, first) : 0;
  return rest.reduce((a, b) => (operator === "×" ? a * b : a + b), first);
}

/** The numbers shown have three digits, so a correct calculation from them can be off by about this share. */
const ROUNDING = 0.012;

export function mark(text: string, { value, expression, digits = 3 }: Line): Verdict {
  const readings = readingsOf(text);
  if (readings.length === 0) return "unreadable";
  // Where terms nearly cancel, the allowance stops short of accepting zero or the wrong sign.
  const cancelled = Math.min((ROUNDING / 2) * reachOf(expression), 0.9 * Math.abs(value));
  const allowed = Math.max(ROUNDING * Math.abs(value), cancelled) * 10 ** (3 - digits);
  const within = (reach: number, of: number) => readings.some((it) => Math.abs(it - of) <= reach);
  if (within(allowed, value)) return "right";
  if (within(allowed, -value)) return "sign";
  return within(0.15 * Math.abs(value), value) ? "close" : "wrong";
}
