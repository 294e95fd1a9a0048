import { catalogue } from "../../engine/types.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { Heatmap, peakOf, pictureAt } from "../../plots/heatmap.ts";
import { FIRST_EXPERIMENT, withSetting } from "../../state/editing/changes.ts";
import { usePlayground, usePreview } from "../context.ts";
import { useGate } from "../controls/gate.ts";

const ALL = catalogue.features.map(({ id }) => id);
const WITH_ALL = withSetting(FIRST_EXPERIMENT, "data", "inputs", ALL);

/** Hand-made features of the plane, to switch on and off as inputs. */
export function Features() {
  const playground = usePlayground();
  const pictures = usePreview(WITH_ALL, 0)?.pictures;
  const chosen: readonly string[] = playground.experiment.data.inputs ?? [];
  const { disabled, ...gate } = useGate("inputs");

  function toggle(feature: string): void {
    const inputs = ALL.filter((id) => chosen.includes(id) !== (id === feature));
    void playground.change((experiment) => withSetting(experiment, "data", "inputs", inputs));
  }

  function drawFeature(surface: Surface, index: number): void {
    if (!pictures) return;
    const values = pictureAt(pictures, index);
    const heatmap = new Heatmap(pictures.resolution, pictures.resolution, surface.palette.surface);
    heatmap.tintSigned(0, values, peakOf(values), 0.9);
    heatmap.draw(surface, { x: 0, y: 0, width: surface.width, height: surface.height });
  }

  return (
    <>
      <p hidden={gate.hidden}>A well-chosen feature can do the work of a hidden layer.</p>
      <div class="shelf features" {...gate}>
        {catalogue.features.map(({ id, label }, index) => (
          <button
            key={id}
            type="button"
            class="tile-button"
            aria-pressed={chosen.includes(id)}
            disabled={disabled || (chosen.length === 1 && chosen.includes(id))}
            onClick={() => toggle(id)}
          >
            <span class="picture">
              <Canvas draw={(surface) => drawFeature(surface, index)} />
            </span>
            {label}
          </button>
        ))}
      </div>
    </>
  );
}
