import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vitest/config";

/** The built page may reach nothing but its own files. The dev server needs inline scripts. */
const contentPolicy: Plugin = {
  name: "content-policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: {
        "http-equiv": "Content-Security-Policy",
        content:
          "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; form-action 'none'",
      },
    },
  ],
};

export default defineConfig({
  base: "./",
  plugins: [react(), contentPolicy],
  build: { outDir: "../../../target/web", emptyOutDir: true },
  worker: { format: "es" },
  test: { include: ["src/**/*.test.ts"] },
});
