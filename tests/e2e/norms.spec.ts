import { expect, test } from "./site.ts";
import { choose } from "./tour.ts";

for (const [kind, layer] of [
  ["a batch norm after the weights", { norm: "batch" }],
  ["a block's layer norm before them", { norm: "layer", residual: true }],
]) {
  test(`Step nudges and updates the scale and shift of ${kind}`, async ({ stage, page }) => {
    await stage.open(
      { data: { source: "blobs", dimensions: 4 }, network: { hidden: [{ width: 4, activation: "tanh", ...layer }] } },
      2,
    );
    await choose(page, "Step");
    await stage.button("Update").click();
    await stage.button("Back").click();
    const weight = page.getByRole("combobox", { name: "Weight" });
    const spoken = page.getByRole("status", { name: "Equations" });
    await weight.selectOption("norm’s scale");
    await expect(spoken).toContainText("gradient of γ");
    await stage.button("Nudge this scale").click();
    await expect(page.getByRole("region", { name: "Calculation" })).toContainText("They agree.");

    await stage.button("Next").click();
    await expect(spoken).toContainText(/^Update.* γ\d = /);
    await weight.selectOption("norm’s shift");
    await expect(spoken).toContainText(/^Update.* β\d = /);
    await weight.selectOption("bias");
    await expect(spoken).toContainText(/^Update.* b\d = /);
  });
}
