import { discardModule, loadEngine } from "../engine.ts";
import { assembleResult } from "../result.ts";
import { explained, isOutOfMemory, NOT_DOWNLOADED } from "../threads/failure.ts";
import { dataCommands } from "./data-commands.ts";
import { examiner } from "./examiner.ts";
import { detailsOf, overviewOf, picturesOf, sameOverview } from "./frame.ts";
import { judgingCommands } from "./judging.ts";
import { restAfterFrame } from "./pacing.ts";
import { Player } from "./player.ts";
import type { Frame, FrameRequest, Run, Start, Trainer } from "./protocol.ts";
import { sketchCommands } from "./sketch.ts";
import { Trials } from "./trials.ts";

/** A replay shorter than this finishes before the first frame, so that an edit does not flicker. */
const UNSEEN_REPLAY_MS = 30;
const PREVIEW_RESOLUTION = 64;

/** A trainer as one function. It takes calls before the WebAssembly is ready, so that no early command is lost. */
export function trainerService(mostWork?: number) {
  const trainer = createTrainer(mostWork).catch((error) => {
    throw isOutOfMemory(error) ? error : new Error(NOT_DOWNLOADED, { cause: error });
  });
  trainer.catch(discardModule);
  async function call(name: keyof Trainer, ...parameters: unknown[]): Promise<unknown> {
    try {
      return Reflect.apply((await trainer)[name], undefined, parameters);
    } catch (error) {
      discardModule();
      throw explained(error);
    }
  }
  return Object.assign(call, { stop: () => call("dispose") });
}

export async function createTrainer(mostWork?: number): Promise<Trainer> {
  const [engine, previewer, sketcher] = await Promise.all([loadEngine(mostWork), loadEngine(), loadEngine()]);
  let run: Run | undefined;
  let revision = 0;
  let nextFrameAt = 0;
  let passing = false;

  const player = new Player(engine, () => revision++);
  const examine = examiner(engine);
  const trials = new Trials(engine);

  /** Whatever the user just did is drawn at once, however busy training is. */
  function commanded(): void {
    revision++;
    nextFrameAt = 0;
  }

  function go(start: Start): void {
    player.go(start);
    player.catchUp(UNSEEN_REPLAY_MS);
    commanded();
    passing = start.passing ?? false;
  }

  function draw({ id, description }: Run, request: FrameRequest): Frame {
    const began = performance.now();
    const { running, seeking } = player;
    const moving = running || passing;
    const contents = {
      ...overviewOf(engine, description, request, moving),
      ...detailsOf(engine, description, request, moving),
      diagnoses: examine(id, moving),
    };
    const ended = performance.now();
    nextFrameAt = ended + restAfterFrame(ended - began);
    return { run: id, revision, progress: engine.progress(), running, seeking, ...contents };
  }

  return {
    ...dataCommands(engine, () => run?.description),
    ...judgingCommands(engine, previewer, () => run),
    ...sketchCommands(sketcher),
    setTable: (purpose, source, table) => (purpose === "run" ? engine : previewer).setTable(source, table),
    check: (document) => engine.check(document),
    open(document, start, request, weights, id = (run?.id ?? 0) + 1) {
      const loaded = weights && engine.open(document, weights.tensors);
      const opened = loaded?.ok ? loaded : engine.open(document);
      if (!opened.ok) return opened;
      const { experiment, description } = opened;
      run = { id, experiment, description, examples: engine.examples() };
      if (loaded?.ok) run.startsFrom = weights?.name;
      go(start);
      return { ok: true, run, frame: draw(run, request) };
    },
    preview(document, stage) {
      const opened = previewer.open(document);
      if (!opened.ok) return opened;
      const { description } = opened;
      const units = stage === undefined ? [] : [{ stage, first: 0, count: description.stages[stage]?.width ?? 0 }];
      const [pictures] = picturesOf(previewer, description, units, PREVIEW_RESOLUTION);
      return { ok: true, description, examples: previewer.examples(), pictures };
    },
    setSpeed(speed) {
      player.speed = speed;
      commanded();
    },
    play() {
      player.play();
      commanded();
    },
    pause() {
      player.pause();
      commanded();
    },
    go,
    stepBy: (steps) => go({ step: Math.max(0, (player.seeking ?? engine.progress().step) + steps), play: false }),
    frame(request, shown) {
      if (player.failure) throw player.failure;
      if (!run) return undefined;
      const resting = player.running && player.flatOut && performance.now() < nextFrameAt;
      if ((revision !== shown.revision && !resting) || !sameOverview(request, shown.request)) return draw(run, request);
      if (JSON.stringify(request) === JSON.stringify(shown.request)) return undefined;
      return { run: run.id, ...detailsOf(engine, run.description, request, player.running) };
    },
    look(id, name, question) {
      if (id !== run?.id || run.description.trainRows === 0) return undefined;
      return { step: engine.progress().step, answer: Reflect.apply(engine.inside[name], undefined, question) };
    },
    snapshot: () => ({ step: engine.progress().step, checksum: engine.checksum() }),
    result: (id, link) =>
      run?.id === id && engine.progress().status !== "training" ? assembleResult(engine, run, link) : undefined,
    dispose() {
      player.pause();
      engine.dispose();
      previewer.dispose();
      sketcher.dispose();
    },
    workOnTrials: (jobs, milliseconds) => trials.work(jobs, milliseconds),
    seekTrial: (experiment, step, milliseconds) => trials.seek(experiment, step, milliseconds),
  };
}
