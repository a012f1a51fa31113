import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const PORT = Number(process.env.PORT ?? 4317);
/** The site must work under any path, so it is tested under one. */
const PATH = "/any/path/";
const SITE = `http://127.0.0.1:${PORT}${PATH}`;

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  if (!found)
    throw new Error("no Chromium on PATH: `apt install chromium`, or set CHROMIUM to one");
  return found;
}

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "e2e", testMatch: "*.spec.ts" },
    { name: "bench", testMatch: "bench.ts" },
    { name: "screenshot", testMatch: "screenshot.ts" },
  ],
  // Tests wait for states and never for times, so a slow machine needs only patience.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: SITE,
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${PATH}`,
    url: SITE,
    // A server that is killed outright leaves its lock to the next run.
    gracefulShutdown: { signal: "SIGTERM", timeout: 5000 },
  },
});
