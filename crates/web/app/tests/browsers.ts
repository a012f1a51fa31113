import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The browser that an environment variable names, or else the first of these on `PATH`. */
export function findBrowser(variable: string, names: [debian: string, ...others: string[]]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find((path) => existsSync(path));
  if (!found) throw new Error(`run \`apt install ${names[0]}\`, or set ${variable} to a browser`);
  return found;
}

/** The most milliseconds to wait for any one thing. Only a test that fails takes so long. */
export const WAIT = Number(process.env.WAIT ?? 120_000);
