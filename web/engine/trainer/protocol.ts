// What the page and the trainer say to each other. Everything here survives structured cloning.

import type { Inside } from "../inside.ts";
import type { Result } from "../result.ts";
import type {
  Description,
  Diagnosis,
  Examples,
  Experiment,
  Histograms,
  History,
  Problem,
  Progress,
  Scores,
  Source,
  Table,
  Tensor,
} from "../types.ts";
import type { DataCommands } from "./data-commands.ts";
import type { JudgingCommands } from "./judging.ts";
import type { Speed } from "./pacing.ts";
import type { SketchCommands } from "./sketch.ts";
import type { Trials } from "./trials.ts";

/** One neuron: `stage` indexes `Description.stages`. */
export type Unit = { stage: number; unit: number };

/** An experiment that the engine accepted. Frames carry its `id`, so that late ones can be discarded. */
export type Run = {
  id: number;
  experiment: Experiment;
  description: Description;
  examples: Examples;
  /** The name of the file that its first weights came from. */
  startsFrom?: string;
};

export type LoadedWeights = { name: string; tensors: Tensor[] };

/** Where a newly opened run goes: as fast as it can to `step`, then on at the chosen speed if `play`. */
export type Start = {
  step: number;
  play: boolean;
  /** Play pauses by itself at this step. */
  until?: number;
  /** The step is being dragged through, so it is drawn as cheaply as a frame in motion. */
  passing?: boolean;
};

/** What is visible. Anything left out is not computed. */
export type FrameRequest = {
  /** The diagram. Stages up to this wide get a picture per unit; wider ones get each unit's mean. */
  widestPictured?: number;
  /** The network's output over the plane or curve, and its prediction for every example. */
  output?: boolean;
  confusion?: boolean;
  /** A unit whose picture is wanted at the output's resolution. */
  enlarged?: Unit | undefined;
  /** A unit whose every incoming weight is wanted. */
  inspected?: Unit | undefined;
  /** A point of the plane or curve at which every unit's value is wanted. */
  probe?: number[] | undefined;
  /** Likewise for images: a row of the data, or a drawing. */
  image?: { row: number } | { strokes: number[][] };
};

/** `count` pictures end to end: resolution² values each on the plane, top row first, else `resolution`. */
export type Pictures = { count: number; resolution: number; values: Float32Array };

/** Row-major, out × in. A large matrix is thinned to evenly spaced rows and columns. */
export type Matrix = { rows: number; columns: number; values: Float32Array };

/** How some units respond to the data: pictures on the plane and the curve, histograms for tables. */
export type Responses = { pictures?: Pictures; histograms?: Histograms };

export type StageFrame = Responses & { weights?: Matrix; biases?: Float32Array };

/** The parts of a frame that follow the pointer. They are cheap, and can be sent without the rest. */
export type Details = {
  request: FrameRequest;
  enlarged: (Unit & Responses) | undefined;
  inspected: (Unit & { weights: Float32Array; bias: number }) | undefined;
  probe: { coordinates: number[]; values: Float32Array[] } | undefined;
};

export type Frame = Details & {
  run: number;
  /** Counts changes to the trainer, so that asking again for an unchanged frame costs nothing. */
  revision: number;
  progress: Progress;
  /** Whether more steps are coming, by play or by replay. */
  running: boolean;
  /** The step being replayed to. */
  seeking: number | undefined;
  scores: Scores;
  history: History;
  diagnoses: Diagnosis[];
  stages?: StageFrame[];
  field?: Pictures;
  contributions?: Pictures;
  predictions?: Float64Array;
  confusion?: Int32Array;
};

/** Which of the two engines a table is for. */
export type Purpose = "run" | "preview";

export type Refusal = { ok: false; problems: Problem[] };
export type Preview = { ok: true; description: Description; examples: Examples; pictures?: Pictures };

/** The command handler. It knows nothing of workers, so it can run on any thread. */
export type Trainer = RunCommands & DataCommands & JudgingCommands & SketchCommands;

type RunCommands = {
  setTable(purpose: Purpose, source: Source, table: Table): void;
  check(document: unknown): { experiment: Experiment; problems: Problem[] };
  /** Answers with the first frame too, so that the page never holds a run it cannot draw. Weights are used if they fit. */
  open(
    document: unknown,
    start: Start,
    request: FrameRequest,
    weights?: LoadedWeights,
    id?: number,
  ): { ok: true; run: Run; frame: Frame } | Refusal;
  /** Describes an experiment on a second engine, leaving the run alone. Pictures are of one stage at step 0. */
  preview(document: unknown, picturedStage?: number): Preview | Refusal;
  setSpeed(speed: Speed): void;
  play(): void;
  pause(): void;
  go(start: Start): void;
  /** Pauses, then moves this many steps forward or back. */
  stepBy(steps: number): void;
  /** What to change in the frame on show: all of it, its details, or nothing if nothing is new or none is due. */
  frame(
    request: FrameRequest,
    shown: Pick<Frame, "revision" | "request">,
  ): (Partial<Frame> & { run: number }) | undefined;
  /** Asks one of the questions in inside.ts. There is no answer about a run that is gone, or that has no rows. */
  look(run: number, name: keyof Inside, question: unknown[]): { step: number; answer: unknown } | undefined;
  snapshot(): { step: number; checksum: string };
  /** Nothing, unless this is still the open run and it has ended. */
  result(run: number, link: string): Result | undefined;
  /** Stops and frees the engines, where there is no worker to end. */
  dispose(): void;
  /** These two are for workers that serve a comparison, and have no run of their own. */
  workOnTrials: Trials["work"];
  seekTrial: Trials["seek"];
};

/** A trainer somewhere else. Calls run in order, and reject once it has failed. */
export type Connection = {
  call<Name extends keyof Trainer>(
    name: Name,
    ...parameters: Parameters<Trainer[Name]>
  ): Promise<Awaited<ReturnType<Trainer[Name]>>>;
  close(): void;
};
