// Being a guest in another page's frame: no history entries, no work out of sight, and the host's commands.

import { effect } from "@preact/signals";
import { speeds } from "../../engine/trainer/pacing.ts";
import type { Problem } from "../../engine/types.ts";
import { type Overrides, readAttributes } from "../../formats/embed/attributes.ts";
import { type Attributes, HOSTED, type HostMessage } from "../../formats/embed/messages.ts";
import { readPresentation } from "../../formats/embed/presentation.ts";
import { readLink } from "../../formats/link/link.ts";
import type { Comparison } from "../../state/compare/comparison.ts";
import type { Playground } from "../../state/playground.ts";
import { modes } from "../../state/view.ts";
import { reportClicksOnControls } from "./arranging.ts";
import { emit, reportRuns, tell } from "./reports.ts";

/** A change of these opens the experiment anew. The rest apply to the run as it is. */
const OPENING = ["experiment", "step", "mode"] as const;

/** Reveal.js's commands for the keys of a presenter's clicker, which a frame keeps once clicked. Other hosts ignore them. */
const SLIDE_KEYS: Record<string, string> = { PageDown: "next", PageUp: "prev" };

/** Resolves when the engine is worth loading. The element has waited already; a plain frame waits until it is seen. */
export function untilWanted(): Promise<unknown> {
  // The layout is fetched beside the engine, and not after it.
  void import("./exhibit.tsx");
  if (location.hash === HOSTED) return Promise.resolve();
  return new Promise((resolve) => watchSight((seen) => seen && resolve(seen)));
}

/** With no root, an observer looks through every frame to the top page's viewport. */
function watchSight(onChange: (seen: boolean) => void): void {
  new IntersectionObserver((entries) => onChange(entries.at(-1)?.isIntersecting === true)).observe(document.body);
}

export class Guest {
  /** Whether the run was stopped only because it is out of sight. */
  private held = false;
  private attributes: Attributes | undefined;
  private refused = false;
  private queue: Promise<unknown> = Promise.resolve();
  /** The table that the host asked for. Of any other, which would be the student's own, the host hears nothing. */
  private hostsTable: string | undefined;
  private readonly playground: Playground;

  constructor(playground: Playground) {
    this.playground = playground;
    const { view, session } = playground;
    watchSight((seen) => (view.outOfSight.value = !seen));
    effect(() => this.holdOutOfSight());
    addEventListener("keydown", turnSlide);
    addEventListener("message", ({ source, data }) => source === parent && this.receive(data));

    if (location.hash === HOSTED) {
      reportRuns(
        playground,
        () => !this.refused && session.run.peek()?.experiment.data.file?.digest === this.hostsTable,
      );
      reportClicksOnControls(view);
      tell({ subject: "mlp.hello" });
    } else {
      addEventListener("hashchange", () => this.open(location.hash));
      void this.open(location.hash);
    }
  }

  private receive(message: HostMessage | string | null): void {
    if (message === "slide:stop") void this.halt();
    else if (typeof message === "object" && message && location.hash === HOSTED) {
      // Commands wait for the experiment that was opened before them.
      this.queue = this.queue.then(() => this.obey(message)).catch((error) => emit("error", { message: `${error}` }));
    }
  }

  private async obey(message: HostMessage): Promise<void> {
    const { view, session } = this.playground;
    if (message.subject === "mlp.open") await this.follow(message.attributes);
    else if (message.subject === "mlp.present") {
      view.presentation.value = readPresentation(message.presentation).presentation;
      view.arranging.value = message.arranging;
    } else if (message.subject === "mlp.pause") await this.halt();
    else if (this.refused) return;
    else if (message.subject === "mlp.play") {
      this.play();
      (await this.comparison())?.resume();
    } else if (message.subject === "mlp.restart") session.go({ step: 0, play: session.playing.peek() });
  }

  private async follow(attributes: Attributes): Promise<void> {
    const { view, session, editor } = this.playground;
    const before = this.attributes;
    this.attributes = attributes;
    const { link, overrides, problems } = readAttributes(attributes);
    for (const [path, allowed] of Object.entries({ speed: speeds, mode: modes })) {
      const value = overrides.view?.[path];
      if (value === undefined || allowed.some((it) => it === value)) continue;
      problems.push({ path, message: `must be one of ${allowed.join(", ")}` });
    }

    const reopen = !before || this.refused || OPENING.some((name) => before[name] !== attributes[name]);
    if (reopen) await this.open(link, overrides, problems);
    else {
      view.notice.value = undefined;
      const linked = (await readLink(link)).view;
      complain(this.playground, [...problems, ...this.playground.links.present({ ...linked, ...overrides.view })]);
      if (attributes.autoplay !== before.autoplay) this.autoplay();
    }

    const { tone, text, details = [] } = view.notice.peek() ?? {};
    this.refused = tone === "problem";
    if (this.refused) {
      emit("error", { message: [text, ...details].join(" ") });
      this.retryAsHost(attributes);
    } else if (reopen && session.run.peek()) {
      this.hostsTable = editor.experiment.peek().data.file?.digest;
      emit("ready", null);
    }
  }

  /** The student's Retry, as after a failed download, asks as the host did, so that the host hears how it went. */
  private retryAsHost(attributes: Attributes): void {
    const { notice } = this.playground.view;
    const shown = notice.peek();
    const run = () => this.receive({ subject: "mlp.open", attributes });
    if (shown?.actions)
      notice.value = { ...shown, actions: shown.actions.map((it) => (it.label === "Retry" ? { ...it, run } : it)) };
  }

  private async open(link: string, overrides: Overrides = {}, problems: Problem[] = []): Promise<void> {
    this.held = false;
    // Nothing is reported of whatever stands in for an experiment that is then refused.
    this.refused = true;
    await this.playground.links.open(link, false, overrides);
    this.playground.editor.forget();
    complain(this.playground, problems);
    this.autoplay();
  }

  private autoplay(): void {
    const { presentation, notice } = this.playground.view;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (presentation.peek().autoplay && !calm && notice.peek()?.tone !== "problem") this.play();
  }

  private play(): void {
    const { session, view, walk } = this.playground;
    if (view.mode.peek() !== "train") walk.playing.value = view.mode.peek() === "step";
    else if (session.status.peek() === "training") session.play();
    else session.go({ step: 0, play: true });
  }

  /** The host's pause stops a comparison too. */
  private async halt(): Promise<void> {
    this.pause();
    (await this.comparison())?.pause();
  }

  private async comparison(): Promise<Comparison | undefined> {
    if (this.playground.view.mode.peek() !== "compare") return undefined;
    return (await import("../../state/compare/comparison.ts")).comparisonOf(this.playground);
  }

  /** A replay to the starting step is left to arrive. */
  private pause(): void {
    const { session, walk } = this.playground;
    const seeking = session.frame.peek()?.seeking;
    this.held = walk.playing.value = false;
    if (seeking === undefined) session.pause();
    else session.go({ step: seeking, play: false });
  }

  private holdOutOfSight(): void {
    const { session, view } = this.playground;
    if (view.outOfSight.value && session.playing.value) {
      this.pause();
      this.held = true;
    } else if (!view.outOfSight.value && this.held) {
      this.held = false;
      session.play();
    }
  }
}

function complain({ view }: Playground, problems: Problem[]): void {
  if (problems.length === 0) return;
  const details = problems.map(({ path, message }) => `${path}: ${message}.`);
  const earlier = view.notice.peek()?.details ?? [];
  view.notice.value = { tone: "problem", text: "An attribute is not valid.", details: [...details, ...earlier] };
}

function turnSlide({ key }: KeyboardEvent): void {
  const method = SLIDE_KEYS[key];
  if (method) parent.postMessage(JSON.stringify({ method, args: [] }), "*");
}
