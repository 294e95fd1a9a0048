import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** WCAG 2.2 at levels A and AA, and axe's own advice. Without its tag, the rule on target sizes is off. */
const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];

/** Axe's findings on the page and its frames, or only `within` a selector, by all rules or `only` one. */
export async function audit(page, within?, only?) {
  // Text that is fading in has not reached its contrast.
  await page.waitForFunction(() =>
    document.getAnimations().every((it) => it.playState !== "running" || it.effect.getTiming().iterations === Infinity),
  );
  const builder = only ? new AxeBuilder({ page }).withRules(only) : new AxeBuilder({ page }).withTags(TAGS);
  // Each frame is a document with landmarks of its own, which axe would take for repeats.
  if (!only && page.frames().length > 1) builder.disableRules("landmark-unique");
  return (within ? builder.include(within) : builder).analyze();
}

/** One line for each element at fault. */
export const describeFindings = (findings) =>
  findings.flatMap(({ id, nodes }) =>
    nodes.map(({ target, any, all, none }) => `${id}: ${target}: ${[...any, ...all, ...none][0]?.message}`),
  );

export async function expectAccessible(page, within?) {
  expect(describeFindings((await audit(page, within)).violations)).toEqual([]);
}
