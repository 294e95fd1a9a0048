// Serves the built site from a subfolder, as a course's host would, and names the page's parts for the tests.
import { once } from "node:events";
import { createServer } from "node:http";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";
import { decodeLink, encodeLink } from "../../web/formats/link/link.ts";

const FOLDER = "/some/course";

export class Stage {
  readonly page;
  readonly site;

  constructor(page, site) {
    this.page = page;
    this.site = site;
  }

  /** Opens the first screen, or an experiment at rest at `step`. */
  async open(experiment?, step = 0) {
    await this.page.goto(
      this.site + (experiment ? encodeLink({ experiment: { version: 1, ...experiment }, step }) : ""),
    );
    await expect(this.architecture).toBeVisible();
  }

  get architecture() {
    return this.page.getByRole("textbox", { name: "Architecture" });
  }

  get progress() {
    return this.page.getByRole("status", { name: "Progress" });
  }

  get notice() {
    return this.page.locator(".notice");
  }

  get loss() {
    return this.page.getByRole("region", { name: "Loss" }).locator(".legend");
  }

  /** What the address holds. */
  get linked() {
    return decodeLink(this.page.url());
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async type(name, text) {
    const field = this.page.getByRole("textbox", { name, exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  /** Pastes text with no field in focus. */
  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async pick(dataset) {
    await this.button(/^Data:/).click();
    await this.page.getByRole("dialog").getByRole("button", { name: dataset, exact: true }).click();
    if (!dataset.startsWith("Draw")) await this.button("Close").click();
  }

  /** Trains at Instant until the run ends, and answers with the announced validation score. */
  async finish() {
    await this.page.getByRole("radio", { name: "Instant" }).check();
    if (await this.button("Play").isVisible()) await this.button("Play").click();
    await expect(this.progress).toContainText("Finished");
    return Number(/([\d.]+)%? on unseen/.exec(await this.progress.textContent())?.[1]);
  }

  /** Such as "Checksum at step 520: 0123abcd". */
  async checksum() {
    await this.button("Share").click();
    const text = await this.page.getByText(/^Checksum at step/).textContent();
    await this.button("Close").click();
    return text;
  }

  /** Drags across the output, between places given as shares of its width and height. */
  async stroke([x1, y1], [x2, y2]) {
    const { x, y, width, height } = await this.page.locator(".easel").boundingBox();
    await this.page.mouse.move(x + x1 * width, y + y1 * height);
    await this.page.mouse.down();
    await this.page.mouse.move(x + x2 * width, y + y2 * height, { steps: 4 });
    await this.page.mouse.up();
  }

  /** The pixels of a canvas, to tell whether a picture changed. */
  pixels(selector) {
    return this.page
      .locator(selector)
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  }
}

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const serve = sirv("dist");
      const server = createServer((request, response) => {
        if (!request.url.startsWith(FOLDER)) return response.writeHead(404).end();
        request.url = request.url.slice(FOLDER.length);
        serve(request, response);
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      await use(`http://127.0.0.1:${server.address().port}${FOLDER}/`);
      server.close();
    },
    { scope: "worker" },
  ],

  // Any exception or breach of the Content-Security-Policy fails the test.
  async stage({ page, site }, use) {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
    await use(new Stage(page, site));
    expect(errors).toEqual([]);
  },
});

export { expect };
