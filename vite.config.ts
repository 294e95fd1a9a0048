import { defineConfig } from "vite";
import { element } from "./scripts/element.ts";
import { contentSecurityPolicy } from "./scripts/policy.ts";
import { completeSite, noteModules } from "./scripts/site.ts";

// The engine's loader imports this of Node's, in a branch that a browser never takes.
const rolldownOptions = { external: ["module"] };

export default defineConfig({
  root: "web/app",
  base: "./",
  publicDir: "../../build/public",
  cacheDir: "../../node_modules/.vite",
  plugins: [contentSecurityPolicy, element, noteModules(), completeSite],
  worker: { format: "es", plugins: () => [noteModules()], rolldownOptions },
  build: {
    outDir: "../../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions,
  },
});
