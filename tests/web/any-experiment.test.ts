// Experiments drawn at random: each trains or is refused, and nothing that is asked of it traps or changes it.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { edits, experimentsOf, GENERATED, tables } from "./drawn-experiments.ts";

const [whole, handled] = [await loadEngine(), await loadEngine()];
const experiments = fc.oneof({ weight: 3, arbitrary: experimentsOf(...GENERATED) }, experimentsOf("table"));

function open(engine, experiment, table) {
  engine.setTable("table", table);
  return engine.open(experiment);
}

function glance(engine, { stages, view, bounds }) {
  const units = stages.map(({ width }, stage) => ({ stage, first: 0, count: width }));
  engine.histograms(units, 4);
  engine.confusion("validation");
  if (view !== "table") engine.pictures(units, bounds, 3);
}

function askEverything(engine, description) {
  const { inside } = engine;
  const { stages, view, bounds, rows, trainRows } = description;
  glance(engine, description);
  for (const ask of ["history", "diagnose", "examples", "predictions", "preparation", "startingTensors"]) engine[ask]();
  for (const ask of ["layerStatistics", "morph", "collapse"]) inside[ask]();
  for (const split of ["train", "validation", "test"]) engine.judge(split, 20, 3);
  engine.scores(false);
  engine.predict(engine.rowsOf("all").columns.map(({ values }) => values));
  engine.profileColumns();
  engine.strongestRows(stages.length - 1, 0, 3);
  if (view !== "table") engine.probePoint([1e6, -1e6]);
  if (view === "curve") inside.pieces(stages.length - 1, bounds, 5);
  if (trainRows === 0) return;
  engine.probeRow(rows - 1);
  engine.preparedRow(rows - 1);
  for (const training of [true, false]) inside.trace({ row: rows - 1, batch: !training, training, redraw: 1 });
  inside.followParameter({ row: -1, batch: true, training: true, redraw: 0 }, stages[1].weight, 0, 0.01);
  for (const kind of ["constant", "linear", "forest"]) engine.baseline(kind);
}

const stateOf = (engine) => [engine.progress(), engine.checksum(), engine.scores(true)];

test("each is refused with a reason, or ends on finite weights that slicing and looking do not change", async () => {
  const outcomes = { refused: 0, finished: 0, diverged: 0 };
  const trains = fc.property(experiments, tables, (experiment, table) => {
    const opened = open(whole, experiment, table);
    if (!opened.ok) {
      outcomes.refused++;
      expect(opened.problems[0].path).toMatch(/^(data|network|training|edits)\b/);
      return;
    }
    outcomes[whole.advance(Number.POSITIVE_INFINITY).status]++;
    expect(whole.tensors().every(({ values }) => values.every(Number.isFinite))).toBe(true);

    open(handled, opened.experiment, table);
    do glance(handled, opened.description);
    while (handled.advance(7).status === "training");
    expect(stateOf(handled)).toEqual(stateOf(whole));
  });
  await fc.assert(trains, { seed: 1, numRuns: 1500 });
  for (const count of Object.values(outcomes)) expect(count).toBeGreaterThan(10);
});

test("seeks, later edits and every question leave it the run that its document describes", async () => {
  const moves = fc.array(fc.record({ to: fc.nat(45), edit: fc.option(edits, { freq: 2 }) }), {
    minLength: 1,
    maxLength: 3,
  });
  const isItsDocument = fc.property(experiments, tables, moves, (drawn, table, moves) => {
    let opened = open(handled, drawn, table);
    fc.pre(opened.ok);
    for (const { to, edit } of moves) {
      const { experiment } = opened;
      const revised = edit && handled.open({ ...experiment, edits: [...experiment.edits, edit] });
      if (revised?.ok) opened = revised;
      handled.advance(to - handled.rewind(to).step);
      askEverything(handled, opened.description);
    }
    handled.advance(Number.POSITIVE_INFINITY);
    whole.open({ version: 1 }); // so that nothing is kept of an earlier run
    open(whole, opened.experiment, table);
    whole.advance(Number.POSITIVE_INFINITY);
    expect(stateOf(handled)).toEqual(stateOf(whole));
  });
  await fc.assert(isItsDocument, { seed: 1, numRuns: 250 });
});
