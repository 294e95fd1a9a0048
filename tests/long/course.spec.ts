// Every step of the course, before and after "Show me", and every layout of an embed.
import { audit, describeFindings } from "../e2e/axe.ts";
import { linkToStep, openStep, overruns, STEPS, showMe, untilSet } from "../e2e/classroom.ts";
import { expect, iframe, linkTo, ONLY_PLAY, test, XOR } from "../e2e/course.ts";

const faultsIn = async (page, within?) => describeFindings((await audit(page, within)).violations);

const SCREENS = {
  "a projector": { viewport: { width: 1280, height: 720 }, colorScheme: "light" },
  "a phone, in the dark": { viewport: { width: 390, height: 844 }, colorScheme: "dark", hasTouch: true },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test.describe(screen, () => {
    test.use(options);
    for (const lesson of new Set(STEPS.map((step) => step.lesson))) {
      test(`every step of "${lesson}" passes axe`, async ({ stage, page }) => {
        for (const step of STEPS.filter((it) => it.lesson === lesson)) {
          await openStep(page, stage.site, step);
          // One screen sees each step as it opens and the other once it is done. Both see each kind of panel done.
          const introducesPanel = step.panel && STEPS.find((it) => it.panel === step.panel) === step;
          if (!options.hasTouch) expect.soft(await faultsIn(page), step.id).toEqual([]);
          if (!options.hasTouch && !introducesPanel) continue;
          await showMe(page);
          expect.soft(await faultsIn(page), `${step.id}, done`).toEqual([]);
        }
      });
    }
  });
}

test("every step opens whole in a frame of 700×500", async ({ course, page }) => {
  const { page: frame } = await course.open(iframe(course.server.site));
  for (const step of STEPS) {
    await page.locator("iframe").evaluate((it, src) => (it.src = src), course.server.site + linkToStep(step, true));
    await untilSet(frame, step);
    const outer = async () => (await overruns(frame)).filter((part) => part.startsWith("scene"));
    await expect.configure({ soft: true, timeout: 10_000 }).poll(outer, `${step.lesson}/${step.id}`).toEqual([]);
  }
});

const EMBEDS = {
  "everything, editable": {},
  "everything, locked": { controls: { "*": "locked", play: "editable" }, prompt: "What do you see?" },
  "output beside a few settings": {
    panels: ["output", "loss", "transport", "settings"],
    controls: { ...ONLY_PLAY, learningRate: "editable", activation: "editable" },
  },
  Step: { mode: "step" },
  Compare: { mode: "compare" },
  "a challenge": { goal: { metric: "accuracy", threshold: 0.95, parameters: 20 } },
};

for (const [name, view] of Object.entries(EMBEDS)) {
  test(`an embed of ${name} passes axe, wide, narrow and low`, async ({ course, page }) => {
    for (const theme of ["light", "dark"]) {
      for (const size of ['width="700" height="500"', 'width="360" height="640"', 'width="700" height="300"']) {
        const address = course.server.site + linkTo(XOR, { ...view, theme });
        const { page: frame } = await course.open(`<iframe src="${address}" title="Embed" ${size}></iframe>`);
        await expect(frame.locator("main canvas:visible").first()).toBeVisible();
        expect.soft(await faultsIn(page, "iframe"), `${theme}, ${size}`).toEqual([]);
      }
    }
  });
}
