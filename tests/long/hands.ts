// Works the page with the real mouse and keyboard, several times as fast as Playwright's locators. A control that is
// not there is not waited for: each method says what it did, or answers undefined.
import { createHash } from "node:crypto";
import { postLookout } from "./lookout.ts";

/** Numbers in [0, 1) that follow from a name alone. */
export function randomStream(name: string) {
  let count = 0;
  return () => createHash("sha1").update(`${name} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

export class Hands {
  random = randomStream("hands");
  /** What the page, its workers and its console have complained of. */
  readonly errors = [];
  readonly page;

  static async on(page) {
    const hands = new Hands(page);
    await postLookout(page);
    // About the smallest window with the full layout. Drawing is most of these tests' work.
    await page.setViewportSize({ width: 1100, height: 680 });
    page.on("pageerror", (error) => hands.errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && hands.errors.push(message.text()));
    return hands;
  }

  constructor(page) {
    this.page = page;
  }

  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  lookout(method, ...parameters) {
    return this.page.evaluate(([method, parameters]) => lookout[method](...parameters), [method, parameters]);
  }

  /** Clicks any one of the controls that match. */
  async press(name, selector = "button") {
    const box = await this.lookout("aim", selector, name, this.random());
    if (!box) return undefined;
    await this.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    return `press ${box.name}`;
  }

  /** Drags through places given as shares of a control's width and height. */
  async drag(selector, name, places) {
    const box = await this.lookout("aim", selector, name, this.random());
    if (!box) return undefined;
    const { mouse } = this.page;
    for (const [index, [x, y]] of places.entries()) {
      await mouse.move(box.x + x * box.width, box.y + y * box.height);
      if (index === 0) await mouse.down();
    }
    await mouse.up();
    return `drag ${box.name.slice(0, 30)} through ${places.map((place) => place.map((it) => it.toFixed(2))).join(" ")}`;
  }

  /** Answers with the control's name and its text, which is selected. */
  focus(selector, name) {
    return this.page.evaluate(
      (query) => {
        const element = lookout.find(...query);
        element?.focus();
        element?.select?.();
        return element && { name: lookout.nameOf(element), value: element.value };
      },
      [selector, name, this.random()],
    );
  }

  /** `textFor` is given the field's name and its present text. */
  async type(name, textFor, selector = "input[type=text]") {
    const field = await this.focus(selector, name);
    if (!field) return undefined;
    const text = String(textFor(field));
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
    return `type ${text} in ${field.name}`;
  }

  /** Takes any option of any list that matches. */
  choose(selector, name = undefined) {
    return this.page.evaluate(
      ([query, share]) => {
        const list = lookout.find(...query);
        const options = [...(list?.options ?? [])].filter(({ disabled, value }) => !disabled && value);
        const option = options[Math.floor(share * options.length)];
        if (!option) return undefined;
        const done = `choose ${option.value} in ${lookout.nameOf(list)}`;
        option.selected = true;
        for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
        return done;
      },
      [[selector, name, this.random()], this.random()],
    );
  }

  /** Presses keys on a control, or with none in focus. */
  async keys(keys, selector = undefined) {
    if (!selector) await this.page.evaluate(() => document.activeElement?.blur());
    else if (!(await this.focus(selector, undefined))) return undefined;
    for (const key of keys) await this.page.keyboard.press(key);
    return `keys ${keys.join(" ")}${selector ? ` on ${selector}` : ""}`;
  }

  /** The page may still be reading the file afterwards. */
  async drop({ name, bytes }) {
    await this.lookout("drop", name, Buffer.from(bytes).toString("base64"));
    return `drop ${name}`;
  }

  /** Closes whatever is open, so that every control of the mode can be reached. */
  async enter(mode) {
    await this.lookout("answered");
    await this.press(/^Close$/);
    await this.lookout("lowerAim");
    await this.page.getByRole("radio", { name: mode, exact: true }).check();
    await this.lookout("answered");
  }
}
