import type { ParameterStory } from "../../../engine/inside.ts";
import type { Beat } from "../../../state/looking/walk.ts";
import { backwardLines } from "./backward-lines.ts";
import type { Line } from "./expression.ts";
import { forwardLines, lossLines } from "./forward-lines.ts";
import type { Term, Traced } from "./traced.ts";
import { updateLines } from "./update-lines.ts";

/** The equations of a beat. Those of the update need the focused term's `story`. */
export function linesOf(traced: Traced, { phase }: Beat, focus: Term, story?: ParameterStory): Line[] | undefined {
  switch (phase) {
    case "input":
      return [];
    case "forward":
      return forwardLines(traced, focus);
    case "loss":
      return lossLines(traced);
    case "backward":
      return backwardLines(traced, focus);
    case "update": {
      const { name = { letter: "w" } } = traced.parameter(focus);
      return story && updateLines(story, traced.run.experiment.training, name, focus.term !== "bias" && !focus.norm);
    }
  }
}
