/** Prints what a 1024×1024 soup costs, and the rate of a census. It asserts no time. */

import { expect } from "@playwright/test";

import { describeSpeed, notchOf } from "../src/stage/speeds";
import { MOVING, test } from "./app";
import { output } from "./native";

const SECONDS = 5;
const SOUPS = 30_000;
const SPEEDS = [60, 120, 960, 15_360];

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds. */
  ts: number;
  dur?: number;
}

test.use({ ...MOVING, viewport: { width: 1440, height: 1240 } });

test("a 1024×1024 soup", async ({ app, page, browser }) => {
  const soup = Buffer.from(output("life generate 1024x1024 --seed 1"));
  const worker = page.workers()[0];
  if (!worker) throw new Error("there is no worker");
  await worker.evaluate(() => {
    const { prototype } = OffscreenCanvasRenderingContext2D;
    prototype.putImageData = new Proxy(Reflect.get(prototype, "putImageData"), {
      apply(paint, context, args) {
        performance.mark("paint");
        Reflect.apply(paint, context, args);
      },
    });
  });
  const paints = () => worker.evaluate(() => performance.getEntriesByName("paint").length);
  const generation = async () => Number((await app.step.inputValue()).replaceAll(",", ""));

  const rows: Record<string, object> = {};
  for (const speed of SPEEDS) {
    await app.open(`${speed}.rle`, soup);
    await expect(app.title).toHaveText(`${speed}.rle`);
    await page.getByLabel("Speed").fill(String(notchOf(speed)));
    await browser.startTracing(page, { categories: ["blink.user_timing", "toplevel"] });
    await app.click("Play");
    await page.evaluate(() => performance.mark("start"));
    const [start, first, painted] = [performance.now(), await generation(), await paints()];
    await page.waitForTimeout(1000 * SECONDS);
    const [end, last, frames] = [performance.now(), await generation(), (await paints()) - painted];
    await page.evaluate(() => performance.mark("end"));
    await app.click("Pause");
    const trace = (await browser.stopTracing()).toString();
    const { traceEvents } = JSON.parse(trace) as { traceEvents: TraceEvent[] };
    const tasks = mainThreadTasks(traceEvents);

    const round = (value: number) => Number(value.toFixed(1));
    rows[describeSpeed(speed)] = {
      "generations/s": round((1000 * (last - first)) / (end - start)),
      "frames/s": round((1000 * frames) / (end - start)),
      "main thread, ms a frame": round(tasks.reduce((sum, task) => sum + task) / frames),
      "longest task, ms": round(Math.max(...tasks)),
    };
  }
  console.table(rows);
});

test("a census on one thread, beside the program's", async ({ app, page }) => {
  await page.evaluate(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));
  await app.click("Pause", "Soup");
  await page.getByLabel("Soups", { exact: true }).fill(String(SOUPS));
  const best = { browser: Infinity, native: Infinity };
  for (const root of ["a", "b", "c"]) {
    await page.getByLabel("Root").fill(root);
    const start = performance.now();
    const [summary = ""] = output(`life census --soups ${SOUPS} --seed ${root} --threads 1`).split(
      "\n",
    );
    const middle = performance.now();
    await app.click("Search soups");
    await page.waitForFunction((text) => document.body.textContent.includes(text), summary, {
      polling: 50,
    });
    best.native = Math.min(best.native, middle - start);
    best.browser = Math.min(best.browser, performance.now() - middle);
  }
  console.table({
    "soups/s in the browser": Math.round((1000 * SOUPS) / best.browser),
    "soups/s in the program": Math.round((1000 * SOUPS) / best.native),
    "share (the target is 0.33)": Number((best.native / best.browser).toFixed(2)),
  });
});

/** The milliseconds of every task that the page's main thread ran between the two marks. */
function mainThreadTasks(events: TraceEvent[]) {
  const find = (mark: string) => events.find(({ name }) => name === mark);
  const [start, end] = [find("start"), find("end")];
  if (!start || !end) throw new Error("the trace lacks its marks");
  const spans = events
    .filter(({ pid, tid }) => pid === start.pid && tid === start.tid)
    .filter(({ ts }) => start.ts < ts && ts < end.ts)
    .map(({ ts, dur = 0 }) => ({ from: ts, to: ts + dur }))
    .sort((a, b) => a.from - b.from || b.to - a.to);
  // Spans nest, and only the outermost count.
  const tasks: number[] = [];
  let busyUntil = 0;
  for (const { from, to } of spans) {
    if (from < busyUntil) continue;
    tasks.push((to - from) / 1000);
    busyUntil = to;
  }
  return tasks;
}
