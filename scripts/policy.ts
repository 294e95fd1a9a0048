// The Vite plugin that gives the page its Content-Security-Policy. A static host sets no headers for us, so the policy
// travels in the page. The development server needs inline styles, and goes without.
import { createHash } from "node:crypto";
import type { Plugin } from "vite";

/** Nothing inline and no other host. Compiling WebAssembly needs 'wasm-unsafe-eval', and watching workers blob:. */
const policy = (self: string, scriptHash = "") =>
  [
    "default-src 'none'",
    `script-src ${self} 'wasm-unsafe-eval' ${scriptHash}`.trim(),
    `style-src ${self}`,
    `img-src ${self}`,
    `connect-src ${self} blob:`,
    `frame-src ${self}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");

/**
 * In a sandboxed frame WebKit matches 'self' with nothing, so the page can load only this script, which the policy
 * names by its hash. It moves to a copy of the page, where it sets the same policy with the origin spelled out.
 */
const SANDBOX_SCRIPT = `if (!document.querySelector("meta[http-equiv]")) {
  const content = "${policy("SELF")}".replaceAll("SELF", new URL(location.href).origin);
  document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }));
} else if (origin === "null" && document.styleSheets.length === 0) {
  location.replace("sandboxed.html" + location.hash);
}
`;
const integrity = `sha256-${createHash("sha256").update(SANDBOX_SCRIPT).digest("base64")}`;

export const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: { "http-equiv": "Content-Security-Policy", content: policy("'self'", `'${integrity}'`) },
      injectTo: "head-prepend",
    },
    {
      tag: "script",
      attrs: { src: "./sandbox.js", defer: true, integrity, crossorigin: true },
      injectTo: "head-prepend",
    },
  ],
  generateBundle: {
    order: "post",
    handler(_, { "index.html": page }) {
      if (page?.type !== "asset") throw new Error("index.html was not built.");
      const source = String(page.source).replace(/<meta http-equiv.*?>/, "");
      this.emitFile({ type: "asset", fileName: "sandboxed.html", source });
      this.emitFile({ type: "asset", fileName: "sandbox.js", source: SANDBOX_SCRIPT });
    },
  },
};
