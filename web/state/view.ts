import { computed, signal } from "@preact/signals";
import type { Unit } from "../engine/trainer/protocol.ts";
import type { Problem } from "../engine/types.ts";
import { type Access, accessOf, type ControlId } from "../formats/embed/controls.ts";
import type { Presentation } from "../formats/embed/presentation.ts";
import type { Image } from "./looking/images.ts";
import { Inspecting, type Inspection, inspections } from "./looking/inspecting.ts";

/** A neuron, or one term of its sum: the wire from an input, or the bias. */
export type Selection = Unit & { term?: number | "bias" };

/** What a drag on the output leaves: points of a class or a value, or no painted points. */
export type Brush = number | "erase";

export const modes = ["train", "step", "compare"] as const;
export type Mode = (typeof modes)[number];

export type Action = { label: string; run(): void };
export type Notice = {
  tone: "prompt" | "problem";
  text: string;
  details?: string[];
  actions?: Action[];
  /** Mere news, which gives way to a diagnosis and ends with the mode that it was told in. */
  passing?: boolean;
  /** A link that is waiting for its table. It stays in the address for as long as the notice stands. */
  heldLink?: string;
};

/** A problem with no path is not in the document, as with a failed download. */
export const mayPass = (problems: Problem[]) => problems.length > 0 && problems.every(({ path }) => !path);
export const retry = (run: () => unknown): Action => ({ label: "Retry", run });

/** What the user is looking at. None of it changes a run. */
export class View {
  readonly mode = signal<Mode>("train");
  readonly selection = signal<Selection | undefined>(undefined);
  readonly hover = signal<Selection | undefined>(undefined);
  /** The neuron shown in place of the output. A wire leaves the output there, to show what editing it does. */
  readonly enlarged = computed(() =>
    [this.hover.value, this.selection.value].find((it) => it && it.term === undefined),
  );
  /** The page of Inspect that is shown in place of the output. */
  readonly inspection = signal<Inspection | undefined>(undefined);
  readonly inspect = new Inspecting();
  readonly brush = signal<Brush | undefined>(undefined);
  /** For images: the one that is passed through the network, and what the output shows. */
  readonly image = signal<Image | undefined>(undefined);
  readonly imageTab = signal<"draw" | "mistakes" | "weights" | "scores">("draw");
  /** The name of the one open popover. */
  readonly popover = signal<string | undefined>(undefined);
  /** While this is set, a dropped or pasted table goes to it, and is not trained on. */
  readonly tableTaker = signal<((file: File) => unknown) | undefined>(undefined);
  readonly notice = signal<Notice | undefined>(undefined);
  /** Which panels show, which controls work, and what the student is told. */
  readonly presentation = signal<Presentation>({});
  /** Whether the embed builder is taking the clicks on controls. */
  readonly arranging = signal(false);
  /** The link that the embed builder is open on, and whether it was opened to set a challenge. */
  readonly building = signal<{ link: string; challenge: boolean } | undefined>(undefined);
  /** Whether this is a frame that its host has scrolled away. Nothing trains meanwhile. */
  readonly outOfSight = signal(false);
  /** What Compare varies, and the runs pinned there. They may come from a link, so Compare checks them. */
  readonly axes = signal<unknown>(undefined);
  readonly pinned = signal<unknown>(undefined);
  /** The lesson that is open in the stage's place. It may come from a link, so web/lessons checks it. */
  readonly lesson = signal<unknown>(undefined);
  /** Whether the marking table is open. */
  readonly marking = signal(false);

  /** Pins count runs from the first cell, so they go when the cells change. */
  vary(axes: unknown): void {
    this.pinned.value = undefined;
    this.axes.value = axes;
  }

  access(id: ControlId): Access {
    return accessOf(this.presentation.value.controls ?? {}, id);
  }

  allows(id: ControlId): boolean {
    return this.access(id) === "editable";
  }

  select(selection: Selection | undefined): void {
    this.selection.value = selection;
    this.popover.value = undefined;
  }

  togglePopover(name: string): void {
    this.popover.value = this.popover.peek() === name ? undefined : name;
    this.selection.value = undefined;
  }

  /** Closes the topmost thing that is open. */
  dismiss(): void {
    const open = [
      this.popover,
      this.selection,
      this.brush,
      this.notice,
      ...(this.allows("inspect") ? [this.inspection] : []),
    ].find((it) => it.peek() !== undefined);
    if (open) open.value = undefined;
  }

  /** The part that travels in a link. */
  toLink(): Record<string, unknown> {
    const [mode, inspection] = [this.mode.value, this.inspection.value];
    const { stage, unit, term } = this.selection.value ?? {};
    return {
      ...(mode !== "train" && { mode }),
      ...(this.lesson.value !== undefined && { lesson: this.lesson.value }),
      ...(inspection && { inspection }),
      ...(mode === "compare" && { axes: this.axes.value, pinned: this.pinned.value }),
      ...(stage !== undefined && { selection: term === undefined ? [stage, unit] : [stage, unit, term] }),
    };
  }

  fromLink({ mode, inspection, selection, axes, pinned, lesson }: Record<string, unknown>): void {
    this.lesson.value = lesson ?? undefined;
    if (mode === "compare") {
      this.axes.value = axes;
      this.pinned.value = pinned;
    }
    this.mode.value = modes.find((it) => it === mode) ?? "train";
    this.inspection.value = inspections.find((it) => it === inspection);
    const [stage, unit, term] = Array.isArray(selection) ? selection : [];
    const isIndex = (value: unknown) => Number.isInteger(value) && Number(value) >= 0;
    const hasTerm = term === "bias" || isIndex(term);
    this.select(isIndex(stage) && isIndex(unit) ? { stage, unit, ...(hasTerm && { term }) } : undefined);
  }
}
