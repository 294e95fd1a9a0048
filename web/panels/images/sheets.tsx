// Sheets of small pictures: the worst mistakes, the first layer's weights, and what one unit responds to.
import type { DataCommands, Sighting } from "../../engine/trainer/data-commands.ts";
import type { Run, Unit } from "../../engine/trainer/protocol.ts";
import { Canvas } from "../../plots/canvas.tsx";
import { formatPercent } from "../../plots/format.ts";
import { drawPixels, drawWeights } from "../../plots/output/images.ts";
import { usePlayground } from "../context.ts";
import { usePages } from "../controls/pager.tsx";
import { READING_MS, useLive } from "../live.ts";
import { unitName } from "../names.ts";

const SIGHTINGS_SHOWN = 24;
const WEIGHTS_SHOWN = 35;

function usePictures<Name extends keyof DataCommands>(name: Name, ...parameters: Parameters<DataCommands[Name]>) {
  const { session } = usePlayground();
  const wanted = JSON.stringify(parameters);
  const ask = () => session.call(name, ...JSON.parse(wanted)) as Promise<ReturnType<DataCommands[Name]> | undefined>;
  return useLive(ask, [name, wanted], READING_MS);
}

/** Picking one passes it through the network. */
function Sightings({ run, sightings }: { run: Run; sightings: Sighting[] }) {
  const { view } = usePlayground();
  const onPick = ({ row, actual }: Sighting) => {
    view.image.value = { row, actual };
    view.imageTab.value = "draw";
    view.select(undefined);
  };
  const { classes } = run.description;
  return (
    <div class="sheet sightings">
      {sightings.map((sighting) => {
        const [actual, predicted] = [classes[sighting.actual], classes[sighting.predicted]];
        const reading = `read as ${predicted} with ${formatPercent(sighting.probability)}`;
        const shown = actual === predicted ? actual : `${actual} → ${predicted}`;
        return (
          <button
            key={sighting.row}
            type="button"
            class="tile-button"
            aria-label={`${shown}: ${reading}`}
            title={`${actual}, ${reading}`}
            onClick={() => onPick(sighting)}
          >
            <span class="picture">
              <Canvas draw={(surface) => drawPixels(surface, sighting.pixels)} />
            </span>
            <span>
              {actual}{" "}
              {actual !== predicted && (
                <>
                  → <b>{predicted}</b>
                </>
              )}
            </span>
          </button>
        );
      })}
    </div>
  );
}

export function Mistakes({ run }: { run: Run }) {
  const mistakes = usePictures("mistakenImages", SIGHTINGS_SHOWN);
  return (
    <>
      <Sightings run={run} sightings={mistakes ?? []} />
      <p>The unseen digits it gets most wrong: what each is → what it was read as.</p>
    </>
  );
}

export function Weights({ run: { description } }: { run: Run }) {
  const { view } = usePlayground();
  const { first, pager } = usePages(description.stages[1]?.width ?? 0, WEIGHTS_SHOWN, "neurons");
  const pictures = usePictures("weightPictures", first, WEIGHTS_SHOWN) ?? [];
  return (
    <>
      <div class="sheet weights">
        {pictures.map((weights, index) => {
          const unit = { stage: 1, unit: first + index };
          const name = unitName(description, unit);
          return (
            <button
              key={name}
              type="button"
              class="tile-button"
              aria-label={name}
              title={name}
              onClick={() => view.select(unit)}
            >
              <span class="picture">
                <Canvas draw={(surface) => drawWeights(surface, weights)} />
              </span>
            </button>
          );
        })}
      </div>
      <p>Each neuron’s weights. Ink on blue raises it, and on orange lowers it.</p>
      {pager}
    </>
  );
}

export function UnitWeights({ unit }: Unit) {
  const [weights] = usePictures("weightPictures", unit, 1) ?? [];
  return (
    <>
      <div class="sheet single">
        <span class="picture">
          <Canvas
            draw={(surface) => weights && drawWeights(surface, weights)}
            summary="This neuron’s weights, laid out as the pixels are."
          />
        </span>
      </div>
      <p>Its weights. Ink on blue raises this neuron, and on orange lowers it.</p>
    </>
  );
}

export function StrongestImages({ run, stage, unit }: Unit & { run: Run }) {
  const strongest = usePictures("strongestImages", { stage, unit }, SIGHTINGS_SHOWN);
  return (
    <>
      <Sightings run={run} sightings={strongest ?? []} />
      <p>The digits that raise this neuron most, among 2,000 of the training digits.</p>
    </>
  );
}
