/** The native programs, whose results the page must equal. */

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

const ROOT = resolve(import.meta.dirname, "../../../..");
const RELEASE = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "release");
export const SITE = resolve(ROOT, "target/web");
const PROGRAMS = resolve(ROOT, process.env.PROGRAMS ?? RELEASE);

/** Runs a command line, such as `life - -g 4`, on an input. */
function run(line: string, input: string | Buffer) {
  const [program = "", ...args] = line.split(" ");
  const result = spawnSync(resolve(PROGRAMS, program), args, { input, maxBuffer: 1 << 28 });
  if (result.error) throw new Error(`cannot run ${program}: \`cargo build --release\` builds it`);
  return { status: result.status, out: result.stdout.toString(), err: result.stderr.toString() };
}

export function output(line: string, input: string | Buffer = "") {
  const { status, out, err } = run(line, input);
  if (status !== 0) throw new Error(`${line}: ${err}`);
  return out;
}

/** The first line of the error for a bad input, as if its file were called "pasted". */
export function complaint(line: string, input: string) {
  const { status, err } = run(line, input);
  if (status !== 1) throw new Error(`${line} ended with ${String(status)}, not 1`);
  return err.replace("error: <stdin>", "pasted").replace(/\n.*/s, "");
}

/** An RLE file without the name that the page gives to a pattern that has none. */
export function unnamed(rle: string) {
  return rle.replace(/^#N .*\n/m, "");
}

/** A pattern's cells alone, wherever they lie, after so many generations. */
export function shape(pattern: string, generations = 0) {
  return output(`life - -g ${generations} -o - --format cells`, pattern).replace(/^!.*\n/gm, "");
}
