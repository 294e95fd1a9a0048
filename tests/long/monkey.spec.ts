import { expect, test } from "../e2e/site.ts";
import { ACTIONS } from "./actions.ts";
import { Monkey } from "./monkey.ts";

const SEED = process.env.MONKEY_SEED ?? "1";
const COUNT = Number(process.env.MONKEY_ACTIONS ?? 5000);

test(`${COUNT} random actions bring no error, no stale number and no lost work`, async ({ stage }) => {
  const began = performance.now();
  const monkey = await Monkey.on(stage, SEED);
  await stage.open();
  await monkey.run(COUNT);
  const { actions, checks } = monkey;
  console.log({ seed: SEED, seconds: Math.round((performance.now() - began) / 1000), actions, checks });

  // A control that was renamed would otherwise just be left alone.
  expect(Object.keys(actions)).toEqual(expect.arrayContaining([...Object.keys(ACTIONS), "refusal"]));
  expect(Object.keys(checks).sort()).toEqual(["comparison", "numbers", "reload", "saving", "undo"]);
});
