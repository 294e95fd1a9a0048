import { useComputed } from "@preact/signals";
import { Dices, FastForward, Pause, Play, RotateCcw, StepForward } from "lucide-preact";
import { type Speed, speeds } from "../../engine/trainer/pacing.ts";
import { usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { Segmented } from "../controls/segmented.tsx";

const SPEEDS: Record<Speed, { label: string; title: string }> = {
  slow: { label: "Slow", title: "Two updates a second" },
  watch: { label: "Watch", title: "Ten updates a second, doubling every two seconds" },
  fast: { label: "Fast", title: "200 updates a second, doubling every second" },
  instant: { label: "Instant", title: "As fast as this computer can" },
};

function PlayButton() {
  const playground = usePlayground();
  const { session } = playground;
  const moving = useComputed(() => session.playing.value || session.frame.value?.seeking !== undefined).value;
  const empty = session.run.value?.description.trainRows === 0;
  const spent = session.status.value === "finished" && !empty;
  const [Icon, label] = moving
    ? [Pause, "Pause"]
    : !spent
      ? [Play, "Play"]
      : playground.canKeepGoing
        ? [FastForward, "Keep going"]
        : [RotateCcw, "Replay"];
  return (
    <button type="button" class="button play" {...useGate("play", empty)} onClick={() => playground.toggle()}>
      <Icon /> <span>{label}</span>
    </button>
  );
}

function SpeedChoice() {
  const { session } = usePlayground();
  const choose = (speed: Speed) => session.setSpeed(speed);
  const { disabled, ...gate } = useGate("speed");
  return (
    <div class="speed" {...gate}>
      <Segmented
        label="Speed"
        control="speed"
        value={session.speed.value}
        choices={speeds.map((value) => ({ value, ...SPEEDS[value] }))}
        onChange={choose}
      />
      <select
        aria-label="Speed"
        disabled={disabled}
        value={session.speed.value}
        onChange={({ currentTarget }) => choose(currentTarget.value as Speed)}
      >
        {speeds.map((value) => (
          <option key={value} value={value}>
            {SPEEDS[value].label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Transport() {
  const playground = usePlayground();
  const { session } = playground;
  return (
    <section class="transport" aria-label="Playback">
      <PlayButton />
      <IconButton
        icon={StepForward}
        label="One step"
        control="step"
        disabled={session.status.value !== "training"}
        onClick={() => playground.stepBy(1)}
      />
      <IconButton icon={RotateCcw} label="Restart" control="restart" onClick={() => playground.restart()} />
      <IconButton
        icon={Dices}
        label="New random start"
        control="newStart"
        onClick={() => playground.newRandomStart()}
      />
      <SpeedChoice />
    </section>
  );
}
