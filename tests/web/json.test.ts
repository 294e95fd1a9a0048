import * as fc from "fast-check";
import { expect, test } from "vitest";
import { excessIn, readJson } from "../../web/formats/json.ts";

test("nesting is counted exactly, whatever the strings hold", async () => {
  const within = (depth, value) => (depth === 0 ? value : { '"]}\\': within(depth - 1, value) });
  const tricky = fc.string({ unit: fc.constantFrom(...'"\\[]{},a') });
  const property = fc.property(tricky, (text) => {
    expect(readJson(JSON.stringify(within(31, [text, text])))).toEqual(within(31, [text, text]));
    expect(excessIn(JSON.stringify(within(31, [text, []])))).toMatch(/nested more than 32/);
  });
  await fc.assert(property, { seed: 1 });
});

test("values are counted, and commas in text are not", () => {
  expect(readJson('["a,b,c",2,3]', 3)).toHaveLength(3);
  expect(() => readJson("[1,2,3,4]", 3)).toThrow(/more than 3 values/);
});

test("a mistake is named by its line, or else by the text around it", () => {
  expect(() => readJson('{\n  "a": 1,\n}')).toThrow(/^This is not valid JSON: .* on line 3\.$/);
  expect(() => readJson('{\n  "a": NaN\n}')).toThrow(/'N' near { "a": NaN }\.$/);
});
