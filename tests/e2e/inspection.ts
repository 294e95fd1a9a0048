// What WCAG asks of a view and axe cannot see. Each check runs in the page and answers with a list of faults.
import { audit, describeFindings } from "./axe.ts";

/** Measures each text drawn on a canvas against the pixels beneath it, for as long as `faintTexts` is a map. */
function watchCanvasText() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  const channels = (colour) =>
    colour.startsWith("#")
      ? [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16))
      : colour.match(/[\d.]+/g).map(Number);
  const over = (top, alpha, bottom) => bottom.slice(0, 3).map((it, at) => it + (top[at] - it) * alpha);
  const light = (it) => (it <= 10.31 ? it / 3294.6 : ((it / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = ([red, green, blue]) => 0.2126 * light(red) + 0.7152 * light(green) + 0.0722 * light(blue) + 0.05;

  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    globalThis.faintTexts?.delete(this.canvas);
    clearRect.apply(this, area);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
    const size = this.measureText(text);
    if (globalThis.faintTexts && this.canvas.isConnected && size.width > 0) {
      const page = channels(getComputedStyle(document.body).backgroundColor);
      const middle = this.getTransform().transformPoint({ x: x - size.actualBoundingBoxLeft, y });
      const { data } = this.getImageData(middle.x, middle.y, Math.ceil(size.width), 1);
      const fill = channels(this.fillStyle);
      const ratios = Array.from({ length: data.length / 4 }, (_, at) => {
        const beneath = over(data.subarray(4 * at), data[4 * at + 3] / 255, page);
        const ratio = luminance(over(fill, (fill[3] ?? 1) * this.globalAlpha, beneath)) / luminance(beneath);
        return Math.max(ratio, 1 / ratio);
      });
      const median = ratios.sort((a, b) => a - b)[ratios.length >> 1];
      const faults = faintTexts.get(this.canvas) ?? [];
      if (median < 4.5 && this.globalAlpha > 0)
        faintTexts.set(this.canvas, [...faults, `"${text}" on a canvas has contrast ${median.toFixed(2)}`]);
    }
    fillText.call(this, text, x, y, ...rest);
  };
}

/** A picture needs a name of its own, unless it is a layer of one that has, or what holds it says what it shows. */
function unnamedPictures() {
  const holders = "button, a, label, [role=application], figure:has(figcaption)";
  const named = (it) =>
    it.matches("[role=img][aria-label]:not([aria-label=''])") && !/undefined|NaN/.test(it.ariaLabel);
  const isKey = (it) => it.matches(".swatch > *, .lucide");
  return [...document.querySelectorAll("canvas, svg")]
    .filter((it) => it.checkVisibility() && ![...it.parentElement.children].some(named))
    .filter((it) => it.ariaHidden !== "true" || !(isKey(it) || it.closest(holders)))
    .map((it) => `a ${it.localName} in .${it.parentElement.className} has no text alternative`);
}

function sidewaysScrolling() {
  return [...document.querySelectorAll("html, .stage, .popover, dialog")]
    .filter((it) => it.scrollWidth > it.clientWidth + 1)
    .map((it) => `${it.localName}.${it.className} is ${it.scrollWidth - it.clientWidth}px too wide`);
}

/** Focuses each control of the topmost layer in turn. It must show a ring, and not be covered or cut off. */
function hiddenFocus() {
  const layer = document.querySelector("dialog[open], .popover, .inspector") ?? document.body;
  const before = document.activeElement;
  const faults = [];
  for (const control of layer.querySelectorAll("a[href], button, input, select, textarea, [tabindex='0']")) {
    if (!control.checkVisibility({ visibilityProperty: true }) || control.matches(":disabled")) continue;
    control.focus();
    if (control !== document.activeElement) continue;
    const { x, y, width, height } = control.getClientRects()[0];
    const shares = [0.1, 0.3, 0.5, 0.7, 0.9];
    const seen = shares.some((across) =>
      shares.some((down) => control.contains(document.elementFromPoint(x + across * width, y + down * height))),
    );
    const name = control.ariaLabel ?? (control.textContent.slice(0, 30) || control.outerHTML.slice(0, 60));
    if (!seen) faults.push(`"${name}" is out of sight when focused`);
    const ringed = [control, control.closest("tr")].some((it) => it && getComputedStyle(it).outlineStyle !== "none");
    if (!ringed) faults.push(`"${name}" shows no focus`);
  }
  before.focus();
  return faults;
}

/** Waits until the engine has answered, the lazy parts have come, and the page has been redrawn. */
const settle = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        let calmFrames = 0;
        const observer = new MutationObserver(() => (calmFrames = 0));
        observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
        requestAnimationFrame(function tick() {
          if (++calmFrames < 12 || document.querySelector("[aria-busy=true]")) return requestAnimationFrame(tick);
          observer.disconnect();
          resolve();
        });
      }),
  );

/** Takes a tour, and answers with the faults seen at its stops in both colour schemes. `onStop` may take pictures. */
export async function faultsOn(tour, stage, onStop?) {
  const { page } = stage;
  await page.addInitScript(watchCanvasText);
  await page.emulateMedia({ reducedMotion: "reduce" });
  const faults = [];
  await tour(stage, async (stop) => {
    const note = (found) => faults.push(...found.map((fault) => `${stop}: ${fault}`));
    await settle(page);
    const within = (await page.locator("dialog[open]").count()) > 0 ? "dialog[open]" : undefined;
    // A change of scheme redraws every canvas.
    for (const colorScheme of ["dark", "light"]) {
      await page.evaluate(() => (globalThis.faintTexts = new Map()));
      await page.emulateMedia({ colorScheme });
      await settle(page);
      const results = await audit(page, within, colorScheme === "dark" ? "color-contrast" : undefined);
      const faint = await page.evaluate(() => [...faintTexts.values()].flat());
      await page.evaluate(() => delete globalThis.faintTexts);
      // Where axe cannot tell a contrast, tests/web/colours.test.ts can.
      const doubts = results.incomplete.filter(({ id }) => id !== "color-contrast");
      note(
        [...describeFindings([...results.violations, ...doubts]), ...faint].map((fault) => `${colorScheme}: ${fault}`),
      );
      await onStop?.(stop, colorScheme);
    }
    // After a key, the browser shows the focus wherever it is put.
    await page.keyboard.press("F2");
    for (const check of [unnamedPictures, sidewaysScrolling, hiddenFocus]) note(await page.evaluate(check));
  });
  return faults;
}
