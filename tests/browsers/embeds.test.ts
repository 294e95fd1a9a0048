// Firefox and WebKit frame, sandbox and police a page in their own ways. tests/e2e covers Chromium.
import { afterAll, expect } from "vitest";
import { loadEngine } from "../../web/engine/engine.ts";
import { encodeLink } from "../../web/formats/link/link.ts";
import { serveCourse } from "./course.ts";
import { testIn } from "./drivers.ts";

const course = await serveCourse();
afterAll(course.close);

const experiment = { version: 1, data: { source: "xor" } };
const engine = await loadEngine();
engine.advance(engine.open(experiment).description.totalSteps);
const checksum = engine.checksum();

/** Runs in the course's page, with one embed in view at a time. */
async function tryEach({ site, strictSite, experiment, link }) {
  await customElements.whenDefined("mlp-playground");
  const outcomes = {};
  const variants = {
    plain: {},
    sandboxed: { sandbox: "allow-scripts" },
    strict: { site: strictSite },
    table: { sandbox: "allow-scripts", experiment: '{"version":1,"data":{"source":"iris"}}' },
  };
  for (const [name, attributes] of Object.entries(variants)) {
    const element = Object.assign(document.createElement("mlp-playground"), { experiment, speed: "instant" });
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    document.body.appendChild(element).play();
    const { detail } = await new Promise((resolve) => {
      for (const type of ["finish", "error"]) element.addEventListener(type, resolve);
    });
    outcomes[name] = detail.message ?? (name === "table" ? detail.data.rows : detail.checksum);
    element.remove();
  }

  // As on a later slide, it loads while hidden.
  const frame = Object.assign(document.createElement("iframe"), { src: site + link, width: 700, height: 500 });
  frame.hidden = true;
  await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
  frame.hidden = false;
  outcomes.height = await new Promise((resolve) =>
    addEventListener("message", ({ data }) => data.subject === "lti.frameResize" && resolve(data.height)),
  );
  return JSON.stringify(outcomes);
}

const page = course.publish(`<script type="module" src="${course.site}element.js"></script><body>`, { strict: true });
const expression = `(${tryEach})(${JSON.stringify({ ...course, experiment, link: encodeLink({ experiment }) })})`;
const expected = {
  plain: checksum,
  sandboxed: checksum,
  strict: checksum,
  table: 150,
  height: expect.closeTo(500, -1),
};

testIn(["Firefox", "WebKit"], "embeds work", async (browser) => {
  await browser.goto(page);
  expect(JSON.parse(await browser.evaluate(expression))).toEqual(expected);
});
