import { LockOpen, Redo2, Undo2 } from "lucide-preact";
import { LessonsButton } from "../lessons/player/button.tsx";
import { Challenge } from "../panels/challenge/challenge.tsx";
import { usePlayground } from "../panels/context.ts";
import { IconButton } from "../panels/controls/icon-button.tsx";
import { lazy } from "../panels/controls/lazy.tsx";
import { Intake } from "../panels/data/intake.tsx";
import { GalleryButton } from "../panels/gallery/button.tsx";
import { Share } from "../panels/share/share.tsx";
import { Announcer } from "../panels/shell/notices.tsx";
import { Shortcuts } from "../panels/shell/shortcuts.tsx";
import logo from "./logo.svg";
import { MODES, ModeSwitch } from "./modes.tsx";

const Exhibit = lazy(async () => (await import("./exhibit/exhibit.tsx")).Exhibit);
const Classroom = lazy(async () => (await import("./exhibit/classroom.tsx")).Classroom);
const Builder = lazy(async () => (await import("../panels/embed/builder.tsx")).Builder);
const MarkingDialog = lazy(async () => (await import("../panels/challenge/marking.tsx")).MarkingDialog);

function Tools() {
  const { editor, view } = usePlayground();
  const { controls, ...unlocked } = view.presentation.value;
  return (
    <div class="tools">
      {controls && !unlocked.goal && (
        <IconButton icon={LockOpen} label="Unlock every control" onClick={() => (view.presentation.value = unlocked)} />
      )}
      <IconButton icon={Undo2} label="Undo" disabled={!editor.canUndo.value} onClick={() => editor.undo()} />
      <IconButton icon={Redo2} label="Redo" disabled={!editor.canRedo.value} onClick={() => editor.redo()} />
      <Shortcuts />
      <GalleryButton />
      <LessonsButton />
      <Share />
    </div>
  );
}

/** The panels, in reading order. layout.css places them for each size. */
export function App() {
  const { session, view } = usePlayground();
  const run = session.run.value;
  if (!run) return null;
  if (view.lesson.value !== undefined) return <Classroom />;
  const { panels, prompt } = view.presentation.value;
  if (panels || parent !== window) return <Exhibit run={run} />;
  const { Panels } = MODES[view.mode.value];
  const building = view.building.value;
  return (
    <>
      {prompt && (
        <aside class="prompt-strip" aria-label="Prompt">
          {prompt}
        </aside>
      )}
      <Challenge run={run} />
      <main class={`stage ${view.mode.value}-mode`}>
        <div class="masthead">
          <h1 class="brand">
            <img src={logo} alt="" /> <span>MLP Playground</span>
          </h1>
          <ModeSwitch />
        </div>
        <Tools />
        <Panels run={run} />
        <Announcer />
        <Intake />
      </main>
      {building && <Builder {...building} onClose={() => (view.building.value = undefined)} />}
      {view.marking.value && <MarkingDialog />}
    </>
  );
}
