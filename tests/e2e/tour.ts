// Every view of the page, reached as a user would. A tour calls `look` with a name at each stop.
import { expect } from "./site.ts";

export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();

const EVERY_LAYER = [
  { width: 6, activation: "relu", norm: "batch", dropout: 0.3 },
  { width: 12, activation: "gelu", norm: "layer", residual: true },
];

/** Looks at each choice of the group of radio buttons with this name. */
async function eachTab(page, name, look) {
  const radios = page.getByRole("radiogroup", { name, exact: true }).getByRole("radio");
  await expect(radios.first()).toBeAttached();
  for (const radio of await radios.all()) {
    await radio.check();
    await look(`${name}: ${await radio.getAttribute("aria-label")}`);
  }
}

async function popover(stage, button, look, tabs?) {
  await stage.button(button).click();
  if (tabs) await eachTab(stage.page, tabs, look);
  else await look(await stage.page.getByRole("dialog").getAttribute("aria-label"));
  await stage.page.keyboard.press("Escape");
}

async function inspect(stage, look) {
  await stage.button("Inspect").click();
  await eachTab(stage.page, "Inspect", look);
  await stage.button("Back to the output").click();
}

async function selectNeuron({ page }, look) {
  const network = page.getByRole("application", { name: /^Network/ });
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await network.press(key);
  await look("a neuron");
  await page.keyboard.press("Escape");
  await network.blur();
}

async function walk(stage, look, phases) {
  await choose(stage.page, "Step");
  for (const phase of phases) {
    await stage.button(phase).click();
    await look(`Step: ${phase}`);
  }
}

async function compare(stage, look) {
  await choose(stage.page, "Compare");
  await expect(stage.page.getByRole("status", { name: "Comparison" })).toContainText("did best", { timeout: 60_000 });
  await look("Compare");
}

export const TOURS = {
  async plane(stage, look) {
    await stage.open({ data: { source: "circle", noise: 0.1 } }, 100);
    await look("Train");
    await selectNeuron(stage, look);
    await inspect(stage, look);
    for (const name of ["Paint", "Show as a table"]) {
      await stage.button(name).click();
      await look(name);
      await stage.button(name).click();
    }
  },

  async popovers(stage, look) {
    await stage.open({ data: { source: "circle" } }, 100);
    for (const button of [/^Data:/, /parameters$/, "features", /^Layer 1:/, /^Output layer/, "Gallery", "Lessons"])
      await popover(stage, button, look);
    await popover(stage, /^Training:/, look, "Kind of setting");
    await popover(stage, "Keyboard shortcuts", look);
  },

  async sharing(stage, look) {
    await stage.open({ data: { source: "circle" } }, 100);
    await popover(stage, "Share", look, "What to share");
    for (const [tab, button] of [
      ["Embed", "Open the embed builder"],
      ["Challenge", "Mark links"],
    ]) {
      await stage.button("Share").click();
      await choose(stage.page, tab);
      await stage.button(button).click();
      await expect(stage.page.locator("dialog")).toBeVisible();
      await look(button);
      await stage.page.keyboard.press("Escape");
    }
  },

  async step(stage, look) {
    await stage.open({ data: { source: "circle" } }, 20);
    await walk(stage, look, ["Input", "Forward", "Loss", "Update", "Backward"]);
    await stage.button("Nudge this weight").click();
    await eachTab(stage.page, "Show as", look);
    await stage.button("Quiz me").click();
    await look("quiz");
  },

  async layers(stage, look) {
    await stage.open({ data: { source: "spiral", classes: 10 }, network: { hidden: EVERY_LAYER } }, 60);
    await look("Train");
    await walk(stage, look, ["Forward", "Backward", "Update"]);
  },

  async curve(stage, look) {
    await stage.open({ data: { source: "curve" } }, 200);
    await look("Train");
    await inspect(stage, look);
    await walk(stage, look, ["Loss"]);
  },

  async comparison(stage, look) {
    await stage.open({ training: { epochs: 10 } });
    await compare(stage, look);
    await popover(stage, /^Learning rate: 5/, look);
    for (const rate of ["0.003", "0.3"]) await stage.button(`Pin Learning rate ${rate}`).click();
    await look("two pinned");
    await stage.button("Unpin").click();
    await stage.page.getByRole("combobox", { name: "Add a second setting" }).selectOption("training.optimizer");
    await expect(stage.page.getByText("125 runs", { exact: true })).toBeVisible({ timeout: 60_000 });
    await look("a grid");
  },

  async table(stage, look) {
    await stage.open({ data: { source: "penguins", test: 0.2 } }, 3);
    await walk(stage, look, ["Input"]);
    await choose(stage.page, "Train");
    await look("Train");
    await selectNeuron(stage, look);
    await popover(stage, /^Columns/, look, "Show");
    await popover(stage, /^Judge/, look, "Question");
  },

  async regression(stage, look) {
    await stage.open({ data: { source: "cars" } }, 100);
    await look("Train");
    await popover(stage, /^Judge/, look);
    await stage.type("Architecture", "two");
    await look("a problem");
  },

  async digits(stage, look) {
    await stage.open({ data: { source: "mnist" } }, 30);
    await eachTab(stage.page, "Show", look);
    await selectNeuron(stage, look);
    await walk(stage, look, ["Backward"]);
  },

  async pages({ page, site }, look) {
    for (const name of ["credits.html", "example.html"]) {
      await page.goto(site + name);
      // An embed loads as it nears the window, and axe cannot enter one that arrives while it is at work.
      for (const embed of await page.locator("mlp-playground, main > iframe").all()) {
        await embed.scrollIntoViewIfNeeded();
        await embed
          .locator("iframe")
          .or(embed.and(page.locator("iframe")))
          .contentFrame()
          .locator("main canvas:visible")
          .first()
          .waitFor();
      }
      await page.evaluate(() => scrollTo(0, 0));
      await look(name);
    }
  },
};
