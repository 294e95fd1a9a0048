// Each feature through each interface, at the usual size and ten times that, on this processor and a slower one.
import { chromium } from "@playwright/test";
import { findChromium } from "../../../scripts/browser.ts";
import { serveCourse } from "../../browsers/course.ts";
import { figure, table } from "../report.ts";
import { inputsOf } from "./inputs.ts";
import { Stopwatch } from "./stopwatch.ts";
import { throttle } from "./throttle.ts";
import { tourByCommand, tourInBrowser } from "./tour.ts";

const SCALES = [1, 10];
const SLOWDOWNS = [1, 4];

export async function featureTable(): Promise<string> {
  const course = await serveCourse();
  const server = await chromium.launchServer({ executablePath: findChromium(), host: "127.0.0.1" });
  const browser = await chromium.connect(server.wsEndpoint());
  const script = `<script type="module" src="${course.site}element.js"></script>`;
  const embedding = (link) => course.publish(`${script}<mlp-playground experiment="${link}" style="width: 900px">`);
  const inBrowser = (address, embedded) => (inputs, slowdown) =>
    tourInBrowser(new Stopwatch(browser, address, embedded), inputs).finally(throttle(server.process().pid, slowdown));
  const tours = {
    Page: inBrowser((link) => course.site + link, false),
    Embed: inBrowser(embedding, true),
    Command: tourByCommand,
  };

  const columns = {};
  try {
    for (const slowdown of SLOWDOWNS) {
      for (const [name, tour] of Object.entries(tours)) {
        const sizes = [];
        for (const scale of SCALES) sizes.push(await tour(inputsOf(scale), slowdown));
        columns[slowdown > 1 ? `${name}, slowed` : name] = sizes;
      }
    }
  } finally {
    course.close();
    await server.close();
  }
  const cell = (sizes, feature) =>
    feature in sizes[0] ? sizes.map((ms) => figure(Math.round(ms[feature]))).join(" / ") : "";
  return table(
    Object.keys(columns.Page[0]).map((feature) => ({
      "ms: usual / ten times": feature,
      ...Object.fromEntries(Object.entries(columns).map(([name, sizes]) => [name, cell(sizes, feature)])),
    })),
  );
}
