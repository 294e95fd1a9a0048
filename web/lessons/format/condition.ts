// A statement about a measured fact. Lessons check steps and state claims with these.

export type Scalar = number | string | boolean;

/** A number, or a multiple of another fact. */
export type Bound = number | { of: string; times?: number };

/** `of` is a path, such as "validation.metric". Every test that is given must hold. */
export type Condition = { of: string; is?: Scalar; isNot?: Scalar; atLeast?: Bound; atMost?: Bound };

/** By path. What could not be measured is undefined. */
export type Facts = Record<string, unknown>;

/** Follows a dotted path through own properties only. */
export function valueAt(root: unknown, path: string): unknown {
  return path.split(".").reduce((it, key) => {
    if (typeof it !== "object" || it === null) return undefined;
    const listed = Array.isArray(it) || ArrayBuffer.isView(it);
    return Object.hasOwn(it, key) || (listed && key === "length") ? Reflect.get(it, key) : undefined;
  }, root);
}

export function pathsIn(conditions: Condition[]): string[] {
  return conditions.flatMap((it) => [it, it.atLeast, it.atMost].flatMap((x) => (typeof x === "object" ? x.of : [])));
}

/** Nothing holds of a fact that is missing. */
export function holds({ of, is, isNot, atLeast, atMost }: Condition, facts: Facts): boolean {
  const value = facts[of];
  const numeric = (it: unknown) => (typeof it === "number" ? it : Number.NaN);
  const size = (bound: Bound) => (typeof bound === "number" ? bound : numeric(facts[bound.of]) * (bound.times ?? 1));
  return (
    value !== undefined &&
    (is === undefined || value === is) &&
    (isNot === undefined || value !== isNot) &&
    (atLeast === undefined || numeric(value) >= size(atLeast)) &&
    (atMost === undefined || numeric(value) <= size(atMost))
  );
}
