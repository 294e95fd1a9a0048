// The embed builder: the experiment in a frame, as students will see it, beside what the teacher may choose.
import { useState } from "preact/hooks";
import { accessOf, type ControlId, FEW_CONTROLS } from "../../formats/embed/controls.ts";
import { type Presentation, withGoalLocks } from "../../formats/embed/presentation.ts";
import { decodeLink, encodeLink } from "../../formats/link/link.ts";
import { datasetOf, same } from "../../state/editing/changes.ts";
import { asChallenge } from "../challenge/goal-choices.tsx";
import { usePlayground } from "../context.ts";
import "./builder.css";
import { Choices, type Draft, withAccess } from "./choices.tsx";
import { Desk } from "./desk.tsx";
import { Preview, USUAL_SIZE } from "./preview.tsx";
import { Snippets } from "./snippets.tsx";

const ONLY_PLAY: Presentation = { controls: { ...FEW_CONTROLS, play: "editable" } };
const NEXT = { editable: "locked", locked: "hidden", hidden: "editable" } as const;

/** Closing the builder to change the experiment loses none of the choices. */
let kept: { own: Presentation; chosen: Presentation } | undefined;

export function Builder({ link, challenge, onClose }: { link: string; challenge: boolean; onClose(): void }) {
  const { view, experiment, session } = usePlayground();
  const [{ document, step, view: linked, ...rest }] = useState(() => decodeLink(link));
  const own = view.presentation.peek();
  const first = kept && same(kept.own, own) ? kept.chosen : same(own, {}) ? ONLY_PLAY : own;
  const run = session.run.peek();
  const [chosen, setDraft] = useState<Draft>({
    presentation: run && (challenge || first.goal) ? asChallenge(first, run) : first,
    step: !challenge && !first.goal && session.status.peek() === "training" ? (step ?? 0) : 0,
    mode: view.mode.peek(),
  });
  const draft = { ...chosen, presentation: withGoalLocks(chosen.presentation) };
  const [size, setSize] = useState({ ...USUAL_SIZE, height: draft.presentation.height ?? USUAL_SIZE.height });

  const unset = Object.fromEntries(Object.keys(own).map((key) => [key, undefined]));
  const linkWith = (presentation: Presentation) =>
    encodeLink({
      ...rest,
      experiment: document as object,
      step: draft.step,
      view: {
        ...linked,
        ...unset,
        weights: undefined,
        lastLayer: undefined,
        mode: draft.mode === "train" ? undefined : draft.mode,
        ...presentation,
      },
    });
  const presentation = { ...draft.presentation, height: size.height === USUAL_SIZE.height ? undefined : size.height };
  kept = { own, chosen: presentation };
  const cycle = (id: ControlId) =>
    setDraft((it) => withAccess(it, id, NEXT[accessOf(withGoalLocks(it.presentation).controls ?? {}, id)]));
  const title = presentation.prompt ?? `MLP Playground: ${datasetOf(experiment.data.source).label}`;

  return (
    <Desk title="Embed builder" kind="builder" onClose={onClose}>
      <Preview link={linkWith({})} presentation={presentation} size={size} onSize={setSize} onControl={cycle} />
      <Choices draft={draft} onChange={setDraft} />
      <Snippets
        first={challenge ? "Link" : "Iframe"}
        embed={{ address: new URL(linkWith(presentation), location.href).href, title, ...size }}
      />
    </Desk>
  );
}
