import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { adviceFor } from "../engine/advice.ts";
import { type Engine, loadEngine } from "../engine/engine.ts";
import { assembleResult, type Result } from "../engine/result.ts";
import { Slicer } from "../engine/trainer/pacing.ts";
import { catalogue, type Description, type Progress } from "../engine/types.ts";
import { type Model, modelOf, weightsFile } from "../formats/export/recipe.ts";
import { encodeLink } from "../formats/link/link.ts";
import { MOST_WEIGHT_BYTES } from "../formats/saved/safetensors.ts";
import { readSaved } from "../formats/saved/saved.ts";
import { PREPARED_DIFFERENTLY, readWeights, type Weights } from "../formats/saved/weights.ts";
import { count } from "../formats/table/notices.ts";
import type { TrainOptions } from "./arguments.ts";
import { loadData } from "./data.ts";
import { isSavedFile, readDocument } from "./document.ts";
import { checkWritable, readWith, replaceFile } from "./files.ts";
import { describeProblems, describeRun, say, summarise } from "./messages.ts";

const REPORT_MS = 2000;

export async function train(options: TrainOptions, site: URL): Promise<Result["status"]> {
  const { document: given, table, start } = await readDocument(options);
  const weights = options.weights === undefined ? start : await readWeightsFile(options.weights);
  // Weights may be trained further in place, but not those inside a saved experiment.
  const inputs = [options.experiment, options.data, options.weights?.match(/.*\.mlp$/i)?.[0]];
  if (options.save !== undefined) await checkWritable(options.save, inputs);

  const engine = await loadEngine();
  const { document, notices } = await loadData(engine, given, { ...options, table }, site);
  const opened = engine.open(document, weights?.tensors);
  if (!opened.ok) throw new Error(describeProblems(opened.problems));
  if (opened.description.trainRows === 0) throw new Error("The experiment has no rows to train on.");
  for (const { message } of notices(opened.description.targets)) say(message);
  const model = modelOf(opened, engine.preparation(), catalogue.activations);
  if (weights) noticeMismatch(weights, model);
  say(describeRun(opened.description));

  const end = runToEnd(engine, opened.description);
  if (end.stoppedEarly) say("Stopped early: the validation loss no longer improved.");
  const [diagnosis] = engine.diagnose();
  if (diagnosis) {
    const { sentence, fix } = adviceFor(diagnosis, { ...opened, divergedAt: end.divergedAt });
    say(`${sentence} ${fix.label}.`);
  }
  if (end.status === "diverged") {
    if (options.save !== undefined) say(`Nothing was saved to ${options.save}.`);
  } else if (options.save !== undefined) {
    await replaceFile(options.save, weightsFile(model, engine.tensors()));
    say(`Saved the weights to ${options.save}, as safetensors.`);
  }

  const view = weights && { weights: weights.name ?? "a file" };
  const result = assembleResult(engine, opened, encodeLink({ experiment: opened.experiment, view }));
  process.stdout.write(`${options.json ? JSON.stringify(result, null, 2) : summarise(result)}\n`);
  return result.status;
}

function readWeightsFile(path: string): Promise<Weights> {
  const read = (bytes: Uint8Array) => ({
    ...readWeights(isSavedFile(path, bytes) ? readSaved(bytes).weights : bytes),
    name: basename(path),
  });
  const limit = { what: "weights, even as float64,", bytes: 2 * MOST_WEIGHT_BYTES };
  return readWith(path, read, (start) => (isSavedFile(path, start) ? undefined : limit));
}

/** Weights that fit may still come from another model. Our own files say so. */
function noticeMismatch({ name, network, preparation }: Weights, { experiment, recipe }: Model): void {
  const differences = [
    network !== undefined && !isDeepStrictEqual(network, experiment.network) && "Their network has other settings.",
    preparation !== undefined && preparation !== JSON.stringify(recipe) && PREPARED_DIFFERENTLY,
  ].filter(Boolean);
  if (differences.length > 0) say(`The weights of ${name} come from another experiment. ${differences.join(" ")}`);
}

/** Trains in slices, reporting between them. Slicing never changes a run. */
function runToEnd(engine: Engine, { stepsPerEpoch, totalSteps }: Description): Progress {
  const started = performance.now();
  let reported = started;
  let progress = engine.progress();
  const slicer = new Slicer(engine);
  while (progress.status === "training") {
    progress = slicer.advance();
    const now = performance.now();
    if (now - reported < REPORT_MS) continue;
    reported = now;
    const epoch = `${Math.ceil(progress.step / stepsPerEpoch)} of ${Math.ceil(totalSteps / stepsPerEpoch)}`;
    say(`Epoch ${epoch}: training loss ${engine.scores(false).train.loss.toPrecision(4)}`);
  }
  say(`Took ${((performance.now() - started) / 1000).toFixed(2)} s for ${count(progress.step, "step")}.`);
  return progress;
}
