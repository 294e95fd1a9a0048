// Changes that overtake one another, and the undo history that they leave.
import { expect, test, vi } from "vitest";
import { encodeLink } from "../../web/formats/link/link.ts";
import { Comparison } from "../../web/state/compare/comparison.ts";
import { withLayer, withSetting } from "../../web/state/editing/changes.ts";
import { atRest, open } from "./page-state.ts";
import { opened } from "./runs.ts";

const widthOn = ({ session }) => session.run.value.description.stages[1].width;
const widen = (width) => (experiment) => withLayer(experiment, 0, { width });

/** The width after each Undo, until there is none. */
async function undoAll(playground) {
  const widths = [];
  while (playground.editor.canUndo.value && widths.length < 300) {
    playground.editor.undo();
    await atRest(playground);
    widths.push(widthOn(playground));
  }
  return widths;
}

test("a change that waits for the engine survives the refusal of the next", async () => {
  const { playground } = await open();
  const made = await Promise.all([5, 6, -1].map((width) => playground.change(widen(width))));
  expect([made, widthOn(playground)]).toEqual([[true, true, false], 6]);
  expect(await undoAll(playground)).toEqual([5, 4]);
});

test.each([
  [[-1, 6], [4]],
  [
    [5, -1, 6],
    [5, 4],
  ],
])("Undo passes over the impossible one of the quick changes %j", async (widths, undone) => {
  const { playground } = await open();
  await Promise.all(widths.map((width) => playground.change(widen(width))));
  expect(await undoAll(playground)).toEqual(undone);
});

test("a drag that begins with a refused value can be undone", async () => {
  const { playground, editor } = await open();
  editor.beginDrag();
  for (const width of [-1, 6, 7]) await playground.change(widen(width));
  editor.endDrag();
  expect(await undoAll(playground)).toEqual([4]);
});

test("Undo goes back 200 changes", async () => {
  const { playground } = await open({ data: { source: "circle", samples: 10 } });
  for (let width = 5; width <= 210; width++) void playground.change(widen(width));
  await atRest(playground);
  const widths = await undoAll(playground);
  expect([widths.length, widths.at(-1)]).toEqual([200, 10]);
});

test.each(["step", "compare"])("an Undo in %s brings back a playing run at rest, at its step", async (mode) => {
  const { playground, session, editor } = await open({ training: { epochs: 1e5 } }, 300);
  session.setSpeed("slow");
  session.play();
  await playground.change(widen(5));
  playground.setMode(mode);
  editor.undo();
  await atRest(playground);
  expect([widthOn(playground), session.restingStep.value]).toEqual([4, 300]);
});

test("a link that plays does so from any mode", async () => {
  const { playground, session } = await open({}, 0, { mode: "compare" });
  await playground.links.open(encodeLink({ experiment: { version: 1 } }), true);
  expect([playground.view.mode.value, session.playing.value]).toEqual(["train", true]);
});

test("of two links, the later wins even if the earlier is slower to read", async () => {
  const { playground } = await open();
  const later = encodeLink({ experiment: { version: 1, data: { source: "moons" } }, step: 0 });
  await Promise.all(["#dataset=xor", later].map((link) => playground.links.open(link, false)));
  expect(playground.experiment.data.source).toBe("moons");
});

test("after weights from a file, a compared run opens with the loss that it showed", async () => {
  const { playground, session } = await open({ training: { epochs: 1 } });
  const initSeed = 2 ** 32 + 4;
  const { engine } = await opened({ ...playground.experiment, initSeed: 77 });
  session.loadedWeights.set(initSeed, { name: "mine.safetensors", tensors: engine.tensors() });
  await playground.change((it) => ({ ...withSetting(it, "data", "samples", 50), initSeed }));

  const comparison = new Comparison(playground);
  comparison.setAxes([{ setting: "training.learningRate", values: [0.1] }]);
  const stop = comparison.follow();
  await vi.waitUntil(() => comparison.ended.value === 5, { timeout: 30_000 });
  stop();
  for (const [start, { checksum }] of comparison.outcomes.value[0].trials.entries()) {
    await comparison.open({ cell: 0, start });
    await atRest(playground);
    expect(await session.call("snapshot")).toMatchObject({ checksum });
  }
});
