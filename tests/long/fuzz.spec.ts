// The fuzzers run here, so that they share the half hour with the soak.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "@playwright/test";

test("the fuzzers find nothing", async () => {
  const [status] = await once(spawn("npm", ["run", "test:fuzz"], { stdio: "inherit" }), "exit");
  expect(status).toBe(0);
});
