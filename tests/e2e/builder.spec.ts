import AxeBuilder from "@axe-core/playwright";
import jsQR from "jsqr";
import { decodeLink } from "../../web/formats/link/link.ts";
import { expect, ONLY_PLAY, test, XOR } from "./course.ts";

const PROMPT = 'Is "n" <b>enough</b>? {{ try }} & see';

async function build(stage) {
  const { page } = stage;
  await stage.open(XOR, 25);
  await stage.button("Share").click();
  await page.getByRole("radio", { name: "Embed" }).check();
  await stage.button("Open the embed builder").click();
  const dialog = page.getByRole("dialog", { name: "Embed builder" });
  const snippet = async (form) => {
    await dialog.getByRole("radio", { name: form, exact: true }).check();
    return dialog.getByRole("textbox", { name: "Snippet" }).inputValue();
  };
  return { dialog, snippet, preview: page.frameLocator("iframe") };
}

test("a teacher arranges the controls, and the snippet gives students just that", async ({ stage, course, page }) => {
  const { dialog, snippet, preview } = await build(stage);
  expect(decodeLink(await snippet("Link"))).toMatchObject({ step: 25, view: { controls: ONLY_PLAY } });

  const width = preview.locator('[data-control="width"]');
  for (const access of ["hidden", "editable", "locked", "hidden", "editable"]) {
    await width.click();
    await expect(width).toHaveAttribute("data-access", access);
  }
  await preview.getByRole("button", { name: "Restart" }).press("Enter");
  await dialog.getByText("Training", { exact: false }).last().click();
  await dialog.getByRole("radiogroup", { name: "Learning rate" }).getByRole("radio", { name: "Editable" }).check();
  await dialog.getByRole("textbox", { name: "Prompt" }).pressSequentially(PROMPT);
  await dialog.getByRole("checkbox", { name: "Loss chart" }).uncheck();
  await dialog.getByRole("radio", { name: "Dark" }).check();
  await stage.type("Starting step", "60");
  await expect(preview.getByRole("heading", { level: 1 })).toHaveText(PROMPT);
  await expect(preview.getByRole("textbox", { name: "Architecture" })).toHaveValue("2→6→1");
  expect((await new AxeBuilder({ page }).include(".builder").exclude("iframe").analyze()).violations).toEqual([]);

  await dialog.getByRole("radio", { name: "Try it" }).check();
  await preview.getByRole("button", { name: "Add neuron to layer 1" }).click();
  await expect(preview.getByRole("textbox", { name: "Architecture" })).toHaveValue("2→7→1");

  const [frame, moodle, element] = [await snippet("Iframe"), await snippet("Moodle"), await snippet("Element")];
  await stage.button("Done").click();
  await expect(stage.progress).toContainText("Paused at step 25.");

  // The page's own server sends no CORS header, which the element's script needs.
  for (const html of [frame, moodle, element.replace(stage.site, course.server.site)]) {
    const embed = await course.open(html);
    await expect(page.locator("iframe")).toHaveAttribute("title", PROMPT);
    await expect(embed.progress).toContainText("Paused at step 60.");
    await expect(embed.page.getByRole("heading", { level: 1 })).toHaveText(PROMPT);
    for (const live of ["Play", "Restart", "Add neuron to layer 1"]) await expect(embed.button(live)).toBeEnabled();
    await expect(embed.page.getByRole("slider", { name: "Learning rate" })).toBeVisible();
    await expect(embed.button("Add layer")).toBeHidden();
    await expect(embed.loss).toBeHidden();
  }
});

test("dragging the frame's corner sizes the snippet, and the QR code holds the link", async ({ stage, page }) => {
  const { dialog, snippet } = await build(stage);
  await page.locator(".builder-handle").hover();
  const { x, y, width, height } = await page.locator(".builder-handle").boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 100, y + height / 2 - 100, { steps: 2 });
  await page.mouse.up();
  expect(await snippet("Iframe")).toContain('width="600" height="400"');

  const link = await snippet("Link");
  await dialog.getByRole("radio", { name: "QR code" }).check();
  const pixels = await dialog.getByRole("img", { name: "QR code of the link" }).evaluate((svg) => {
    const side = 4 * svg.viewBox.baseVal.width;
    const context = new OffscreenCanvas(side, side).getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, side, side);
    context.scale(4, 4);
    context.fillStyle = "black";
    context.fill(new Path2D(svg.querySelector("path").getAttribute("d")));
    return [...context.getImageData(0, 0, side, side).data];
  });
  const side = Math.sqrt(pixels.length / 4);
  expect(jsQR(Uint8ClampedArray.from(pixels), side, side).data).toBe(link);
});
