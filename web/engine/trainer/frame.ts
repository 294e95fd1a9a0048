// Asks the engine for the pictures and numbers that a frame request names.
import type { Engine } from "../engine.ts";
import type { Description, Tensor, Units } from "../types.ts";
import type { Details, Frame, FrameRequest, Matrix, Pictures, Responses, StageFrame, Unit } from "./protocol.ts";

const CURVE_POINTS = 240;
const TILE_BINS = 14;
const ENLARGED_BINS = 40;
const LARGEST_MATRIX = 64;
const MOST_CONTRIBUTIONS = 64;

/** Multiply-adds to spend on one picture of the plane: a few milliseconds' worth in motion, more at rest. */
const PICTURE_BUDGET = { moving: 6e7, still: 4e8 };

/** The side of the finest grid, up to `finest`, that this network can cover within the budget. */
function affordable(description: Description, finest: number, moving: boolean): number {
  const cells = PICTURE_BUDGET[moving ? "moving" : "still"] / description.parameters;
  return Math.min(finest, Math.max(16, Math.floor(Math.sqrt(cells))));
}

export function thin({ shape, values }: Tensor): Matrix {
  const [height = 0, width = 0] = shape;
  const rows = Math.min(height, LARGEST_MATRIX);
  const columns = Math.min(width, LARGEST_MATRIX);
  const kept = new Float32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    const offset = Math.floor((row * height) / rows) * width;
    for (let column = 0; column < columns; column++) {
      kept[row * columns + column] = values[offset + Math.floor((column * width) / columns)] ?? 0;
    }
  }
  return { rows, columns, values: kept };
}

export function picturesOf(engine: Engine, description: Description, units: Units[], resolution: number): Pictures[] {
  if (units.length === 0) return [];
  return engine
    .pictures(units, description.bounds, resolution)
    .map((values, index) => ({ count: units[index]?.count ?? 0, resolution, values }));
}

export function outputUnits({ stages }: Description): Units {
  return { stage: stages.length - 1, first: 0, count: stages.at(-1)?.width ?? 0 };
}

export function confusionOf(engine: Engine, { validationRows }: Description): Int32Array {
  return engine.confusion(validationRows > 0 ? "validation" : "train");
}

function stageFrames(engine: Engine, description: Description, widestPictured: number, moving: boolean): StageFrame[] {
  const { stages, view } = description;
  const all = stages.map(({ width }, stage) => ({ stage, first: 0, count: width }));
  const pictured = all.filter(({ count }) => view !== "table" && count <= widestPictured);
  const counted = all.filter((units) => !pictured.includes(units));
  const tiles = pictured.reduce((sum, { count }) => sum + count, 0);
  const resolution = affordable(description, (tiles <= 48 ? 32 : 16) * (moving ? 1 : 2), moving);

  const pictures = picturesOf(engine, description, pictured, resolution);
  const histograms = counted.length > 0 ? engine.histograms(counted, TILE_BINS) : [];
  const tensors = engine.tensors(stages.slice(1).flatMap(({ weight, bias }) => [weight, bias]));
  const named = (name: string | undefined) => tensors.find((tensor) => tensor.name === name);

  return all.map((units) => {
    const weights = named(stages[units.stage]?.weight);
    const biases = named(stages[units.stage]?.bias);
    const picture = pictures[pictured.indexOf(units)];
    const histogram = histograms[counted.indexOf(units)];
    return { pictures: picture, histograms: histogram, weights: weights && thin(weights), biases: biases?.values };
  });
}

function enlarge(engine: Engine, description: Description, { stage, unit }: Unit, resolution: number): Responses {
  const units = [{ stage, first: unit, count: 1 }];
  if (description.view === "table") return { histograms: engine.histograms(units, ENLARGED_BINS)[0] };
  return { pictures: picturesOf(engine, description, units, resolution)[0] };
}

function inspect(engine: Engine, description: Description, { stage, unit }: Unit): Details["inspected"] {
  const described = description.stages[stage];
  if (!described?.weight) return undefined;
  const [weight] = engine.tensors([described.weight]);
  const bias = engine.tensors([described.bias])[0]?.values[unit];
  if (!weight || bias === undefined) return undefined;
  return { stage, unit, bias, weights: weight.values.slice(unit * described.inputs, (unit + 1) * described.inputs) };
}

function probeImage(engine: Engine, { imageSide }: Description, { image }: FrameRequest): Details["probe"] {
  if (!image || imageSide === 0) return undefined;
  return {
    coordinates: [],
    values: "row" in image ? engine.probeRow(image.row) : engine.probeDrawing(image.strokes),
  };
}

function outputResolution(description: Description, moving: boolean): number {
  return description.view === "curve" ? CURVE_POINTS : affordable(description, moving ? 88 : 176, moving);
}

/** A request can outlive the run it was made for, so a unit or probe that does not fit is left out. */
export function detailsOf(engine: Engine, description: Description, request: FrameRequest, moving: boolean): Details {
  const { view, stages } = description;
  const [enlarged, inspected] = [request.enlarged, request.inspected].map((unit) =>
    unit && unit.unit < (stages[unit.stage]?.width ?? 0) ? unit : undefined,
  );
  const coordinates = request.probe?.length === { plane: 2, curve: 1, table: -1 }[view] ? request.probe : undefined;
  return {
    request,
    enlarged: enlarged && {
      ...enlarged,
      ...enlarge(engine, description, enlarged, outputResolution(description, moving)),
    },
    inspected: inspected && inspect(engine, description, inspected),
    probe: coordinates
      ? { coordinates, values: engine.probePoint(coordinates) }
      : probeImage(engine, description, request),
  };
}

type Overview = Omit<Frame, keyof Details | "run" | "revision" | "progress" | "running" | "seeking" | "diagnoses">;

export function sameOverview(a: FrameRequest, b: FrameRequest): boolean {
  return a.widestPictured === b.widestPictured && a.output === b.output && a.confusion === b.confusion;
}

/** Parts that are not wanted are undefined and not absent, so that they replace those of an older frame. */
export function overviewOf(engine: Engine, description: Description, request: FrameRequest, moving: boolean): Overview {
  const { view, stages, bounds, task } = description;
  const { widestPictured, output } = request;
  const resolution = outputResolution(description, moving);
  const outputs = outputUnits(description);
  const pieces = stages.length > 2 ? (stages.at(-2)?.width ?? 0) : 0;
  const hasPieces = output && view === "curve" && pieces > 0 && pieces <= MOST_CONTRIBUTIONS;
  const hasConfusion = task !== "regression" && (request.confusion || (output && view === "table"));
  return {
    scores: engine.scores(!moving),
    history: engine.history(),
    stages: widestPictured ? stageFrames(engine, description, widestPictured, moving) : undefined,
    predictions: output ? engine.predictions() : undefined,
    field: output && view !== "table" ? picturesOf(engine, description, [outputs], resolution)[0] : undefined,
    contributions: hasPieces
      ? { count: pieces, resolution, values: engine.contributions(bounds, resolution) }
      : undefined,
    confusion: hasConfusion ? confusionOf(engine, description) : undefined,
  };
}
