import { spansOf } from "../../web/lessons/format/text.ts";

/** A formula counts as one word. */
export function countWords(source: string): number {
  const read = spansOf(source).map(({ kind, text }) => (kind === "plain" || kind === "term" ? text : "x"));
  return read.join("").match(/\S*[\p{L}\p{N}]\S*/gu)?.length ?? 0;
}
