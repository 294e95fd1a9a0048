import { FileUp, Gem, PenLine, Signature } from "lucide-preact";
import type { ComponentChild } from "preact";
import { useCallback } from "preact/hooks";
import { catalogue, type Experiment, type Source } from "../../engine/types.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { drawThumbnail } from "../../plots/output/scatter.ts";
import { datasetOf, settingOf } from "../../state/editing/changes.ts";
import { usePlayground, usePreview } from "../context.ts";
import { useGate } from "../controls/gate.ts";

type Entry = { source: Source; label: string; summary: string; variant?: Partial<Experiment["data"]> };

export function entryFor(source: Source): Entry {
  const { label, summary } = datasetOf(source);
  return { source, label, summary };
}

const inGroups = (...groups: string[]) =>
  catalogue.datasets.filter(({ group }) => groups.includes(group)).map(({ id }) => entryFor(id));

const SHELVES: { title: string; entries: Entry[] }[] = [
  { title: "Tell classes apart", entries: inGroups("classes") },
  { title: "Predict a value", entries: inGroups("regression", "curve") },
  {
    title: "Your own",
    entries: [
      {
        source: "drawn",
        label: "Draw points",
        summary: "A blank plane to paint classes on.",
        variant: { dimensions: 2 },
      },
      {
        source: "drawn",
        label: "Draw a curve",
        summary: "A blank graph to draw a function on.",
        variant: { dimensions: 1, task: "regression" },
      },
      entryFor("table"),
    ],
  },
  { title: "More inputs and outputs", entries: inGroups("generated") },
  { title: "Real data", entries: inGroups("real") },
];

/** A table's picture is of its first two inputs, unless others show its classes better. */
const TELLING_INPUTS: Partial<Record<Source, string[]>> = {
  penguins: ["culmen_length_mm", "flipper_length_mm"],
  iris: ["sepal width (cm)", "petal length (cm)"],
  cars: ["power (hp)", "weight (lb)"],
};

/** These have no thumbnail, or are too large to fetch for one. */
export const EMBLEMS: Partial<Record<Source, ComponentChild>> = {
  table: <FileUp />,
  diamonds: <Gem />,
  mnist: (
    <svg class="digits" viewBox="0 0 48 48" aria-hidden="true">
      <path d="M10 9c6-4 11 1 3 5 9 0 5 9-4 6M28 9c4 0 7 0 10-1-3 4-5 8-6 13M14 27l-5 8c4 1 7 0 10-1M17 29l-1 12M29 30c4-6 12-1 2 9-4 3-3-4 1-2 3 2 5 3 7 2" />
    </svg>
  ),
};

function Thumbnail({ source }: { source: Source }) {
  const preview = usePreview({ version: 1, data: { source, inputs: TELLING_INPUTS[source] } });
  const draw = useCallback((surface: Surface) => preview && drawThumbnail(surface, preview), [preview]);
  return <Canvas draw={draw} />;
}

export function DatasetButton({ source, label, summary, variant = {} }: Entry) {
  const playground = usePlayground();
  const { experiment } = playground;
  const chosen =
    experiment.data.source === source &&
    Object.entries(variant).every(([key, value]) => settingOf(experiment, "data", key) === value);
  const Blank = variant.dimensions === 1 ? Signature : PenLine;
  const pick = () => {
    if (source === "table")
      void import("../../state/files/importing.ts").then(({ chooseFile }) => chooseFile(playground));
    else if (!chosen) void playground.pickDataset(source, variant);
    if (source === "drawn") playground.view.popover.value = undefined;
  };
  return (
    <button
      type="button"
      class="tile-button"
      title={summary}
      aria-pressed={chosen}
      {...useGate("dataset")}
      onClick={pick}
    >
      <span class="picture">{source === "drawn" ? <Blank /> : (EMBLEMS[source] ?? <Thumbnail source={source} />)}</span>
      {label}
    </button>
  );
}

export function Gallery() {
  return (
    <div class="gallery" hidden={useGate("dataset").hidden}>
      {SHELVES.map(({ title, entries }) => (
        <section key={title} aria-label={title} style={{ "--count": entries.length }}>
          <h3>{title}</h3>
          <div class="shelf">
            {entries.map((entry) => (
              <DatasetButton key={entry.label} {...entry} />
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}
