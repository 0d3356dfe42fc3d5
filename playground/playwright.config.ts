// Runs the tests against the built page, served under a path as a host might.

import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.ts";

const port = process.env.PLAYGROUND_PORT ?? "4179";
const baseURL = `http://localhost:${port}/some/path/`;

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  reporter: "list",
  // These only end a test that hangs, so they leave room for a busy machine.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL,
    // A new context costs more than most tests do. Playwright still clears the storage between them.
    reuseContext: true,
    launchOptions: launchOptions(),
    viewport: { width: 1280, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
  },
  webServer: { command: `vite preview --port ${port} --strictPort --base /some/path/`, url: baseURL },
});
