// Knows what the page is still waiting for, so that tests wait on that and never on time. It changes nothing that the
// page does. Code in the page reaches it as `lookout`.
import { readFileSync } from "node:fs";
import { basename } from "node:path";

/** Serves the built scripts whose addresses match, changed by `edit`. */
export function editScripts(page, addresses, edit) {
  return page.route(addresses, (route) => {
    const code = readFileSync(`dist/assets/${basename(route.request().url())}`, "utf8");
    return route.fulfill({ contentType: "text/javascript", body: edit(code) });
  });
}

/** Call it before the page opens. */
export async function postLookout(page) {
  await page.addInitScript(keepWatch);
  // import() is syntax, so it can be watched only by rewriting it.
  const watchedImport = "(url => globalThis.lookout?.awaiting(import(url)) ?? import(url))(";
  await editScripts(page, /\/assets\/(?!.*worker-).*\.js$/, (code) =>
    code.replace(/\bimport\((?=.\.\/)/g, watchedImport),
  );
}

function keepWatch() {
  /** These come for as long as something trains. */
  const ENDLESS_CALLS = ["frame", "workOnTrials", "baseline"];
  /** A timer this short is work put off, such as writing the address. */
  const SHORT_TIMER_MS = 1000;
  const PATIENCE_MS = 300_000;

  const calls = new Map();
  const timers = new Set();
  const promises = new Set();
  const workers = new Set();
  let made = 0;
  let rebuilds = 0;
  let aimed: Element | undefined;
  const nameOf = (element) => (element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.textContent).trim();

  globalThis.Worker = class extends Worker {
    constructor(...parameters) {
      super(...parameters);
      workers.add(this);
      this.addEventListener("message", ({ data }) => {
        // The page replaces an engine that throws, and says nothing the first time.
        const thrown = data.name === "throw" && data.value.value;
        if (thrown && thrown.name !== "FormatError") console.error(`A worker threw ${thrown.stack ?? thrown}`);
        calls.delete(data.id);
      });
    }
    postMessage(message, ...rest) {
      if (message.id && workers.has(this))
        calls.set(message.id, { worker: this, name: message.argumentList?.[0]?.value });
      if (message.argumentList?.[0]?.value === "open") rebuilds++;
      made++;
      super.postMessage(message, ...rest);
    }
    terminate() {
      for (const [id, { worker }] of calls) if (worker === this) calls.delete(id);
      workers.delete(this);
      super.terminate();
    }
  };

  function awaiting(promise) {
    const forget = () => promises.delete(promise);
    promises.add(promise);
    promise.then(forget, forget);
    return promise;
  }

  /** Watches what a method returns: a promise, or something that ends with one of `events`. */
  function watch(prototype, name, events = []) {
    const method = prototype[name];
    prototype[name] = function (...parameters) {
      const result = method.apply(this, parameters);
      const ends = events.map((type) => new Promise((resolve) => result.addEventListener(type, resolve)));
      awaiting(events.length > 0 ? Promise.race(ends) : result);
      return result;
    };
  }
  watch(Blob.prototype, "arrayBuffer");
  watch(Blob.prototype, "text");
  watch(IDBFactory.prototype, "open", ["success", "error"]);
  watch(IDBDatabase.prototype, "transaction", ["complete", "abort"]);

  const { setTimeout: set, clearTimeout: clear } = globalThis;
  globalThis.setTimeout = (work, delay = 0, ...parameters) => {
    const timer = set(() => {
      timers.delete(timer);
      work(...parameters);
    }, delay);
    if (delay <= SHORT_TIMER_MS) timers.add(timer);
    return timer;
  };
  globalThis.clearTimeout = (timer) => {
    timers.delete(timer);
    clear(timer);
  };

  // The page moves as it trains. A press that would land on another control than the one aimed at is dropped.
  for (const type of ["pointerdown", "mousedown", "click"]) {
    const dropStray = (event) => {
      if (!aimed || !event.isTrusted || aimed.contains(event.target)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener(type, dropStray, { capture: true });
  }
  addEventListener("keydown", () => (aimed = undefined), { capture: true });

  function find(selector, name = /(?:)/, share = 0) {
    const found = [...document.querySelectorAll(selector)].filter(
      (element) => !element.disabled && name.test(nameOf(element)) && element.checkVisibility(),
    );
    return found[Math.floor(share * found.length)];
  }

  /** Waits until `isCalm` holds for three frames in a row. */
  async function until(isCalm) {
    const deadline = performance.now() + PATIENCE_MS;
    for (let calm = 0; calm < 3; calm = isCalm() ? calm + 1 : 0) {
      if (performance.now() > deadline) {
        const names = [...calls.values()].map(({ name }) => name);
        throw new Error(`The page hangs on ${timers.size} timers, ${promises.size} promises and the calls [${names}]`);
      }
      await new Promise(requestAnimationFrame);
    }
  }

  const hasAnswered = () =>
    document.querySelector(".stage .masthead") &&
    promises.size === 0 &&
    [...document.querySelectorAll("link[rel=stylesheet]")].every(({ sheet }) => sheet) &&
    [...calls.values()].every(({ name }) => ENDLESS_CALLS.includes(name));

  globalThis.lookout = {
    awaiting,
    nameOf,
    find,
    rebuilds: () => rebuilds,
    workers: () => workers.size,
    /** Where a control is, unless something covers it. */
    aim(...query) {
      const element = find(...query);
      if (!element) return undefined;
      aimed = element.closest("label") ?? element;
      aimed.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { x, y, width, height } = aimed.getBoundingClientRect();
      const free = aimed.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      return free ? { name: nameOf(element), x, y, width, height } : undefined;
    },
    lowerAim() {
      aimed = undefined;
    },
    /** Every command has its answer. Training may go on. */
    answered: () => until(hasAnswered),
    /**
     * Lets a replay reach its step, pauses, and waits until nothing is left to do. Pause is pressed from here, before it
     * can become Keep going.
     */
    rest() {
      let before = made;
      return until(() => {
        const [pause, silent] = [find("button", /^Pause$/), made === before];
        before = made;
        if (!document.querySelector("[role=slider][aria-busy=true]")) pause?.click();
        return !pause && silent && hasAnswered() && calls.size === 0 && timers.size === 0;
      });
    },
    drop(name, bytes) {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (char) => char.charCodeAt(0))], name));
      for (const type of ["dragover", "drop"]) {
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      }
    },
  };
}
