import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/browser/site";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: { launchOptions, serviceWorkers: "block", viewport: { width: 1400, height: 900 } },
});
