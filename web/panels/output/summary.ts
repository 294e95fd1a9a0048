// What the output's picture shows now, in words.
import type { Frame, Pictures, Run } from "../../engine/trainer/protocol.ts";
import type { Description } from "../../engine/types.ts";
import { countOf, formatNumber } from "../../plots/format.ts";
import { pictureAt } from "../../plots/heatmap.ts";
import { classNames, exampleNoun, unitName } from "../names.ts";
import { describeScores } from "./scores.tsx";

const ROWS = ["top", "middle", "bottom"];

/** Reads pictures at five places along a curve, or three by three over the plane. */
function survey({ view }: Description, pictures: Pictures, say: (values: number[]) => string): string {
  const side = pictures.resolution;
  const along = (share: number) => Math.floor(share * side);
  const line = (shares: number[], first: number) =>
    shares
      .map((share) =>
        Array.from({ length: pictures.count }, (_, it) => pictureAt(pictures, it)[first + along(share)] ?? 0),
      )
      .map(say)
      .join(", ");
  if (view === "curve") return `From left to right: ${line([0.1, 0.3, 0.5, 0.7, 0.9], 0)}.`;
  const thirds = [1 / 6, 1 / 2, 5 / 6];
  return `From left to right, ${thirds.map((share, row) => `${ROWS[row]}: ${line(thirds, side * along(share))}`).join("; ")}.`;
}

const asNumber = ([value = 0]: number[]) => formatNumber(value, 2);

function asAnswer(description: Description, values: number[]): string {
  const names = classNames(description);
  if (description.task === "regression") return asNumber(values);
  if (description.task === "multilabel")
    return names.filter((_, it) => Number(values[it]) > 0.5).join(" and ") || "none";
  return names[values.length > 1 ? values.indexOf(Math.max(...values)) : Math.round(values[0] ?? 0)] ?? "";
}

export function summariseOutput({ description }: Run, frame: Frame | undefined): string {
  const { field, enlarged, scores } = frame ?? {};
  if (enlarged?.pictures)
    return `${unitName(description, enlarged)}. ${survey(description, enlarged.pictures, asNumber)}`;
  const placed = description.view !== "table";
  return [
    `${placed ? "The network’s answers among" : "Predicted against actual values for"} ${countOf(description.rows, exampleNoun(description))}.`,
    ...(placed && field ? [survey(description, field, (values) => asAnswer(description, values))] : []),
    ...(scores ? describeScores(description, scores).map(({ figure, meaning }) => `${figure} ${meaning}.`) : []),
  ].join(" ");
}
