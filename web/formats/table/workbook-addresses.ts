// checkExtent() believes the addresses that it finds, and the library lays out cells by those that it finds. Only if
// each tag is well formed are they sure to be the same.

const ATTRIBUTES = String.raw`(?:\s+(?!(?:[\w.-]+:)?r\s*=)[\w:.-]+\s*=\s*(?:"[^<>"]*"|'[^<>']*'))*`;
/** A sheet ends at XFD1048576. */
const ADDRESS = String.raw`\s+r\s*=\s*(["'])[A-Z]{0,3}(1?\d{1,6})\2`;
/** It matches any row or cell, and takes in the closing bracket only if all before that is in order. */
const TAG = new RegExp(
  String.raw`<(?:[^\s<>:/]*:)?(row|c)(?=[\s/>])(?:${ATTRIBUTES}(?:${ADDRESS}${ATTRIBUTES})?\s*/?(>))?`,
  "g",
);

/** Throws with no message fit for a user. */
export function checkAddresses(sheet: string): void {
  let row = 0;
  for (const [, name, , number = 0, closed] of sheet.matchAll(TAG)) {
    if (name === "row") row = Number(number);
    if (!closed || Number(number) < row) throw new Error("A broken address.");
  }
}
