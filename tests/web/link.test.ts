import { inflateRawSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeLink, encodeLink, MAX_INFLATED_BYTES } from "../../web/formats/link/link.ts";
import { parseJsonPrefix } from "../../web/formats/link/link-json.ts";

const seeded = { seed: 7, numRuns: 300 };
const layer = (width, activation) => ({ width, activation, norm: "none", dropout: 0, residual: false });
const experiment = {
  version: 1,
  seed: 12345,
  initSeed: 2,
  data: { source: "moons", samples: 800, noise: 0.15, inputs: ["x1", "x2", "x1*x2"], points: [], validation: 0.2 },
  network: { hidden: [layer(16, "tanh"), layer(12, "gelu")], init: "auto", initScale: 1, output: "linear" },
  training: { loss: "auto", optimizer: "adam", learningRate: 0.03, epochs: 400, batchSize: 32, shuffle: true },
  edits: [
    { step: 40, learningRate: 0.003 },
    { step: 90, parameter: "0.weight", index: 3, value: -0.1234567 },
  ],
};
const content = { experiment, step: 120, view: { detail: "weights" } };
const whole = { document: experiment, step: 120, view: { detail: "weights" }, problems: [] };
const link = encodeLink(content);

/** True if everything in `part` is also in `all`, with lists cut only between items. */
function isPartOf(part, all) {
  if (Array.isArray(part)) return part.every((item, i) => isPartOf(item, all[i]) && isPartOf(all[i], item));
  if (typeof part !== "object") return part === all;
  return Object.entries(part).every(([key, value]) => isPartOf(value, all?.[key]));
}

describe("a whole link", () => {
  test("is short and cannot be taken for key=value pairs", () => {
    expect(link).toMatch(/^#v1\.[\w-]+\.[0-9a-z]{7}$/);
    expect(link.length).toBeLessThan(250);
  });

  test("opens as it was written by the first release", () => {
    expect(
      decodeLink(
        "#v1.g6VWQyM86RXoXWh64mNTI2McWeZhHpFKgAf2nlAtUBIqpDAmKsHBa2ChNcCQ9vFjQxAKUE1maPYGiuLN3paI_K0LlodD3Ih2bmtYMqYQNT6yI3rKBlclZJllRChl2bwxKzCTgxo4cyMDhRrlky-WBIqS-pBTW0pq5nSWIm0EnQBFmsVFsLsyAA0o.0nvny5u",
      ),
    ).toEqual(whole);
  });

  test("does not depend on the order of keys", () => {
    const reversed = Object.fromEntries(Object.entries(experiment).reverse());
    expect(encodeLink({ ...content, experiment: reversed })).toBe(link);
  });

  test("keeps every number and any text exactly", async () => {
    const number = fc.double({ noNaN: true, noDefaultInfinity: true });
    const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\ud800", '"]},\\', "\0", "\ufeff"));
    const key = text.filter((name) => name !== "__proto__");
    const data = fc.record({ points: fc.array(fc.array(number), { size: "medium" }), more: fc.dictionary(key, text) });
    const property = fc.property(data, fc.nat(), (data, step) => {
      const document = { version: 1, data };
      expect(decodeLink(encodeLink({ experiment: document, step }))).toEqual({ document, step, problems: [] });
    });
    await fc.assert(property, seeded);
  });

  test("holds twenty thousand points", () => {
    const points = Array.from({ length: 20_000 }, (_, i) => [Math.sin(i), Math.cos(i), i % 3]);
    const document = { version: 1, data: { points, target: ["größe 重さ"] } };
    expect(decodeLink(encodeLink({ experiment: document }))).toEqual({ document, problems: [] });
  });

  test("is plain deflate inside, as zlib reads it", () => {
    const body = encodeLink({ experiment: { q: "\u4e00" } }).split(".")[1];
    const payload = Buffer.from(body.replace(/(.{1,16})../g, "$1"), "base64url");
    // Only the frame around our own text can refer to the dictionary, so any dictionary reveals that text.
    expect(inflateRawSync(payload, { dictionary: Buffer.alloc(32_768) }).toString()).toContain("\u4e00");
  });

  test.each([
    ["an address", `https://example.edu/play/?a=1&amp;b=2${link}`],
    ["no hash sign", link.slice(1)],
    ["a trailing slash", `${link}/`],
    ["a sentence's end", `(${link}).`],
    ["added parameters", `${link}&amp;utm_source=mail`],
    ["an escaped ampersand", `${link}\\&x=1`],
    ["a line break", `${link.slice(0, 40)}\r\n> ${link.slice(40)}`],
    ["an encoded line break", `${link.slice(0, 40)}%0D%0A${link.slice(40)}`],
    ["an encoded hash sign", `https://example.edu/%23${link.slice(1)}`],
    ["Markdown escapes", link.replace(/[-_.]/g, "\\$&")],
  ])("survives %s", (_, copied) => {
    expect(decodeLink(copied)).toEqual(whole);
  });
});

describe("a damaged link", () => {
  const expectDamaged = (text) => {
    const { document, problems } = decodeLink(text);
    expect(problems, text).toHaveLength(1);
    expect(isPartOf(document, experiment), text).toBe(true);
  };

  test("is noticed wherever it is cut, and gives only true settings", () => {
    for (let length = 0; length < link.length; length++) expectDamaged(link.slice(0, length));
  });

  test("is noticed whichever character is changed, lost or added", () => {
    for (let i = 1; i < link.length; i++) {
      for (const character of ["A", "z", "0", "-", ".", "é", ""]) {
        if (character !== link[i]) expectDamaged(link.slice(0, i) + character + link.slice(i + 1));
      }
      expectDamaged(`${link.slice(0, i)}Q${link.slice(i)}`);
    }
  });

  test("says what happened", () => {
    expect(decodeLink(link.slice(0, -30)).problems[0].message).toMatch(/end is cut off/);
    expect(decodeLink(`${link.slice(0, 50)}AAAA${link.slice(54)}`).problems[0].message).toMatch(/were changed/);
    expect(decodeLink(link.replace("#v1", "#v2")).problems[0].message).toMatch(/newer version/);
  });

  test("keeps the settings and the first points when a long one is cut, but not the step", () => {
    const points = Array.from({ length: 500 }, (_, i) => [Math.sin(i), Math.cos(i), i % 2]);
    const long = encodeLink({ experiment: { ...experiment, data: { ...experiment.data, points } }, step: 5 });
    const { document, step } = decodeLink(long.slice(0, long.length / 2));
    const kept = document.data.points.length;
    expect(kept).toBeGreaterThan(150);
    expect(document).toEqual({ ...experiment, data: { ...experiment.data, points: points.slice(0, kept) } });
    expect(step).toBeUndefined();
  });

  test("is refused when it inflates past the cap", () => {
    const bomb = encodeLink({ experiment: { text: "a".repeat(MAX_INFLATED_BYTES) } });
    expect(decodeLink(bomb).problems[0].message).toMatch(/more data than a link may/);
  });

  test("cannot carry a prototype", () => {
    const { document } = decodeLink(encodeLink({ experiment: JSON.parse('{"data":{"__proto__":{"bad":1}}}') }));
    expect(Object.getOwnPropertyNames(document.data)).toEqual([]);
    expect(document.data.bad).toBeUndefined();
  });

  test("never throws", async () => {
    const text = fc.tuple(fc.constantFrom("", "#", "#v1."), fc.string({ unit: "binary" }));
    await fc.assert(
      fc.property(text, (parts) => decodeLink(parts.join("")).problems.length === 1),
      seeded,
    );
  });
});

test("cut JSON is not misled by brackets in text", () => {
  expect(parseJsonPrefix('{"a":"x\\"],{","b":[[1,2],[3,').value).toEqual({ a: 'x"],{', b: [[1, 2]] });
});
