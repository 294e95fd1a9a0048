// The phases of a step, and the buttons that move through them.
import { ChevronLeft, ChevronRight, Pause, Play, RotateCcw } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { phases } from "../../state/looking/walk.ts";
import { usePlayground } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";

const BEAT_MS = 2200;
/** More layers than this are counted, not dotted. */
const MOST_PIPS = 6;

function Phases() {
  const { walk } = usePlayground();
  const [beats, now] = [walk.beats.value, walk.beat.value];
  return (
    <ol class="phases">
      {phases.map((phase) => {
        const own = beats.filter((beat) => beat.phase === phase);
        const done = own.filter((beat) => beats.indexOf(beat) <= walk.position.value).length;
        const [first] = own;
        return (
          first && (
            <li key={phase} class={phase}>
              <button type="button" aria-current={now.phase === phase && "step"} onClick={() => walk.go(first)}>
                {phase.charAt(0).toUpperCase() + phase.slice(1)}
                <span
                  class="pips"
                  style={{ "--done": done / own.length, "--pips": own.length > MOST_PIPS ? 1 : own.length }}
                />
              </button>
            </li>
          )
        );
      })}
    </ol>
  );
}

export function StepBar() {
  const playground = usePlayground();
  const { walk, session } = playground;
  const [playing, position] = [walk.playing.value, walk.position.value];
  const away = playground.view.outOfSight.value;
  const atEnd = position === walk.beats.value.length - 1;

  // Each new position starts a new wait.
  useEffect(() => {
    const timer = playing && !away ? setTimeout(() => walk.move(1), BEAT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [walk, playing, away, position]);

  // On a phone the bar stays in sight while the calculation scrolls away, and a press would seem to do nothing.
  const bar = useRef<HTMLElement>(null);
  useEffect(() => {
    const stage = bar.current?.closest(".stage");
    const top = stage?.querySelector(".workings")?.getBoundingClientRect().top ?? 0;
    if (top < 0 && !walk.playing.peek()) stage?.scrollBy(0, top);
  }, [walk, position]);

  return (
    <section ref={bar} class="step-bar" aria-label="Steps">
      <Phases />
      <div class="moves">
        <IconButton
          icon={RotateCcw}
          control="restart"
          label="Back to the untrained network"
          disabled={session.step.value === 0}
          onClick={() => playground.restart()}
        />
        <IconButton
          icon={playing ? Pause : Play}
          control="play"
          label={playing ? "Pause" : "Play"}
          onClick={() => walk.togglePlaying()}
        />
        <IconButton icon={ChevronLeft} label="Back" disabled={position === 0} onClick={() => walk.move(-1)} />
        <button type="button" class="button solid next" disabled={atEnd && !walk.canTrain} onClick={() => walk.move(1)}>
          {walk.canTrain ? "Train a step" : "Next"} <ChevronRight />
        </button>
      </div>
    </section>
  );
}
