// Text cells as categories. Spellings that differ only as typing makes them differ are one label.
import type { ColumnText } from "./column-text.ts";
import { limits } from "./limits.ts";
import { isMissingLabel } from "./missing.ts";

/** `merged` has an example of two spellings that were read as one label. */
export type Labels = { values: Float64Array; labels: string[]; merged?: [string, string] };
type Spelling = { text: string; index: number; uses: number; label: number };

/** One space between words, no control characters, and accents composed. */
export function tidy(text: string): string {
  const spaced = text.replace(/[\s\p{Cc}]+/gu, " ");
  return spaced.trim().normalize("NFC");
}

/** Ignores letter case, character width and a closing full stop. */
export function fold(text: string): string {
  const lower = tidy(text).normalize("NFKC").toLowerCase();
  return lower.replace(/(?<=[^.])\.$/, "");
}

/** Labels are sorted, and each keeps its commonest spelling. Undefined past the limit on categories. */
export function readLabels(cells: ColumnText, keyOf: (cell: string) => string): Labels | undefined {
  const spellings = new Map<string, Spelling>();
  const groups = new Map<string, Spelling[]>();
  const values = cells.toValues((cell) => {
    if (groups.size > limits.categories) return Number.NaN;
    let spelling = spellings.get(cell);
    if (!spelling) {
      spelling = { text: tidy(cell), index: spellings.size, uses: 0, label: Number.NaN };
      spellings.set(cell, spelling);
      if (!isMissingLabel(spelling.text)) {
        const key = keyOf(cell);
        const group = groups.get(key) ?? [];
        group.push(spelling);
        groups.set(key, group);
      }
    }
    return spelling.index;
  });
  if (groups.size > limits.categories) return undefined;
  const uses = new Uint32Array(spellings.size);
  for (let row = 0; row < values.length; row++) uses[values[row] ?? 0] = (uses[values[row] ?? 0] ?? 0) + 1;
  for (const spelling of spellings.values()) spelling.uses = uses[spelling.index] ?? 0;

  let merged: Labels["merged"];
  const labels = [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, group], label) => {
      const { text } = group.reduce((best, spelling) => (spelling.uses > best.uses ? spelling : best));
      for (const spelling of group) {
        spelling.label = label;
        if (spelling.text !== text) merged ??= [spelling.text, text];
      }
      return text;
    });
  const labelOf = [...spellings.values()].map(({ label }) => label);
  for (let row = 0; row < values.length; row++) values[row] = labelOf[values[row] ?? 0] ?? Number.NaN;
  return { values, labels, merged };
}
