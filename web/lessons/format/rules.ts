// Small rules for checking JSON, each of which names the place that is wrong.

import type { Problem } from "../../engine/types.ts";
import { isRecord } from "../../formats/json.ts";

export type Rule = (value: unknown, path: string) => Problem[];

export const rule =
  (test: (value: unknown) => boolean, wanted: string): Rule =>
  (value, path) =>
    test(value) ? [] : [{ path, message: `must be ${wanted}` }];

export const flag = rule((it) => typeof it === "boolean", "true or false");
export const record = rule(isRecord, "an object");
export const number = (least = -1e9, most = 1e9) =>
  rule((it) => typeof it === "number" && it >= least && it <= most, `a number from ${least} to ${most}`);
export const whole = (least = 0, most = 1e9) =>
  rule(
    (it) => Number.isInteger(it) && Number(it) >= least && Number(it) <= most,
    `a whole number from ${least} to ${most}`,
  );
export const text = (longest = 600) =>
  rule((it) => typeof it === "string" && it.length <= longest, `text of at most ${longest} characters`);
export const oneOf = (allowed: readonly unknown[]) =>
  rule((it) => allowed.includes(it), `one of ${allowed.join(", ")}`);

export const either =
  (...rules: Rule[]): Rule =>
  (value, path) => {
    const failures = rules.map((it) => it(value, path));
    return failures.some((it) => it.length === 0) ? [] : (failures.at(-1) ?? []);
  };

/** A later rule is tried only once the earlier ones pass. */
export const all =
  (...rules: Rule[]): Rule =>
  (value, path) =>
    rules.reduce<Problem[]>((found, next) => (found.length > 0 ? found : next(value, path)), []);

export const list = (item: Rule, least = 0, most = 100): Rule =>
  all(
    rule((it) => Array.isArray(it) && it.length >= least && it.length <= most, `a list of ${least} to ${most} items`),
    (value, path) => (value as unknown[]).flatMap((it, index) => item(it, `${path}[${index}]`)),
  );

const within = (path: string, key: string) => (path ? `${path}.${key.slice(0, 60)}` : key.slice(0, 60));

/** An object with keys of the author's choosing. */
export const keyed = (item: Rule): Rule =>
  all(record, (value, path) => Object.entries(value as object).flatMap(([key, it]) => item(it, within(path, key))));

export const fields = (required: Record<string, Rule>, optional: Record<string, Rule> = {}): Rule =>
  all(record, (value, path) => {
    const known = new Map(Object.entries({ ...required, ...optional }));
    const unknown: Rule = (_, at) => [{ path: at, message: `is not one of ${[...known.keys()].join(", ")}` }];
    const missing = Object.keys(required).filter((key) => !Object.hasOwn(value as object, key));
    return [
      ...missing.map((key) => ({ path: within(path, key), message: "is missing" })),
      ...Object.entries(value as object).flatMap(([key, it]) => (known.get(key) ?? unknown)(it, within(path, key))),
    ];
  });
