// A host that misbehaves on request, and ways to harm the page's workers. Tests run on the page and in an embed.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";
import { decodeLink, encodeLink } from "../../web/formats/link/link.ts";
import { test as base, expect, Stage } from "./site.ts";

export const ENGINE = /\/worker-/;
const TYPES = { js: "text/javascript", css: "text/css", wasm: "application/wasm" };
const headersOf = (path) => ({ "Content-Type": TYPES[path.split(".").pop()] ?? "application/octet-stream" });
const half = (bytes) => bytes.subarray(0, bytes.length >> 1);

/** What a host can do in place of sending a file. */
export const WAYS = {
  missing: (response) => response.writeHead(404).end(),
  "an error page": (response) => response.writeHead(200, { "Content-Type": "text/html" }).end("<h1>Sorry</h1>"),
  "cut off": (response, bytes, path) => {
    response.writeHead(200, { ...headersOf(path), "Content-Length": bytes.length });
    response.write(half(bytes), () => response.destroy());
  },
  "half uploaded": (response, bytes, path) => response.writeHead(200, headersOf(path)).end(half(bytes)),
};
export const stalled = (response, bytes, path) => response.writeHead(200, headersOf(path)).write(half(bytes));
export const precededBy = (code) => (response, bytes, path) =>
  response.writeHead(200, headersOf(path)).end(`${code};\n${bytes}`);

/** For an engine's worker: keeps its memory in reach, and lets that grow to `globalThis.limit` bytes. */
export const limitedTo = (limit) =>
  precededBy(`globalThis.limit = ${limit};
    { const { grow } = WebAssembly.Memory.prototype, { instantiateStreaming } = WebAssembly;
      WebAssembly.Memory.prototype.grow = function (pages) {
        return grow.call(this, this.buffer.byteLength + 65536 * pages > limit ? 65536 : pages);
      };
      WebAssembly.instantiateStreaming = async (...given) => {
        const made = await instantiateStreaming(...given);
        globalThis.memory = Object.values(made.instance.exports).find((it) => it instanceof WebAssembly.Memory);
        return made;
      }; }`);

export const linkOf = (experiment, step = 0, view = undefined) =>
  encodeLink({ experiment: { version: 1, ...experiment }, step, view });

/** A table with this many rows, in two classes. */
export const tableOf = (rows) =>
  ["a,b", ...Array.from({ length: rows }, (_, i) => `${i / 4},${2 * i < rows ? "low" : "high"}`)].join("\n");

export class Visit extends Stage {
  readonly tab;
  readonly embedded;
  readonly faults;

  constructor(tab, site, embedded, faults) {
    super(embedded ? tab.locator("iframe").contentFrame() : tab, site);
    this.tab = tab;
    this.embedded = embedded;
    this.faults = faults;
  }

  /** Does not wait for anything to show. */
  async visit(link = "", attributes = "") {
    const host = `${this.site.replace("127.0.0.1", "localhost")}host?`;
    const html = `<script type="module" src="element.js"></script>
      <mlp-playground site="${this.site}" experiment="${link}" style="height: 800px" ${attributes}
        panels="data network output transport settings loss" editable="*"></mlp-playground>`;
    await this.tab.goto("about:blank");
    await this.tab.goto(this.embedded ? host + encodeURIComponent(html) : this.site + link, { waitUntil: "commit" });
  }

  async open(experiment = {}, step = 0, view = undefined) {
    await this.visit(linkOf(experiment, step, view));
    await expect(this.progress).toContainText(`step ${step.toLocaleString("en-US")}.`);
  }

  get trouble() {
    return this.page.getByRole("complementary", { name: "Trouble" });
  }

  /** Presses a button in the bar. */
  take(name) {
    return this.trouble.getByRole("button", { name }).click();
  }

  async experiment() {
    const link = this.embedded ? await this.page.locator(".open-full").getAttribute("href") : this.tab.url();
    return decodeLink(link).document;
  }

  /** Runs a function in the page, or in the embed's frame. */
  evaluate(action, argument = undefined) {
    return this.page.locator("body").evaluate(action, argument);
  }

  paste(text) {
    return this.evaluate((body, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** The latest worker whose script matches. */
  async worker(pattern = ENGINE) {
    const find = () => this.tab.workers().findLast((it) => pattern.test(it.url()));
    await expect.poll(find).toBeTruthy();
    return find();
  }

  /** Ends the latest worker as a browser would: with no event. */
  terminate() {
    return this.evaluate(() => globalThis.spawned.at(-1).terminate());
  }
}

export const test = base.extend({
  embedded: [false, { option: true }],

  /** `faults` maps a pattern of paths to one of the ways above. */
  async stage({ page, embedded }, use) {
    const faults = new Map();
    const serve = sirv("dist", { dev: true });
    const server = createServer({ maxHeaderSize: 1e6 }, (request, response) => {
      const [path, query] = request.url.split("?");
      const [, way] = [...faults].find(([pattern]) => pattern.test(path)) ?? [];
      response.setHeader("Access-Control-Allow-Origin", "*");
      if (path === "/host") response.setHeader("Content-Type", "text/html").end(decodeURIComponent(query));
      else if (way) way(response.setHeader("Cache-Control", "no-store"), readFileSync(`dist${path}`), path);
      else serve(request, response);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await page.addInitScript(() => {
      globalThis.spawned = [];
      globalThis.Worker = class extends Worker {
        constructor(...given) {
          super(...given);
          globalThis.spawned.push(this);
        }
      };
    });
    await use(new Visit(page, `http://127.0.0.1:${server.address().port}/`, embedded, faults));
    server.close().closeAllConnections();
  },
});

/** Declares the same tests for the page and for an embed. */
export function everywhere(declare) {
  for (const embedded of [false, true]) {
    test.describe(embedded ? "in an embed" : "on the page", () => {
      test.use({ embedded });
      declare(embedded);
    });
  }
}

export { expect };
