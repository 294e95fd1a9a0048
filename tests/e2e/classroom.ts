// Opens the course's steps, in the page or alone in a frame.
import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { encodeLink } from "../../web/formats/link/link.ts";

const FOLDER = "web/lessons/course";

/** Every step, with its lesson's id as `lesson`. */
export const STEPS = readdirSync(FOLDER)
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) => {
    const { steps } = JSON.parse(readFileSync(`${FOLDER}/${file}`, "utf8"));
    return steps.map((step) => ({ ...step, lesson: /^\d+-(.+)\.json$/.exec(file)[1] }));
  });

export const stepNamed = (name) => STEPS.find(({ lesson, id }) => `${lesson}/${id}` === name);

export const linkToStep = ({ lesson, id }, alone?) =>
  encodeLink({ experiment: { version: 1 }, view: { lesson: { id: lesson, step: id, alone } } });

/** `page` may be a frame. */
export async function untilSet(page, step) {
  await expect(page.getByRole("heading", { level: 1 })).toContainText(step.title);
  await expect(page.locator('.scene[aria-busy="false"]')).toBeVisible();
  if (step.panel) await expect(page.locator(".lesson-panel > *")).toBeVisible();
  if (step.panels.length > 0) await expect(page.locator(".scene .stage")).toBeVisible();
}

export async function openStep(page, site, step) {
  await page.goto(site + linkToStep(step));
  await untilSet(page, step);
}

export async function showMe(page) {
  await page.getByRole("button", { name: "Show me", exact: true }).click();
  await expect(page.locator(".lesson-caption.passed")).toBeVisible({ timeout: 120_000 });
}

/** The parts of a step that must be scrolled to be seen whole, and by how much. */
export const overruns = (page) =>
  page.locator(".scene, .lens, .inspection").evaluateAll((parts) =>
    parts.flatMap(({ className, scrollWidth, clientWidth, scrollHeight, clientHeight }) => {
      const over = Math.max(scrollWidth - clientWidth, scrollHeight - clientHeight);
      return over > 2 ? `${className}: ${over}px` : [];
    }),
  );
