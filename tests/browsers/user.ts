// What a user does, in any browser. A control is known by its name, and other parts of the page by a selector.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import type { Browser } from "./drivers.ts";

const PATIENCE = { timeout: 60_000, interval: 100 };

/** Runs in the page: the middle of the control whose name starts so, once it is at rest and uncovered. */
async function middleOf(name) {
  const control = [...document.querySelectorAll("button, input, [role=slider]")].find(
    (it) => (it.getAttribute("aria-label") ?? it.textContent).trim().startsWith(name) && it.offsetWidth && !it.disabled,
  );
  if (!control) return null;
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  if (control.getBoundingClientRect().y !== y) return null;
  const middle = [x + width / 2, y + height / 2];
  return control.contains(document.elementFromPoint(...middle)) ? middle : null;
}

export class User {
  readonly browser: Browser;
  readonly name: string;

  constructor(browser: Browser, name: string) {
    this.browser = browser;
    this.name = name;
  }

  run(script, ...values) {
    return this.browser.evaluate(`(${script})(...${JSON.stringify(values)})`);
  }

  /** By way of a blank page, so that even a change of fragment starts afresh. */
  async open(url) {
    await this.browser.goto("about:blank");
    await this.browser.goto(url);
  }

  async press(name) {
    const find = async () => (await this.run(middleOf, name)) ?? expect.fail(`No control "${name}" can be pressed`);
    await this.browser.click(...(await vi.waitFor(find, PATIENCE)));
  }

  async enter(name, text) {
    await this.press(name);
    await this.run(() => document.activeElement.select());
    await this.browser.type(`${text}\n`);
  }

  /** Waits until a script's answer matches, and gives the match. */
  until(pattern, script, ...values) {
    return vi.waitFor(async () => {
      const text = String(await this.run(script, ...values));
      expect(text).toMatch(pattern);
      return pattern.exec(text);
    }, PATIENCE);
  }

  reads(selector, pattern) {
    return this.until(pattern, (it) => document.querySelector(it)?.textContent, selector);
  }

  /** Saves what is on show, if `SCREENSHOTS` names a folder. */
  async looks(title) {
    const folder = process.env.SCREENSHOTS;
    if (folder) writeFileSync(join(folder, `${this.name}-${title}.png`), await this.browser.screenshot(), "base64");
  }
}
