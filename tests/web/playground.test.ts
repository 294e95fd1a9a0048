import { expect, test, vi } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { reshape } from "../../web/state/editing/architecture.ts";
import { withLayer, withSetting } from "../../web/state/editing/changes.ts";
import { atRest, open } from "./page-state.ts";

async function finish(playground) {
  playground.session.setSpeed("instant");
  playground.session.play();
  await atRest(playground);
}

const widths = (playground) => playground.experiment.network.hidden.map(({ width }) => width);
const widen = (width) => (experiment) => withLayer(experiment, 0, { width });

test("a run that is paced, stepped, edited and drawn ends as the bare engine's does", async () => {
  const { playground, session } = await open({}, 7);
  session.show({ widestPictured: 64, output: true, enlarged: { stage: 1, unit: 0 }, probe: [1, 1] });
  playground.setParameter({ stage: 1, unit: 2, term: "bias" }, 0.5);
  await atRest(playground);
  session.stepBy(2);
  await vi.waitUntil(() => session.step.value === 9);
  playground.setRate(0.01);
  await atRest(playground);
  await finish(playground);

  expect(playground.experiment.edits).toEqual([
    { step: 7, parameter: "0.bias", index: 2, value: 0.5 },
    { step: 9, learningRate: 0.01 },
  ]);
  const engine = await loadEngine();
  engine.open(playground.experiment);
  const { step } = engine.advance(1e6);
  expect(await session.call("snapshot")).toEqual({ step, checksum: engine.checksum() });
});

test("a frame holds only what is on show", async () => {
  const { session } = await open();
  expect(session.frame.value.field).toBeUndefined();
  const hide = session.show({ output: true, enlarged: { stage: 9, unit: 9 } });
  await vi.waitUntil(() => session.frame.value.field);
  expect(session.frame.value).toMatchObject({ stages: undefined, enlarged: undefined });
  hide();
  session.stepBy(1);
  await vi.waitUntil(() => session.step.value === 1);
  expect(session.frame.value.field).toBeUndefined();
});

test("quick changes build on each other, and only the latest waits for the engine", async () => {
  const { playground, faults } = await open();
  for (let click = 0; click < 10; click++) void playground.change(widen(widths(playground)[0] + 1));
  await atRest(playground);
  expect(playground.session.run.value.description.stages[1].width).toBe(14);
  expect(faults.opens).toBe(3);
});

test("a refused change leaves the run, the controls and the undo history as they were", async () => {
  const { playground, session, editor } = await open({}, 20);
  expect(await playground.change(widen(-1))).toBe(false);
  await atRest(playground);
  expect(playground.view.notice.value.details.join()).toContain("Neurons: must be");
  expect([widths(playground), session.step.value, editor.canUndo.value]).toEqual([[4], 20, false]);
});

test("another dataset's loss leaves no ghost", async () => {
  const { playground, editor } = await open({}, 50);
  await playground.pickDataset("xor");
  expect(editor.ghost.value).toBeUndefined();
});

test("undo returns to the step that was left, and a drag is one entry", async () => {
  const { playground, session, editor } = await open({}, 50);
  editor.beginDrag();
  await playground.change(widen(4));
  for (const width of [5, 6, 7]) await playground.change(widen(width));
  editor.endDrag();
  expect(editor.ghost.value.steps.at(-1)).toBeGreaterThan(45);

  editor.undo();
  await atRest(playground);
  expect([widths(playground), session.step.value, editor.canUndo.value]).toEqual([[4], 50, false]);
  editor.redo();
  await atRest(playground);
  expect(widths(playground)).toEqual([7]);
});

test("a new setting starts afresh, at the rate in force and with no edited weight", async () => {
  const edits = [
    { step: 2, learningRate: 0.5 },
    { step: 3, parameter: "0.weight", index: 7, value: 1 },
    { step: 90, learningRate: 9 },
  ];
  const { playground } = await open({ edits }, 10);
  await playground.change(widen(1));
  expect(playground.experiment).toMatchObject({ edits: [], training: { learningRate: 0.5 } });
});

test("the epochs of Keep going do not follow to another dataset, but chosen ones do", async () => {
  const { playground } = await open({}, 1e6);
  playground.toggle();
  expect(playground.experiment.training.epochs).toBe(80);
  await playground.pickDataset("spiral");
  expect(playground.experiment.training.epochs).toBe(200);
  await playground.change((it) => withSetting(it, "training", "epochs", 7));
  await playground.pickDataset("moons");
  expect(playground.experiment.training.epochs).toBe(7);
});

test.each([
  ["blobs", { inputs: 2, hidden: [3], outputs: 2 }, 17],
  ["linear", { inputs: 768, hidden: [8], outputs: 768 }, 13_064],
  ["spiral", { inputs: 2, hidden: [], outputs: 5 }, 15],
])("typed ends reshape %s", async (source, architecture, parameters) => {
  const { playground, session } = await open({ data: { source } });
  await reshape(playground, architecture);
  await atRest(playground);
  expect(session.run.value.description.parameters).toBe(parameters);
});

test("one trap is replayed away; a second keeps the experiment and says so", async () => {
  const { playground, session, faults } = await open({}, 30);
  const before = await session.call("snapshot");
  faults.left = 1;
  session.show({ output: true });
  await vi.waitUntil(() => session.frame.value.field);
  expect([faults.connections, await session.call("snapshot")]).toEqual([2, before]);

  faults.left = 1;
  session.play();
  await vi.waitUntil(() => session.failure.value?.includes("unreachable"));
  session.supervisor.resume();
  await vi.waitUntil(() => session.supervisor.holder);
  await finish(playground);
  expect([session.failure.value, session.status.value]).toEqual([undefined, "finished"]);
});
