// What the command says to people. Standard output carries the result alone; the rest goes to standard error.

import type { Result, SplitResult } from "../engine/result.ts";
import type { Description, Problem } from "../engine/types.ts";
import { describeProblem } from "../formats/error.ts";

export function say(text: string): void {
  console.error(plainLine(text));
}

/** Names come from users' files, so line breaks and terminal escapes are taken out, and the length is bounded. */
function plainLine(text: string): string {
  const longest = 1000;
  return (text.length > longest ? `${text.slice(0, longest)}…` : text).replace(/\p{Cc}+/gu, " ");
}

export function describeProblems(problems: Problem[]): string {
  const shown = 3;
  const sentences = problems.slice(0, shown).map(describeProblem);
  if (problems.length > shown) sentences.push(`And ${problems.length - shown} more.`);
  return sentences.join(" ");
}

export function describeRun({ task, targets, stages, parameters, trainRows, validationRows }: Description): string {
  const goal = targets.length > 0 ? ` of ${targets.slice(0, 5).join(", ")}${targets.length > 5 ? "…" : ""}` : "";
  const widths = stages.map(({ width }) => width).join("→");
  const rows = `${trainRows} training and ${validationRows} validation rows`;
  return `Training ${widths} (${parameters} parameters) for ${task}${goal}, on ${rows}.`;
}

export function summarise({ status, steps, train, validation, checksum, link }: Result): string {
  const scores = (split: SplitResult) => {
    const metric = "r2" in split ? `R² ${split.r2.toFixed(4)}` : `accuracy ${(100 * split.accuracy).toFixed(2)}%`;
    return `loss ${split.loss.toPrecision(4)}, ${metric}`;
  };
  return [
    `Status      ${status} after ${steps} ${steps === 1 ? "step" : "steps"}`,
    `Training    ${scores(train)}`,
    `Validation  ${validation ? scores(validation) : "no rows held out"}`,
    `Checksum    ${checksum}`,
    `Link        ${link}`,
  ].join("\n");
}
