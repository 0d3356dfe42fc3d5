import { defineConfig } from "@playwright/test";

import { launchOptions } from "../playground/scripts/browser.js";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/npm/test-results",
  globalSetup: "./tests/install.ts",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 300_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions: launchOptions() },
});
