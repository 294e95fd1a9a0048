import { describe, expect, test } from "vitest";
import { adviceFor } from "../../web/engine/advice.ts";
import { catalogue } from "../../web/engine/types.ts";
import { asItRan } from "../../web/state/diagnosis/treatment.ts";
import { helped, judgedAt } from "../../web/state/diagnosis/verdict.ts";
import { atRest, open } from "./page-state.ts";
import { layers, opened, outcome } from "./runs.ts";
import { sickRuns } from "./sick-runs.ts";

const advise = (sick) => adviceFor(sick.diagnoses[0], { ...sick, divergedAt: sick.progress.divergedAt });

test.each(sickRuns)("%s is traced to %s, and its fix helps (run %#)", async (id, cause, experiment) => {
  const sick = await outcome(experiment);
  expect(sick.diagnoses[0]).toMatchObject({ id, cause });
  const { sentence, fix } = advise(sick);
  expect(sentence).not.toMatch(/undefined|NaN|Infinity/);
  expect(helped(sick, await outcome(fix.apply(sick.experiment), judgedAt(sick)))).toBe(true);
});

test("a penalty that causes an explosion is named, with what it does", async () => {
  const sick = await outcome({ training: { optimizer: "sgd", learningRate: 0.3, l2: 10 } });
  expect(advise(sick).sentence).toMatch(/the L2 penalty of 10 .* multiplies each weight by −2 /);
});

test("a fix that changes nothing, or ends no better than guessing, has not helped", async () => {
  const stalled = await outcome({ network: { hidden: [] } });
  const diverged = await outcome({ training: { optimizer: "sgd", learningRate: 0.3, l2: 10 } });
  expect(helped(stalled, stalled)).toBe(false);
  expect(helped(diverged, stalled)).toBe(false);
  expect(helped(stalled, diverged)).toBe(false);
});

test("dead units are the ones whose values are zero on every training row", async () => {
  const { engine } = await opened({ network: { hidden: layers(2, 8, "relu") }, training: { learningRate: 1 } });
  engine.advance(Number.POSITIVE_INFINITY);
  const [{ id, stage, units }] = engine.diagnose();
  const [{ means }] = engine.histograms([{ stage, first: 0, count: 8 }], 1);
  expect(id).toBe("dead-units");
  expect([...units]).toEqual([...means.keys()].filter((unit) => means[unit] === 0));
});

test("a rewound run has the diagnoses that it had at that step", async () => {
  const [, , experiment] = sickRuns.find(([id]) => id === "overfitting");
  const { engine } = await opened(experiment);
  engine.advance(Number.POSITIVE_INFINITY);
  for (const step of [10, 60, 700]) {
    engine.advance(step - engine.rewind(step).step);
    expect(engine.diagnose()).toEqual((await outcome(experiment, step)).diagnoses);
  }
});

describe.each(catalogue.datasets.filter(({ group }) => group !== "own"))("$id as it comes", ({ id: source }) => {
  test("has no diagnosis at any time, over ten seeds", { timeout: 300_000 }, async () => {
    const { engine } = await opened({ data: { source } });
    for (let seed = 1; seed <= 10; seed++) {
      engine.open({ version: 1, seed, data: { source } });
      for (let progress = engine.progress(); progress.status === "training";) {
        progress = engine.advance(Math.max(50, progress.step >> 1));
        expect(engine.diagnose(), `seed ${seed}, step ${progress.step}`).toEqual([]);
      }
    }
    engine.dispose();
  });
});

test("a fix starts from the rate in force, and stops at the step where the sick run stood", async () => {
  const edits = [{ step: 20, learningRate: 30 }];
  const { playground, session, editor } = await open({ edits }, 400);
  const { treatment } = playground;
  const { history, progress } = session.frame.value;
  const sick = { ...session.run.value, experiment: asItRan(playground.experiment, 400), ...progress };
  session.setSpeed("instant");
  await treatment.try(adviceFor(treatment.diagnosis.value, sick).fix);
  await atRest(playground);
  expect(playground.experiment).toMatchObject({ training: { learningRate: 0.03 }, edits: [] });
  expect([session.step.value, editor.ghost.value]).toEqual([400, history]);
  expect(helped(treatment.attempt.value.before, { ...session.run.value, ...session.frame.value })).toBe(true);
});
