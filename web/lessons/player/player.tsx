// A lesson in the page. It runs on a playground of its own, so the user's experiment, with its undo, waits untouched.

import { effect } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { PanelId } from "../../formats/embed/presentation.ts";
import { describeProblem } from "../../formats/error.ts";
import { PlaygroundContext, usePlayground } from "../../panels/context.ts";
import { IconButton } from "../../panels/controls/icon-button.tsx";
import { LoadingNotice } from "../../panels/data/loading.tsx";
import { handleShortcut } from "../../panels/shell/shortcuts.tsx";
import { withSetting } from "../../state/editing/changes.ts";
import { Playground } from "../../state/playground.ts";
import { Caption } from "./caption.tsx";
import { Header, Onward, type Sitting } from "./navigation.tsx";
import "../panels/panels.css";
import { type Found, findLesson, type Place, readPlace } from "../format/place.ts";
import "./player.css";
import { markDone } from "../tutor/progress.ts";
import { Tutor } from "../tutor/tutor.ts";

const PAUSE_MS = 900;

/** The chosen panels of the stage, for the playground in context. */
export type Stage = ComponentType<{ panels: PanelId[] }>;

/** A step's words describe one run at one rate, so a new rate starts the run again, as any other setting does. */
class LessonPlayground extends Playground {
  override setRate(learningRate: number): void {
    void this.change((experiment) => withSetting(experiment, "training", "learningRate", learningRate));
  }
}

const tutors = new WeakMap<Playground, Tutor>();

function useTutor(home: Playground): Tutor {
  const tutor = tutors.get(home) ?? new Tutor(new LessonPlayground(home.session.host), PAUSE_MS);
  tutors.set(home, tutor);
  useLayoutEffect(() => {
    const { view, session } = tutor.playground;
    if (home.session.playing.peek()) home.session.pause();
    // The header's menus are the user's own playground's.
    const onKey = (event: KeyboardEvent) =>
      handleShortcut(event.key === "Escape" && home.view.popover.peek() ? home : tutor.playground, event);
    addEventListener("keydown", onKey);
    const stops = [
      tutor.watch(),
      // A lesson that is dropped here opens in this one's place.
      effect(() => {
        if (view.lesson.value !== undefined) home.view.lesson.value = view.lesson.value;
        view.lesson.value = undefined;
      }),
      effect(() => {
        view.outOfSight.value = home.view.outOfSight.value;
        if (home.view.outOfSight.value && session.playing.peek()) session.pause();
      }),
    ];
    return () => {
      removeEventListener("keydown", onKey);
      for (const stop of stops) stop();
      tutor.close();
    };
  }, [home, tutor]);
  return tutor;
}

function OwnPanel({ tutor }: { tutor: Tutor }) {
  const panel = tutor.panel.value;
  const measured = tutor.measured.value ?? panel?.unmeasured;
  if (!panel) return null;
  return (
    <section class="lesson-panel" aria-label={panel.label}>
      {measured && (
        <panel.View
          state={tutor.panelState.value}
          measured={measured}
          set={(change) => tutor.setPanel(change)}
          redraw={() => tutor.redraw()}
        />
      )}
    </section>
  );
}

/** What went wrong with a link or a file, for a playground whose own notices are not on show. */
function Refusal({ playground: { view } }: { playground: Playground }) {
  const { tone, text, details = [] } = view.notice.value ?? {};
  if (tone !== "problem") return null;
  return (
    <div class="notice problem" role="alert">
      <p>
        <strong>{text}</strong> {details.join(" ")}
      </p>
      <IconButton icon={X} label="Dismiss" onClick={() => (view.notice.value = undefined)} />
    </div>
  );
}

function Playing({ Stage, ...props }: Sitting & { Stage: Stage }) {
  const { tutor, place, found, lesson, step } = props;
  const { loading, run } = tutor.playground.session;
  useLayoutEffect(() => void tutor.open(lesson, step, Math.floor(Math.random() * 1e6)), [tutor, lesson, step]);
  useEffect(
    () => effect(() => void (tutor.step.value === step && tutor.passed.value && markDone(found.key, step.id))),
    [tutor, found, step],
  );
  const ready = tutor.step.value === step && run.value && tutor.problems.value.length === 0;
  // The stage is the page's main part wherever there is one.
  const Scene = step.panels.length > 0 ? "div" : "main";
  return (
    <div class={place.alone && parent !== window ? "classroom one-step" : "classroom"}>
      <Header {...props} />
      <Refusal playground={props.home} />
      {step.panels.length === 0 && <Refusal playground={tutor.playground} />}
      <Caption key={`${found.key} ${step.id}`} tutor={tutor} step={step}>
        <Onward {...props} />
      </Caption>
      <Scene key={step.id} class={step.panels.length > 0 ? "scene" : "scene alone"} aria-busy={!ready}>
        {ready && <OwnPanel tutor={tutor} />}
        {ready && step.panels.length > 0 && <Stage panels={step.panels} />}
        {!ready && loading.value && <LoadingNotice {...loading.value} />}
      </Scene>
    </div>
  );
}

export function Player({ Stage }: { Stage: Stage }) {
  const home = usePlayground();
  const tutor = useTutor(home);
  const place = readPlace(home.view.lesson.value);
  const { id, document } = place;
  const [loaded, setLoaded] = useState<Found & Place>();
  useEffect(() => {
    let wanted = true;
    void findLesson({ id, document }).then((it) => wanted && setLoaded({ ...it, id, document }));
    return () => {
      wanted = false;
    };
  }, [id, document]);

  const found = loaded?.id === id && loaded?.document === document ? loaded : undefined;
  if (!found) return null;
  const { lesson, problems } = found;
  const step = lesson?.steps.find((it) => it.id === place.step) ?? lesson?.steps[0];
  if (!lesson || !step) {
    return (
      <div class="unopened" role="alert">
        <h1>This lesson could not be opened.</h1>
        {problems
          .slice(0, 8)
          .map(describeProblem)
          .map((text) => (
            <p key={text}>{text}</p>
          ))}
        <button type="button" class="button solid" onClick={() => (home.view.lesson.value = undefined)}>
          Back to the playground
        </button>
      </div>
    );
  }
  return (
    <PlaygroundContext.Provider value={tutor.playground}>
      <Playing {...{ home, tutor, place, found, lesson, step, Stage }} />
    </PlaygroundContext.Provider>
  );
}
