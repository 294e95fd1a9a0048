import * as fc from "fast-check";
import { Zip, ZipDeflate, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readZip } from "../../web/formats/zip.ts";

const unpacked = (zip) =>
  Object.fromEntries([...readZip(zip)].map(([name, { unpack }]) => [name, Buffer.from(unpack())]));

test("unpacks what was zipped, from any offset in a buffer", async () => {
  const content = fc
    .tuple(fc.uint8Array({ size: "medium" }), fc.nat(900))
    .map(([bytes, times]) => Buffer.concat(Array(times).fill(bytes)));
  const property = fc.property(
    fc.array(content, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(0, 1, 9),
    (contents, level) => {
      const files = Object.fromEntries(contents.map((bytes, index) => [`é/${index}`, bytes]));
      const back = unpacked(Buffer.concat([Buffer.of(0), zipSync(files, { level })]).subarray(1));
      expect(Object.keys(back)).toEqual(Object.keys(files));
      expect(Object.keys(files).every((name) => back[name].equals(files[name]))).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a streamed entry may hold what looks like its own end", () => {
  const text = Buffer.from("before PK\x07\x08 and PK\x03\x04 after, with room for a whole header");
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  const entry = new ZipDeflate("a", { level: 0 });
  zip.add(entry);
  entry.push(text, true);
  zip.end();
  expect(unpacked(Buffer.concat(chunks))).toEqual({ a: text });
});

test("reads zip64 with a comment, as Python's zipfile writes it", () => {
  const zip = Buffer.from(
    "UEsDBC0AAAAAAAAAIQAL+UNW//////////8BABQAYQEAEAAGAAAAAAAAAAYAAAAAAAAAc3RvcmVkUEsDBC0AAAAIAAAAIQDKJqcq//////////8BABQAYgEAEAAbAAAAAAAAAA4AAAAAAAAAS0lNy0ksSU1RSMFgAABQSwECLQMtAAAAAAAAACEAC/lDVv//////////AQAUAAAAAAAAAAAAgAEAAAAAYQEAEAAGAAAAAAAAAAYAAAAAAAAAUEsBAi0DLQAAAAgAAAAhAMompyr//////////wEAHAAAAAAAAAAAAIAB/////2IBABgAGwAAAAAAAAAOAAAAAAAAADkAAAAAAAAAUEsGBiwAAAAAAAAALQAtAAAAAAAAAAAAAgAAAAAAAAACAAAAAAAAAI4AAAAAAAAAegAAAAAAAABQSwYHAAAAAAgBAAAAAAAAAQAAAFBLBQYAAAAAAgACAI4AAAB6AAAAAgBoaQ==",
    "base64",
  );
  expect(unpacked(zip)).toEqual({ a: Buffer.from("stored"), b: Buffer.from("deflated ".repeat(3)) });
});

test("a zip that is cut anywhere throws", () => {
  const zip = zipSync({ a: Buffer.from("some text, some text") });
  for (let length = 0; length < zip.length; length++) expect(() => unpacked(zip.subarray(0, length))).toThrow();
});
