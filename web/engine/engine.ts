// The engine as a plain, synchronous object. It runs in a worker, in Node, or on a page's own thread.
// The headers in cpp/analysis give the layout of each array.
import createModule, { type MainModule, type Tensor as RawTensor, type Session } from "../../build/wasm/engine.js";
import { type Inside, lookInside } from "./inside.ts";
import type {
  BaselineKind,
  Bounds,
  Description,
  Diagnosis,
  Experiment,
  Preparation,
  Problem,
  Progress,
  Source,
  Split,
  Table,
  Tensor,
  Units,
} from "./types.ts";

export type Opened =
  { ok: true; experiment: Experiment; description: Description } | { ok: false; problems: Problem[] };

let loading: Promise<MainModule> | undefined;

const TOO_MUCH_WORK =
  "This experiment is too large to run where workers are forbidden: it would freeze the page. Open it in a tab of its own.";

/**
 * The WebAssembly is compiled once. Each call gives an engine with a run of its own, which throws on opening one whose
 * parameters × rows are more than `mostWork`.
 */
export async function loadEngine(mostWork = Number.POSITIVE_INFINITY): Promise<Engine> {
  // Whatever Emscripten would print, it also throws.
  loading ??= createModule({ printErr() {} });
  return new Engine(await loading, mostWork);
}

/** After a failure, later engines must not share the memory of the earlier ones. */
export function discardModule(): void {
  loading = undefined;
}

const plainTensor = (tensor: RawTensor) => ({ ...tensor, shape: [...tensor.shape] }) as Tensor;

export class Engine {
  readonly inside: Inside;
  readonly #module: MainModule;
  readonly #session: Session;
  private readonly mostWork: number;

  constructor(module: MainModule, mostWork: number) {
    this.mostWork = mostWork;
    this.#module = module;
    this.#session = new module.Session();
    this.inside = lookInside(module, this.#session);
  }

  /** Needed before opening a source that is not generated. */
  setTable(source: Source, table: Table): void {
    this.#session.setTable(source, table.columns, table.images);
  }

  /** Validates only. What is invalid is listed, and has its default in `experiment`. */
  check(document: unknown): { experiment: Experiment; problems: Problem[] } {
    const { experiment, problems } = this.#session.check(JSON.stringify(document ?? null));
    return { experiment: JSON.parse(experiment as string), problems: problems as Problem[] };
  }

  /**
   * Starts a run at step 0, from `weights` if given. With any problem the open run stays as it was. If only `edits` or
   * `epochs` differ from the open experiment, its run is kept up to the step where they part.
   */
  open(document: unknown, weights: Tensor[] = []): Opened {
    const { experiment, problems } = this.#session.open(JSON.stringify(document ?? null), weights);
    if (problems.length > 0) return { ok: false, problems: problems as Problem[] };
    const description = this.#session.describe() as Description;
    if (description.parameters * description.rows > this.mostWork) throw new Error(TOO_MUCH_WORK);
    return { ok: true, experiment: JSON.parse(experiment as string), description };
  }

  /** Call it in short slices: browsers swap in optimised code only between calls. */
  advance(steps: number): Progress {
    this.#session.advance(steps);
    return this.progress();
  }

  /** Goes to the latest remembered state at or before `step`, unless the present one is nearer. Advance the rest. */
  rewind(step: number): Progress {
    this.#session.rewind(step);
    return this.progress();
  }

  progress(): Progress {
    return this.#session.progress() as Progress;
  }

  /** On the whole of each split, or on a fixed sample that is cheap enough for every frame. */
  scores(whole: boolean) {
    return this.#session.scores(whole);
  }

  history() {
    return this.#session.history();
  }

  /** The named parameters, or all of them with batch norm's running statistics. */
  tensors(names?: string[]): Tensor[] {
    if (names?.length === 0) return [];
    return this.#session.tensors(names ?? []).map(plainTensor);
  }

  checksum(): string {
    return this.#session.checksum();
  }

  /** What is wrong at the present step, the deepest cause first. */
  diagnose(): Diagnosis[] {
    return this.#module.diagnose(this.#session) as Diagnosis[];
  }

  examples() {
    return this.#session.examples();
  }

  predictions() {
    return this.#session.predictions();
  }

  confusion(split: Split) {
    return this.#session.confusion(split);
  }

  pictures(units: Units[], bounds: Bounds, resolution: number) {
    return this.#session.pictures(units, bounds, resolution);
  }

  contributions(bounds: Bounds, resolution: number) {
    return this.#session.contributions(bounds, resolution);
  }

  histograms(units: Units[], bins: number) {
    return this.#session.histograms(units, bins);
  }

  probePoint(coordinates: number[]) {
    return this.#session.probePoint(Float64Array.from(coordinates));
  }

  probeRow(row: number) {
    return this.#session.probeRow(row);
  }

  /** Each stroke is x₀, y₀, x₁, y₁, … in any units, with y downwards. */
  probeDrawing(strokes: number[][]) {
    const arrays = strokes.map((stroke) => Float32Array.from(stroke));
    return this.#module.probeDrawing(this.#session, arrays);
  }

  strongestRows(stage: number, unit: number, count: number): number[] {
    return [...this.#module.strongestRows(this.#session, stage, unit, count)];
  }

  profileColumns() {
    return this.#module.profileColumns(this.#session);
  }

  preparedRow(row: number) {
    const { part, values } = this.#module.preparedRow(this.#session, row);
    return { part: part as Split | "", values };
  }

  /** On at most `most` rows of a split, listing up to `worst` mistakes. */
  judge(split: Split, most: number, worst: number) {
    return this.#module.judge(this.#session, split, most, worst);
  }

  /** For new rows: one array for each column of the open table, in its terms. Unused columns may be empty. */
  predict(columns: Float64Array[]) {
    return this.#module.predict(this.#session, columns);
  }

  /** A model to compare with, fitted on the open run's training rows. It can take seconds. */
  baseline(kind: BaselineKind) {
    return this.#module.baseline(this.#session, kind);
  }

  /** The parameters as they were before the first step and any edit. */
  startingTensors(): Tensor[] {
    return this.#module.startingTensors(this.#session).map(plainTensor);
  }

  preparation(): Preparation {
    return this.#module.preparation(this.#session) as Preparation;
  }

  /** A copy of some rows of the open table: those listed, those of a split, or all. */
  rowsOf(rows: number[] | Split | "all"): Table {
    const listed = typeof rows === "string" ? this.#module.rowsIn(this.#session, rows) : rows;
    return this.#module.rowsOf(this.#session, listed) as Table;
  }

  /** For the benchmark: runs a register-only loop, and returns the floating-point operations done. */
  peakLoop(iterations: number): number {
    return this.#module.peakLoop(iterations);
  }

  dispose(): void {
    this.#session.delete();
  }
}
