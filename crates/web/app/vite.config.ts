import react from "@vitejs/plugin-react";
import { VitePWA } from "vite-plugin-pwa";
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
          "default-src 'self'; img-src 'self' blob:; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; form-action 'none'",
      },
    },
  ],
};

/**
 * Keeps a copy of the whole site. A new version waits until every window of the old one is closed, so no
 * page ever mixes two. The user's work is in IndexedDB, which an update does not touch.
 */
const offline = VitePWA({
  // The page registers the worker once it has loaded all that it needs itself.
  injectRegister: false,
  manifest: {
    name: "Life",
    short_name: "Life",
    description: "Conway's Life and its kin, in worlds of any shape, with a rewind.",
    background_color: "#0d1117",
    theme_color: "#0d1117",
    icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
  },
  workbox: {
    globPatterns: ["**/*.{html,css,js,wasm}"],
    maximumFileSizeToCacheInBytes: 8 << 20,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    ignoreURLParametersMatching: [/./],
    // Other pages may lie beside the site.
    navigateFallback: null,
  },
});

export default defineConfig({
  base: "./",
  plugins: [react(), contentPolicy, offline],
  build: { outDir: "../../../target/web", emptyOutDir: true },
  worker: { format: "es" },
  test: { include: ["src/**/*.test.ts"] },
});
