// The architecture as text, such as 2→8→8→1.
import { catalogue, type Description, type Experiment } from "../../engine/types.ts";
import type { Playground } from "../playground.ts";
import { datasetOf, withDataset, withSetting, withWidths } from "./changes.ts";

export type Architecture = { inputs: number; hidden: number[]; outputs: number };

export function architectureOf({ network }: Experiment, { stages }: Description): Architecture {
  return {
    inputs: stages[0]?.width ?? 0,
    hidden: network.hidden.map(({ width }) => width),
    outputs: stages.at(-1)?.width ?? 0,
  };
}

export function formatArchitecture({ inputs, hidden, outputs }: Architecture): string {
  return [inputs, ...hidden, outputs].join("→");
}

/** Few keyboards have an arrow, so `->`, `>`, `-`, `x`, commas and spaces separate widths too. */
export function parseArchitecture(text: string): Architecture | undefined {
  const parts = text.split(/[\s→>,x×–-]+/).filter(Boolean);
  if (!parts.every((part) => /^0*[1-9]\d*$/.test(part))) return undefined;
  const [inputs, ...hidden] = parts.map(Number);
  const outputs = hidden.pop();
  return inputs && outputs ? { inputs, hidden, outputs } : undefined;
}

/** Asks the data for these ends, as far as its generator has options for them. The engine has the last word. */
function withEnds(experiment: Experiment, { inputs, outputs }: Architecture): Experiment {
  const { data } = experiment;
  let next = experiment;
  if ("dimensions" in data && datasetOf(data.source).group === "generated") {
    next = withSetting(next, "data", "dimensions", inputs);
  }
  if ("outputs" in data) next = withSetting(next, "data", "outputs", outputs);
  if ("classes" in data) {
    next = withSetting(next, "data", "classes", Math.max(2, outputs));
    // Two classes take one logit unless the loss asks for one each.
    next = withSetting(next, "training", "loss", outputs === 2 ? "cross-entropy" : "auto");
  }
  return next;
}

/**
 * Makes the network as typed. Its ends belong to the data: where the data cannot give them, the network is counted
 * anyway, and the user chooses between other data and other ends.
 */
export async function reshape(playground: Playground, typed: Architecture): Promise<void> {
  const { experiment, session, view } = playground;
  const hasEnds = (description: Description | undefined) =>
    description?.stages[0]?.width === typed.inputs && description.stages.at(-1)?.width === typed.outputs;
  const describe = async (candidate: Experiment) => {
    const preview = await session.preview(candidate);
    return preview?.ok && hasEnds(preview.description) ? preview.description : undefined;
  };
  const keepingEnds = () => void playground.change((it) => withWidths(it, typed.hidden));
  const fitted = (it: Experiment) => withWidths(withEnds(it, typed), typed.hidden);

  const current = session.run.peek()?.description;
  if (!current || hasEnds(current)) return keepingEnds();
  if (await describe(withWidths(withEnds(experiment, typed), []))) return void playground.change(fitted);

  const source = typed.outputs <= (catalogue.options.data.classes?.max ?? 0) ? "blobs" : "linear";
  const elsewhere = (it: Experiment) => fitted(withDataset(it, source));
  const counted = await describe(elsewhere(experiment));
  const kept = { ...architectureOf(experiment, current), hidden: typed.hidden };
  const count = counted ? `has ${counted.parameters.toLocaleString("en-US")} parameters, but ` : "";
  view.notice.value = {
    tone: "prompt",
    text: `${formatArchitecture(typed)} ${count}does not fit this data, which needs ${kept.inputs} in and ${kept.outputs} out.`,
    actions: [
      { label: `Switch to ${datasetOf(source).label}`, run: () => playground.change(elsewhere) },
      { label: `Use ${formatArchitecture(kept)}`, run: keepingEnds },
    ],
  };
}
