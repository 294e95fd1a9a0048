// Times a page or a frame from a press, or from its loading, to the paint that shows the result.

/** Runs in the frame. Answers with the time of day at which some element matches, and has been painted. */
async function shown([selector, pattern]) {
  do await new Promise(requestAnimationFrame);
  while (![...document.querySelectorAll(selector)].some(({ textContent }) => textContent.match(pattern)));
  await new Promise((resolve) => scheduler.postTask(resolve, { priority: "user-blocking" }));
  return performance.timeOrigin + performance.now();
}

/** Runs in the frame. */
function nextPress() {
  const press = new Promise((resolve) => {
    for (const type of ["pointerdown", "keydown", "drop"])
      addEventListener(type, resolve, { once: true, capture: true });
  });
  return { at: press.then(({ timeStamp }) => performance.timeOrigin + timeStamp) };
}

/** Runs in the frame. */
function fileIn([name, base64]) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
  return transfer;
}

export class Stopwatch {
  /** Milliseconds, by feature. */
  readonly times = {};
  page;
  frame;
  readonly browser;
  readonly address: (link: string) => string;
  readonly embedded: boolean;

  /** `address` gives the page that shows a link: the playground, or a course's page that embeds it. */
  constructor(browser, address: (link: string) => string, embedded: boolean) {
    this.browser = browser;
    this.address = address;
    this.embedded = embedded;
  }

  /** In a new tab, with nothing cached. */
  async open(feature: string | undefined, link: string, selector: string, pattern = /(?:)/) {
    await this.page?.close();
    this.page = await this.browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
    this.page.setDefaultTimeout(120_000);
    const framed = this.embedded && this.page.waitForEvent("framenavigated", (frame) => frame.url().includes("#"));
    await this.page.goto(this.address(link), { waitUntil: "commit" });
    this.frame = (await framed) || this.page.mainFrame();
    const end = await this.wait(selector, pattern);
    if (feature) this.times[feature] = end - (await this.page.evaluate(() => performance.timeOrigin));
  }

  wait(selector: string, pattern = /(?:)/) {
    const late = this.page.waitForTimeout(300_000).then(() => Promise.reject(new Error(`No ${selector} ${pattern}`)));
    return Promise.race([this.frame.evaluate(shown, [selector, pattern.source]), late]);
  }

  async #time(feature: string, act: () => Promise<void>, end: () => Promise<number>) {
    await this.page.waitForTimeout(300); // nobody acts in the instant that the last result shows
    const press = await this.frame.evaluateHandle(nextPress);
    const [ended] = await Promise.all([end(), act()]);
    this.times[feature] = ended - (await press.evaluate(({ at }) => at));
    if (this.times[feature] < 0) throw new Error(`"${feature}" showed before it was asked for.`);
  }

  until(feature: string, act: () => Promise<void>, selector: string, pattern?: RegExp) {
    return this.#time(feature, act, () => this.wait(selector, pattern));
  }

  async download(feature: string, button: string) {
    const download = this.page.waitForEvent("download");
    await this.#time(feature, this.click(button), () => download.then(Date.now));
    return download;
  }

  click(name: string | RegExp, role = "button") {
    return () => this.frame.getByRole(role, { name, exact: true }).click();
  }

  /** Drags a file over the frame, and answers with the act of letting go. */
  async drag(name: string, content: Buffer) {
    const dataTransfer = await this.frame.evaluateHandle(fileIn, [name, content.toString("base64")]);
    for (const type of ["dragenter", "dragover"]) await this.frame.dispatchEvent("body", type, { dataTransfer });
    return () => this.frame.dispatchEvent("body", "drop", { dataTransfer });
  }
}
