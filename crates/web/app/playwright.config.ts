import { defineConfig } from "@playwright/test";

import { findBrowser, WAIT } from "./tests/browsers";

const PORT = Number(process.env.PORT ?? 4317);
/** The site must work under any path, so it is tested under one. */
const PATH = "/any/path/";
const SITE = `http://127.0.0.1:${PORT}${PATH}`;

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "e2e", testMatch: "*.spec.ts" },
    { name: "bench", testMatch: "bench.ts" },
    { name: "screenshot", testMatch: "screenshot.ts" },
  ],
  // Tests wait for states and never for times, so a slow machine needs only patience.
  timeout: Math.max(600_000, WAIT),
  expect: { timeout: WAIT },
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: SITE,
    actionTimeout: WAIT,
    // Nothing then plays unasked, which saves time, and a pixel is always over the same cell.
    contextOptions: { reducedMotion: "reduce" },
    // Its cache would hide the network from the tests that take that away.
    serviceWorkers: "block",
    viewport: { width: 1280, height: 800 },
    launchOptions: {
      executablePath: findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${PATH}`,
    url: SITE,
    timeout: WAIT,
    // A server that is killed outright leaves its lock to the next run.
    gracefulShutdown: { signal: "SIGTERM", timeout: 5000 },
  },
});
