import { defineConfig } from "@playwright/test";
import quick from "../../playwright.config.ts";

// One worker takes the soak, which is first and mostly idle. The other takes every other file in turn.
export default defineConfig(quick, {
  testDir: ".",
  workers: 2,
  // These limits only end a test that hangs, so they leave room for a slow and busy machine.
  timeout: 2 * 60 * 60_000,
  expect: { timeout: 120_000 },
  use: { actionTimeout: 120_000, navigationTimeout: 120_000 },
  projects: [
    { name: "soak", testMatch: "soak.spec.ts" },
    { name: "stress", testIgnore: "soak.spec.ts" },
  ],
});
