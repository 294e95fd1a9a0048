// Locks hold in the page's state, whatever asks for the change.
import { expect, test } from "vitest";
import { catalogue } from "../../web/engine/types.ts";
import { CONTROLS, controlFor, controlIds, forbiddenChanges } from "../../web/formats/embed/controls.ts";
import { readPresentation } from "../../web/formats/embed/presentation.ts";
import { decodeLink, encodeLink } from "../../web/formats/link/link.ts";
import {
  datasetOf,
  withEdit,
  withLayer,
  withoutLayer,
  withPoints,
  withSetting,
} from "../../web/state/editing/changes.ts";
import { atRest, open } from "./page-state.ts";

const only = (...ids) => ({ "*": "locked", ...Object.fromEntries(ids.map((id) => [id, "editable"])) });
const spiral = datasetOf("spiral").defaults;

test("every setting of the engine has exactly one control, which alone may change it", () => {
  for (const section of ["data", "network", "training", "layer"]) {
    for (const key of Object.keys(catalogue.options[section])) {
      const path = section === "layer" ? `network.hidden.${key}` : `${section}.${key}`;
      const owners = controlIds.filter((id) => CONTROLS[id].paths.includes(path));
      expect(owners, path).toEqual([controlFor(path)]);
      const changed =
        section === "layer" ? withLayer(spiral, 0, { [key]: "other" }) : withSetting(spiral, section, key, "other");
      expect(forbiddenChanges(only(...owners), spiral, changed), path).toEqual([]);
      expect(forbiddenChanges({ [owners[0]]: "hidden" }, spiral, changed), path).toEqual([path]);
    }
  }
});

test("what no control sets follows the default", () => {
  expect(forbiddenChanges(only(...controlIds), spiral, { ...spiral, seed: 2 })).toEqual(["seed"]);
  expect(forbiddenChanges({ noise: "locked" }, spiral, { ...spiral, seed: 2 })).toEqual([]);
});

test("layers may come and go without bringing a width or activation that is locked", () => {
  const uneven = withLayer(spiral, 1, { width: 3 });
  expect(forbiddenChanges(only("layers"), uneven, withoutLayer(uneven, 0))).toEqual([]);
  expect(forbiddenChanges(only("width"), uneven, withoutLayer(uneven, 0))).toEqual(["network.hidden.length"]);
  expect(forbiddenChanges(only("layers"), uneven, withLayer(withoutLayer(uneven, 0), 0, { width: 9 }))).toEqual([
    "network.hidden.width",
  ]);
});

test("a mid-run change needs its control, but dropping one does not", () => {
  const rate = withEdit(spiral, { step: 5, learningRate: 0.5 });
  const weight = withEdit(spiral, { step: 5, parameter: "0.bias", index: 0, value: 1 });
  expect(forbiddenChanges(only("weights"), spiral, rate)).toEqual(["training.learningRate"]);
  expect(forbiddenChanges(only("learningRate"), spiral, weight)).toEqual(["edits.parameter"]);
  expect(forbiddenChanges(only(), weight, spiral)).toEqual([]);
});

test("with only Play enabled, nothing else changes the experiment or moves the run", async () => {
  const { playground, session, editor } = await open({ training: { epochs: 2 } }, 3, { controls: only("play") });
  const before = playground.experiment;
  playground.stepBy(1);
  playground.stepBy(-1);
  playground.restart();
  playground.newRandomStart();
  playground.setRate(0.5);
  playground.setParameter({ stage: 1, unit: 0, term: "bias" }, 2);
  await playground.pickDataset("xor");
  expect(await playground.change((it) => withPoints(it, [[0, 0, 1]]))).toBe(false);
  expect(playground.view.notice.value.details).toEqual(["Paint: locked here."]);
  await atRest(playground);
  expect([playground.experiment, session.step.value, editor.canUndo.value]).toEqual([before, 3, false]);

  session.setSpeed("instant");
  for (const _ of ["to the end", "again"]) {
    playground.toggle();
    await atRest(playground);
    expect([session.status.value, playground.experiment]).toEqual(["finished", before]);
  }
});

test("keys neither start Step's walk nor close Inspect where those are locked", async () => {
  const { playground } = await open({}, 0, { controls: only(), mode: "step", inspection: "spread" });
  playground.toggle();
  playground.view.dismiss();
  expect([playground.walk.playing.value, playground.view.inspection.value]).toEqual([false, "spread"]);
});

test("another dataset leaves a locked network and training as they were", async () => {
  const { playground } = await open({}, 0, { controls: only("dataset", "epochs") });
  const { network, training } = playground.experiment;
  await playground.pickDataset("spiral");
  expect(playground.experiment).toEqual({
    ...spiral,
    network,
    training: { ...training, epochs: spiral.training.epochs },
  });
});

test("a link opens whatever is locked, keeps its presentation, and cannot be undone into what came before", async () => {
  const { playground, editor } = await open({}, 0, { controls: only() });
  const view = { controls: only("noise"), panels: ["output"], prompt: "<b>Why?</b>", theme: "dark" };
  await playground.links.open(encodeLink({ experiment: spiral, view }), false);
  expect([playground.experiment, editor.canUndo.value]).toEqual([spiral, false]);
  expect(decodeLink(playground.link.value).view).toEqual(view);
});

test("a presentation keeps what is valid and names the rest", () => {
  const { presentation, problems } = readPresentation({
    controls: { noise: "locked", nosie: "locked", play: "off", constructor: "hidden" },
    panels: ["output", "sidebar", "output"],
    prompt: "x".repeat(401),
    theme: "sepia",
    height: 1e9,
    autoplay: "yes",
  });
  expect(presentation).toEqual({ controls: { noise: "locked" }, panels: ["output"] });
  expect(problems.map(({ path }) => path).join(" ")).toBe(
    "panels controls controls.play controls prompt theme height autoplay",
  );
  expect(problems[1].message).toBe('"nosie" is not a control');
  expect(readPresentation({ controls: [], panels: "output", prompt: null }).presentation).toEqual({});
});
