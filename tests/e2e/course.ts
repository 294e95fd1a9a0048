// A course's pages on a second origin, with embeds in them.
import { FEW_CONTROLS } from "../../web/formats/embed/controls.ts";
import { encodeLink } from "../../web/formats/link/link.ts";
import { serveCourse } from "../browsers/course.ts";
import { test as base, expect, Stage } from "./site.ts";

export const XOR = { version: 1, data: { source: "xor" } };
export const ENDLESS = { ...XOR, training: { epochs: 100_000 } };
export const ONLY_PLAY = { ...FEW_CONTROLS, play: "editable" };

export const linkTo = (experiment, view = {}) => encodeLink({ experiment, view });
export const element = (experiment, attributes = "") =>
  `<mlp-playground experiment='${JSON.stringify(experiment)}' ${attributes}></mlp-playground>`;
export const iframe = (address, attributes = "") =>
  `<iframe src="${address}" title="Embed" width="700" height="500" ${attributes}></iframe>`;

class Course {
  readonly page;
  readonly server;

  constructor(page, server) {
    this.page = page;
    this.server = server;
  }

  /** Opens a page with the element's script, and answers with the first embed's parts. */
  async open(html, { site = this.server.site, strict = false } = {}) {
    await this.page.goto(
      this.server.publish(`<script type="module" src="${site}element.js"></script>${html}`, { strict }),
    );
    return this.embed(0);
  }

  embed(index) {
    return new Stage(this.page.locator("iframe").nth(index).contentFrame(), this.server.site);
  }

  /** The details of the events of one type so far. */
  events(type) {
    return this.page.evaluate((type) => heard.filter((it) => it.type === type).map((it) => it.detail), type);
  }

  /** Waits for an event, counting from 1. */
  async event(type, count = 1) {
    await expect.poll(async () => (await this.events(type)).length).toBeGreaterThanOrEqual(count);
    return (await this.events(type))[count - 1];
  }

  call(method) {
    return this.page.locator("mlp-playground").evaluate((it, method) => it[method](), method);
  }
}

export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serveCourse();
      await use(server);
      server.close();
    },
    { scope: "worker" },
  ],

  async course({ page, server }, use) {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.addInitScript(() => {
      globalThis.heard = [];
      const note = ({ type, detail, target }) => target.localName === "mlp-playground" && heard.push({ type, detail });
      for (const type of ["ready", "progress", "finish", "error"]) addEventListener(type, note, true);
    });
    server.requests.length = 0;
    await use(new Course(page, server));
    expect(errors).toEqual([]);
  },
});

export { expect };
