// What the teacher chooses for an embed. The list of controls does all that clicking them in the preview does.
import { EyeOff, Lock, Pencil } from "lucide-preact";
import type { ComponentChildren } from "preact";
import {
  type Access,
  accesses,
  accessOf,
  CONTROL_GROUPS,
  CONTROLS,
  type ControlId,
} from "../../formats/embed/controls.ts";
import {
  LONGEST_PROMPT,
  PANELS,
  type PanelId,
  type Presentation,
  panelsIn,
  type Theme,
} from "../../formats/embed/presentation.ts";
import { type Mode, modes } from "../../state/view.ts";
import { GoalChoices } from "../challenge/goal-choices.tsx";
import { usePlayground } from "../context.ts";
import { NumberInput } from "../controls/inputs.tsx";
import { Segmented } from "../controls/segmented.tsx";

export type Draft = { presentation: Presentation; step: number; mode: Mode };
type Props = { draft: Draft; onChange(draft: Draft): void };

const STATES = [
  { value: "editable", label: "Editable", Icon: Pencil },
  { value: "locked", label: "Locked", Icon: Lock },
  { value: "hidden", label: "Hidden", Icon: EyeOff },
] as const;
const THEMES = [
  { value: "system", label: "Student’s" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
] as const;

const presenting = (draft: Draft, change: Presentation): Draft => ({
  ...draft,
  presentation: { ...draft.presentation, ...change },
});

/** A control that agrees with "*" is left unnamed, which keeps the link short. */
export function withAccess(draft: Draft, id: ControlId, access: Access): Draft {
  const { [id]: _, ...others } = draft.presentation.controls ?? {};
  return presenting(draft, { controls: accessOf(others, id) === access ? others : { ...others, [id]: access } });
}

function Row({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="builder-row">
      <span>{label}</span>
      {children}
    </div>
  );
}

function Panels({ draft, onChange }: Props) {
  const chosen = panelsIn(draft.mode, draft.presentation.panels);
  const [offered, labels] = [panelsIn(draft.mode), PANELS[draft.mode] as Record<PanelId, string>];
  function toggle(id: PanelId): void {
    const panels = offered.filter((it) => chosen.includes(it) !== (it === id));
    onChange(presenting(draft, { panels: panels.length < offered.length ? panels : undefined }));
  }
  return (
    <fieldset class="builder-panels">
      <legend>Panels</legend>
      {offered.map((id) => (
        <label key={id}>
          <input
            type="checkbox"
            checked={chosen.includes(id)}
            disabled={chosen.length === 1 && chosen.includes(id)}
            onChange={() => toggle(id)}
          />
          {labels[id]}
        </label>
      ))}
    </fieldset>
  );
}

function ControlList({ draft, onChange }: Props) {
  const controls = draft.presentation.controls ?? {};
  const choices = STATES.map(({ Icon, ...state }) => ({ ...state, content: <Icon /> }));
  return (
    <section class="builder-controls" aria-label="Controls">
      <header>
        <h3>Controls</h3>
        {accesses.map((access) => (
          <button
            key={access}
            type="button"
            class="button quiet"
            onClick={() => onChange(presenting(draft, { controls: { "*": access, play: "editable" } }))}
          >
            All {access}
          </button>
        ))}
      </header>
      {Object.entries(CONTROL_GROUPS).map(([group, members]) => {
        const ids = Object.keys(members) as ControlId[];
        const editable = ids.filter((id) => accessOf(controls, id) === "editable").map((id) => CONTROLS[id].label);
        return (
          <details key={group}>
            <summary>
              {group}{" "}
              <span>{editable.length === ids.length ? "all editable" : editable.join(", ") || "none editable"}</span>
            </summary>
            {ids.map((id) => (
              <Row key={id} label={CONTROLS[id].label}>
                <Segmented<Access>
                  label={CONTROLS[id].label}
                  value={accessOf(controls, id)}
                  choices={choices}
                  onChange={(access) => onChange(withAccess(draft, id, access))}
                />
              </Row>
            ))}
          </details>
        );
      })}
    </section>
  );
}

export function Choices({ draft, onChange }: Props) {
  const { prompt = "", theme = "system", autoplay = false } = draft.presentation;
  const lastStep = usePlayground().session.run.value?.description.totalSteps ?? 0;
  const present = (change: Presentation) => onChange(presenting(draft, change));
  // A new challenge starts with none of its steps spent.
  const setGoal = (change: Presentation) =>
    onChange(presenting(draft.presentation.goal ? draft : { ...draft, step: 0 }, change));
  return (
    <section class="builder-choices" aria-label="Choices">
      <label class="builder-prompt">
        Prompt
        <textarea
          rows={3}
          maxLength={LONGEST_PROMPT}
          placeholder="One sentence for your students"
          value={prompt}
          onInput={({ currentTarget }) => present({ prompt: currentTarget.value || undefined })}
        />
      </label>
      <GoalChoices presentation={draft.presentation} onChange={setGoal} />
      <Row label="Mode">
        <Segmented
          label="Mode"
          value={draft.mode}
          choices={modes.map((value) => ({ value, label: value.replace(/^./, (first) => first.toUpperCase()) }))}
          onChange={(mode) => onChange(presenting({ ...draft, mode }, { panels: undefined }))}
        />
      </Row>
      <Row label="Theme">
        <Segmented<Theme | "system">
          label="Theme"
          value={theme}
          choices={[...THEMES]}
          onChange={(to) => present({ theme: to === "system" ? undefined : to })}
        />
      </Row>
      <Row label="Starting step">
        <NumberInput
          aria-label="Starting step"
          text={`${draft.step}`}
          onChange={(step) => onChange({ ...draft, step: Math.max(0, Math.min(lastStep, Math.round(step))) })}
        />
      </Row>
      <label class="builder-row">
        Play when it comes into view
        <input
          type="checkbox"
          class="switch"
          checked={autoplay}
          onChange={() => present({ autoplay: !autoplay || undefined })}
        />
      </label>
      <Panels draft={draft} onChange={onChange} />
      <ControlList draft={draft} onChange={onChange} />
    </section>
  );
}
