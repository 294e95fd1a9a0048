import type { Problem } from "../engine/types.ts";

/** A file that cannot be used. The message is one sentence or two, fit to show to the user as it is. */
export class FormatError extends Error {
  override name = "FormatError";
}

/** As a sentence. A problem with a link as a whole says so itself. */
export function describeProblem({ path, message }: Problem): string {
  return `${path && path !== "link" ? `${path}: ` : ""}${message}${/[.?]$/.test(message) ? "" : "."}`;
}
