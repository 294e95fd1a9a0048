import { Monkey } from "../long/monkey.ts";
import { test } from "./site.ts";

test("150 random actions bring no error, no stale number and no lost work", async ({ stage }) => {
  test.setTimeout(600_000);
  const monkey = await Monkey.on(stage, process.env.MONKEY_SEED ?? "short");
  await stage.open();
  await monkey.run(150);
});
