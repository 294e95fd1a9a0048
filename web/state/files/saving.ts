// Saving a whole experiment, and opening one or a file of weights. Whatever fails, the open experiment stays.

import { effect } from "@preact/signals";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Experiment, Problem } from "../../engine/types.ts";
import { describeProblem } from "../../formats/error.ts";
import { weightsFile } from "../../formats/export/recipe.ts";
import { decodeLink, encodeLink } from "../../formats/link/link.ts";
import { writeSafetensors } from "../../formats/saved/safetensors.ts";
import { PREPARED_DIFFERENTLY, readWeights } from "../../formats/saved/weights.ts";
import { checkFileSize } from "../../formats/table/limits.ts";
import { withoutEdits } from "../editing/changes.ts";
import type { Playground } from "../playground.ts";
import { modelIn, stemOf } from "./exporting.ts";
import { keepWeights, seedOf } from "./kept-weights.ts";
import { reasonOf, tableShelf } from "./tables.ts";

export async function saveExperiment({ session, link }: Playground, run: Run): Promise<File | undefined> {
  const { experiment } = run;
  const [model, moment, shelf] = await Promise.all([
    modelIn(session, run),
    session.call("moment", run.id),
    tableShelf(),
  ]);
  if (!model || !moment) return undefined;
  const start = run.startsFrom === undefined ? undefined : session.loadedWeights.get(experiment.initSeed);
  const saved = {
    experiment,
    // Replaying to the step that failed stops at the last finite one, as this run did.
    step: (session.status.peek() === "diverged" && session.restingStep.peek()) || moment.step,
    checksum: moment.checksum,
    view: decodeLink(link.peek() ?? "").view ?? {},
    weights: weightsFile(model, moment.weights),
    start: start && writeSafetensors(start.tensors, { name: start.name }),
  };
  return new File([await shelf.save(saved, experiment.data.file)], `${stemOf(run)}.mlp`);
}

function refuseIfAny(problems: Problem[]): void {
  if (problems.length > 0) throw new Error(problems.slice(0, 3).map(describeProblem).join(" "));
}

async function explained({ view }: Playground, name: string, work: () => Promise<void>): Promise<void> {
  view.popover.value = undefined;
  try {
    await work();
  } catch (error) {
    view.notice.value = { tone: "problem", text: `${name} could not be opened.`, details: [reasonOf(error)] };
  }
}

/** Replays the run, which restores its history and its optimiser, and then checks that it reached the saved weights. */
export function openSaved(playground: Playground, file: File): Promise<void> {
  const { session, view } = playground;
  return explained(playground, file.name, async () => {
    if (view.presentation.peek().controls) throw new Error("It would replace settings that are locked here.");
    const saved = await session.track(`Reading ${file.name}`, async () => (await tableShelf()).restore(file));
    const checked = await session.call("check", saved.experiment);
    if (!checked) return;
    refuseIfAny(checked.problems);
    const { experiment } = checked;
    if (saved.start) {
      const { name = file.name, tensors } = readWeights(saved.start);
      await keepWeights(session, experiment.initSeed, { name, tensors });
    }
    await playground.links.open(encodeLink({ experiment, step: saved.step, view: saved.view }), false);
    const run = session.run.peek();
    if (view.notice.peek()) return;

    const offer = (text: string) => {
      const use = () => explained(playground, file.name, () => startFrom(playground, file.name, saved.weights));
      view.notice.value = { tone: "prompt", text, actions: [{ label: "Start from the saved weights", run: use }] };
      return view.notice.peek();
    };
    const waiting = session.frame.peek()?.running
      ? offer(`Replaying the run to step ${saved.step.toLocaleString("en-US")}.`)
      : undefined;
    await atRest(playground, run);
    if (view.notice.peek() === waiting) view.notice.value = undefined;
    const reached = session.run.peek() === run ? await session.call("snapshot") : undefined;
    if (reached?.step === saved.step && reached.checksum !== saved.checksum) {
      offer("Replaying this run gave other weights than the file holds.");
    }
  });
}

function atRest({ session }: Playground, run: Run | undefined): Promise<void> {
  return new Promise((resolve) => {
    const stop = effect(() => {
      if (session.run.value === run && session.frame.value?.seeking !== undefined) return;
      queueMicrotask(() => stop());
      resolve();
    });
  });
}

export function openWeights(playground: Playground, file: File): Promise<void> {
  return explained(playground, file.name, async () => {
    checkFileSize(file.size);
    await startFrom(playground, file.name, new Uint8Array(await file.arrayBuffer()));
  });
}

/** One of our own files brings its network with it. Any other must fit the network on show. */
async function startFrom(playground: Playground, name: string, bytes: Uint8Array): Promise<void> {
  const { session, editor, view } = playground;
  const { tensors, network, preparation } = readWeights(bytes);
  const initSeed = seedOf(tensors);
  async function problemsWith(experiment: Experiment): Promise<Problem[]> {
    const previewed = await session.preview(experiment);
    if (previewed?.ok === false) return previewed.problems;
    return (await session.call("tryWeights", experiment, tensors)) ?? [];
  }

  // The file that a link asked for completes the link's own run, with its edits and its step.
  const { experiment: open } = playground;
  const isAwaited =
    open.initSeed === initSeed &&
    session.run.peek()?.startsFrom === undefined &&
    (await problemsWith(open)).length === 0;
  const { step } = editor.position;
  const current = withoutEdits(open, step);
  const experiment = isAwaited ? open : ({ ...current, initSeed, network: network ?? current.network } as Experiment);
  if (!isAwaited && !view.allows("weights")) throw new Error("The weights are locked here.");
  if (!isAwaited) refuseIfAny(await problemsWith(experiment));
  const stored = await keepWeights(session, initSeed, { name, tensors });
  if (!(await playground.apply(experiment, { step: isAwaited ? step : 0, play: false }))) return;

  const run = session.run.peek();
  const ours = run && (await modelIn(session, run))?.recipe;
  const details = [
    preparation && ours && preparation !== JSON.stringify(ours) && PREPARED_DIFFERENTLY,
    !stored && "This browser would not store them, so a reload will ask for the file again.",
  ].filter((detail) => typeof detail === "string");
  const tone = details.length > 0 ? "problem" : "prompt";
  view.notice.value = { tone, text: `Step 0 now has the weights of ${name}.`, details };
}
