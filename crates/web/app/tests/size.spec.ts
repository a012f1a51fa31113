import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";

const SITE = join(import.meta.dirname, "../../../../target/web");

test("the site is under 750 kB gzipped", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length);
  const total = files.reduce((sum, size) => sum + size);
  console.log(`${total.toLocaleString("en")} bytes in ${files.length} files`);
  expect(total).toBeLessThan(750_000);
});
