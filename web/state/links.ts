// A playground as a link, and a link as a playground.
import { speeds } from "../engine/trainer/pacing.ts";
import type { Layer, Problem } from "../engine/types.ts";
import type { Overrides } from "../formats/embed/attributes.ts";
import { type Presentation, readPresentation } from "../formats/embed/presentation.ts";
import { describeProblem } from "../formats/error.ts";
import { isRecord } from "../formats/json.ts";
import { encodeLink, readLink } from "../formats/link/link.ts";
import { FIRST_EXPERIMENT } from "./editing/changes.ts";
import type { Playground } from "./playground.ts";
import { mayPass, retry } from "./view.ts";

export class Links {
  /** Counts the links asked for, so that the latest wins. */
  private opened = 0;
  /** The cells that came in the link, if any did. */
  private linkedTable: { digest: string | undefined; table: unknown } | undefined;
  private readonly playground: Playground;

  constructor(playground: Playground) {
    this.playground = playground;
  }

  /** The run on show, presented in another way. `whole` keeps a table that came in the link, for another browser. */
  write(presentation: Presentation, whole = false): string | undefined {
    const { session, editor, view, walk } = this.playground;
    const experiment = session.run.value?.experiment;
    const step = session.restingStep.value;
    const speed = session.speed.value;
    const linked = {
      ...view.toLink(),
      ...(view.mode.value === "step" && walk.toLink()),
      ...presentation,
      weights: session.run.value?.startsFrom,
      lastLayer: presentation.controls && experiment?.network.hidden.length === 0 ? editor.lastLayer : undefined,
      ...(speed !== "watch" && { speed }),
    };
    const table =
      whole && this.linkedTable?.digest === experiment?.data.file?.digest ? this.linkedTable?.table : undefined;
    return experiment && encodeLink({ experiment, step, view: linked, table });
  }

  /** Takes the speed and the presentation from a link's view, and answers with what is not valid in them. */
  present(linked: Record<string, unknown>): Problem[] {
    const { presentation, problems } = readPresentation(linked);
    this.playground.session.setSpeed(speeds.find((speed) => speed === linked.speed) ?? "watch");
    this.playground.view.presentation.value = presentation;
    return problems;
  }

  /** Opens whatever is valid in a link, and lists the rest. With no step in it, `autoplay` decides. */
  async open(link: string, autoplay: boolean, overrides: Overrides = {}): Promise<void> {
    const { session, editor, view } = this.playground;
    const turn = ++this.opened;
    const decoded = link.length > 1 ? await readLink(link) : undefined;
    const checked = await session.call("check", decoded?.document ?? FIRST_EXPERIMENT);
    if (!checked || turn !== this.opened) return;
    const [step, linked] = [overrides.step ?? decoded?.step, { ...decoded?.view, ...overrides.view }];
    const problems = this.present(linked);
    const start = {
      step: step ?? 0,
      play: autoplay && (step === undefined || linked.autoplay === true) && !linked.mode && !linked.lesson,
    };
    const weights = decoded?.view?.weights;
    if (weights) await (await import("./files/kept-weights.ts")).recallWeights(session, checked.experiment.initSeed);
    const importing = checked.experiment.data.source === "table" ? await import("./files/importing.ts") : undefined;
    const experiment = importing
      ? await importing.withItsTable(checked.experiment, decoded?.table)
      : checked.experiment;
    if (turn !== this.opened) return;
    if (start.play) view.mode.value = "train";
    const refused = experiment ? await editor.load(experiment, start) : [];
    if (!session.run.peek()) await editor.load(FIRST_EXPERIMENT, { step: 0, play: false });
    if (linked.controls) editor.forget();
    if (isRecord(linked.lastLayer)) editor.lastLayer = linked.lastLayer as Layer;
    view.fromLink(linked);
    this.playground.walk.fromLink(linked);
    this.linkedTable = { digest: experiment?.data.file?.digest, table: decoded?.table };

    const damage = decoded?.problems[0]?.message;
    const details = [...checked.problems, ...refused, ...problems].map(describeProblem);
    const text =
      damage ??
      (refused.length > 0 ? "This link could not be opened." : "Part of this link is not valid. The rest is loaded.");
    const note = decoded?.note ? ({ tone: "prompt", text: decoded.note } as const) : undefined;
    const actions = mayPass(refused) ? [retry(() => this.open(link, autoplay, overrides))] : undefined;
    if (!experiment) view.notice.value = importing?.askForTable(this.playground, link, damage);
    else view.notice.value = damage || details.length > 0 ? { tone: "problem", text, details, actions } : note;
    if (experiment && !actions && typeof weights === "string" && session.run.peek()?.startsFrom === undefined) {
      const text = `This link’s run began with the weights of ${weights.slice(0, 100)}.`;
      const advice =
        "They are not in this browser, so this run starts from random ones. Drop that file here to use them.";
      view.notice.value = { tone: "problem", text, details: [advice, ...(damage ? [damage] : []), ...details] };
    }
  }
}
