// Three browsers behind one small interface, so that a test is written once.
import puppeteer from "puppeteer-core";
import { test } from "vitest";
import { findChromium, findFirefox } from "../../scripts/browser.ts";
import { hasWebKit, launchWebKit } from "./webkit.ts";

export type Browser = {
  goto(url: string): Promise<unknown>;
  /** Waits for the expression, if it is a promise. */
  evaluate(expression: string): Promise<unknown>;
  click(x: number, y: number): Promise<unknown>;
  /** A line break is the Enter key. */
  type(text: string): Promise<unknown>;
  /** A PNG in base 64. */
  screenshot(): Promise<string>;
  close(): Promise<unknown>;
};

const WINDOW = { width: 1280, height: 800 };

async function launchByPuppeteer(options): Promise<Browser> {
  const browser = await puppeteer.launch({ ...options, defaultViewport: WINDOW, timeout: 120_000 });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url, { timeout: 0 }),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    screenshot: () => page.screenshot({ encoding: "base64" }),
    close: () => browser.close(),
  };
}

export const LAUNCHERS = {
  // As Playwright starts it: Chromium's sandbox needs privileges that a container does not give.
  Chromium: () => launchByPuppeteer({ executablePath: findChromium(), args: ["--no-sandbox"] }),
  Firefox: () => launchByPuppeteer({ browser: "firefox", executablePath: findFirefox() }),
  WebKit: () => launchWebKit(WINDOW),
};

export const isTested = (name: string) => name !== "WebKit" || hasWebKit || Boolean(process.env.REQUIRE_WEBKIT);

/** One test in each of these browsers. */
export function testIn(names: (keyof typeof LAUNCHERS)[], title: string, check: (browser: Browser) => Promise<void>) {
  for (const name of names) {
    test.runIf(isTested(name))(`${name}: ${title}`, async () => {
      const browser = await LAUNCHERS[name]();
      try {
        await check(browser);
      } finally {
        await browser.close();
      }
    });
  }
}
