// The page's main flows, with real clicks and keys, in each browser.
import { strFromU8, unzipSync } from "fflate";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { decodeLink, encodeLink } from "../../web/formats/link/link.ts";
import { serveCourse } from "./course.ts";
import { isTested, LAUNCHERS } from "./drivers.ts";
import { User } from "./user.ts";

const { site, close } = await serveCourse();
afterAll(close);

const RINGS = { version: 1, data: { source: "circle" } };
const PROGRESS = "[aria-label=Progress]";
const PLANTS = [
  "height,soil,kind",
  ...Array.from({ length: 90 }, (_, i) => [(i * 7) % 20, ["clay", "sand"][i % 2], (i * 7) % 20 > 9 ? "tree" : "shrub"]),
].join("\n");

const engine = await loadEngine();

function checksumOf(experiment, step) {
  engine.open(experiment);
  engine.advance(step);
  return new RegExp(`step ${step}: ${engine.checksum()}`);
}

describe.each(Object.keys(LAUNCHERS).filter(isTested))("%s", (name) => {
  let user: User;
  beforeAll(async () => {
    user = new User(await LAUNCHERS[name](), name);
  });
  afterAll(() => user.browser.close());
  afterEach(async ({ task }) => {
    await user.looks(task.name.replace(/\W+/g, "-"));
    expect(await user.run(() => errors)).toEqual([]);
  });

  async function open(fragment = "") {
    await user.open(site + fragment);
    await user.run(() => {
      globalThis.errors = [];
      // A size that changes while sizes are being reported is reported a frame later, with a warning.
      addEventListener("error", ({ message }) => message.startsWith("ResizeObserver loop") || errors.push(message));
      addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
    });
  }

  async function openAt(experiment, step) {
    await open(encodeLink({ experiment, step }));
    await user.reads(PROGRESS, new RegExp(`at step ${step}\\.`));
  }

  test("the first screen trains, and draws both classes", async () => {
    await open();
    await user.reads(".position", /step\s*[1-9]/);
    await user.press("Instant");
    await user.reads(PROGRESS, /^Finished.* (9\d|100)% on unseen/);
    // Inside the inner ring the field is blue, and in a corner it is orange.
    await user.until(/^true,false$/, () => {
      const canvas = document.querySelector(".layers > canvas");
      return [0.5, 0.1].map((share) => {
        const [red, , blue] = canvas
          .getContext("2d")
          .getImageData(share * canvas.width, share * canvas.height, 1, 1).data;
        return blue > red;
      });
    });
  });

  test("an edit goes into the link, which replays it", async () => {
    await openAt(RINGS, 0);
    await user.enter("Architecture", "2 5 3 1");
    await user.press("Add neuron to layer 2");
    await user.reads(".architecture-line", /44 parameters/);
    await user.enter("Type a step", "30");
    await user.reads(PROGRESS, /at step 30\./);
    await user.press("Share");
    const [fragment] = await user.until(/#.+/, () => document.querySelector(".popover input[readonly]")?.value);
    await open(fragment);
    await user.press("Share");
    const { document: experiment } = decodeLink(fragment);
    expect(experiment.network.hidden.map(({ width }) => width)).toEqual([5, 4]);
    await user.reads(".checksum", checksumOf(experiment, 30));
  });

  test("a dropped table is learned and judged", async () => {
    await openAt(RINGS, 0);
    // The page takes a drop by cancelling it.
    const drop = (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "plants.csv"));
      return !document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    await user.until(/true/, drop, PLANTS);
    await user.reads(".notice", /Predicting.*kind/);
    await user.press("Instant");
    await user.run(() => [...document.querySelectorAll(".play")].find((it) => /Play/.test(it.textContent))?.click());
    await user.reads(PROGRESS, /^Finished.* (9\d|100)% on unseen rows/);
    await user.press("Judge");
    await user.reads(".popover", /shrub.*recall.*precision/s);
  });

  test("Step sets a gradient as a fraction, and a nudge confirms it", async () => {
    await openAt(RINGS, 20);
    await user.press("Step");
    await user.press("Backward");
    await user.press("Nudge this weight");
    await user.reads(".workings", /They agree/);
    const [top, bottom] = await user.run(() =>
      [...document.querySelector("mfrac").children].map((it) => it.getBoundingClientRect().toJSON()),
    );
    expect(top.height).toBeGreaterThan(5);
    expect(top.bottom).toBeLessThanOrEqual(bottom.top + 1);
  });

  test("Step's formula gives each neuron a line", async () => {
    await openAt(RINGS, 20);
    await user.press("Step");
    await user.press("Formula");
    await user.until(/^5$/, () => {
      const rows = document.querySelectorAll(".formula mtable:not(.outputs) > mtr");
      return new Set([...rows].map((it) => Math.round(it.getBoundingClientRect().top))).size;
    });
  });

  test("a click on the timeline rewinds to that step's bits", async () => {
    await openAt(RINGS, 300);
    await user.press("Timeline");
    const [, step] = await user.reads(PROGRESS, /at step (\d\d?)\./);
    await user.press("Share");
    await user.reads(".checksum", checksumOf(RINGS, Number(step)));
  });

  test("Compare names a winner, which opens", async () => {
    await openAt(RINGS, 0);
    await user.press("Compare");
    const [, winner] = await user.reads("[aria-label=Comparison]", /^Learning rate (\S+) did best/);
    await user.looks("Compare");
    await user.press(`Open Learning rate ${winner}:`);
    await user.reads(".settings-bar", new RegExp(`rate ${winner}`));
  });

  test("a lesson takes a prediction and an action, and explains", async () => {
    await openAt(RINGS, 0);
    await user.press("Lessons");
    // The list grows as each lesson's summary arrives.
    await user.until(/^10$/, () => document.querySelectorAll(".course button > span:not(:empty)").length);
    for (const control of ["1One neuron", "Step 3", "Positive"]) await user.press(control);
    await user.enter("Bias, typed", "-1.25");
    await user.reads("[aria-label=Lesson]", /You said: Positive/);
  });

  test("the model is exported as PyTorch", async () => {
    await openAt(RINGS, 20);
    // Each browser has a dialog of its own for saving, so the file is read from the link that offers it.
    await user.run(() => {
      const files = new Map();
      const { createObjectURL } = URL;
      URL.createObjectURL = (file) => [...files.set(createObjectURL(file), file).keys()].at(-1);
      HTMLAnchorElement.prototype.click = async function () {
        globalThis.saved = [...new Uint8Array(await files.get(this.href).arrayBuffer())].join();
      };
    });
    for (const control of ["Share", "Code", "Download"]) await user.press(control);
    const [bytes] = await user.until(/^[\d,]+$/, () => globalThis.saved);
    const files = Object.entries(unzipSync(Uint8Array.from(bytes.split(","))));
    expect(strFromU8(files.find(([name]) => name.endsWith(".py"))[1])).toContain("nn.Linear(2, 4)");
  });
});
