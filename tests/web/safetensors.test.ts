import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readSafetensors, writeSafetensors } from "../../web/formats/saved/safetensors.ts";

function file(header, hex = "") {
  const json = Buffer.from(typeof header === "string" ? header : JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  return Buffer.concat([length, json, Buffer.from(hex, "hex")]);
}
const entry = (dtype, shape, begin, end) => ({ dtype, shape, data_offsets: [begin, end] });

test("writes the layout of the specification", () => {
  const bytes = Buffer.from(writeSafetensors([{ name: "0.weight", shape: [1, 2], values: Float32Array.of(1, -2) }]));
  const start = 8 + Number(bytes.readBigUInt64LE());
  expect(start % 8).toBe(0);
  expect(JSON.parse(bytes.toString("utf8", 8, start))).toEqual({
    __metadata__: { format: "pt" },
    "0.weight": entry("F32", [1, 2], 0, 8),
  });
  expect(bytes.toString("hex", start)).toBe("0000803f000000c0");
});

test("reads back what it writes, from any offset in a buffer", async () => {
  const property = fc.property(fc.array(fc.float32Array({ minLength: 1 }), { minLength: 1 }), (arrays) => {
    const tensors = arrays.map((values, i) => ({ name: `${i}.é`, shape: [values.length], values }));
    expect(readSafetensors(Uint8Array.of(0, ...writeSafetensors(tensors)).subarray(1))).toEqual(tensors);
  });
  await fc.assert(property, { seed: 3 });
});

test("reads a state dict as PyTorch saves it", () => {
  const header = {
    __metadata__: { format: "pt" },
    "1.bias": entry("F32", [1], 8, 12),
    "1.num_batches_tracked": entry("I64", [], 0, 8),
  };
  expect(readSafetensors(file(header, "07000000000000000000c03f"))).toEqual([
    { name: "1.bias", shape: [1], values: Float32Array.of(1.5) },
  ]);
});

test.each([
  ["F64", "000000000000f8bf", [-1.5]],
  ["F16", "003c00c1ff7b0100007c007e", [1, -2.5, 65504, 2 ** -24, Number.POSITIVE_INFINITY, Number.NaN]],
  ["BF16", "803f20c04940", [1, -2.5, 3.140625]],
])("reads %s", (dtype, hex, values) => {
  const [tensor] = readSafetensors(file({ w: entry(dtype, [values.length], 0, hex.length / 2) }, hex));
  expect([...tensor.values]).toEqual(values);
});

test.each([
  [new Uint8Array(), /not a safetensors file/],
  [Buffer.from("PK\x03\x04 a zip from torch.save"), /safetensors.torch.save_file/],
  [file({}), /holds no weights/],
  [file("{oops"), /not JSON/],
  [file({ w: entry("F32", [1], 0, 4) }).subarray(0, 20), /cut off/],
  [file({ w: entry("F32", [1], 0, 4) }, "0000"), /cut off/],
  [file({ w: entry("F32", [1], 0, 4) }, "0000000000"), /belong to no tensor/],
  [file({ v: entry("F32", [1], 0, 4), w: entry("F32", [1], 0, 4) }, "00000000"), /"w" does not start/],
  [file({ w: entry("F32", [2, 1e6], 0, 4) }, "00000000"), /has 4 bytes/],
  [file({ w: entry("F32", [-1], 0, 4) }, "00000000"), /lacks a valid/],
  [file({ w: null }), /lacks a valid/],
  [file({ w: entry("I8", [1], 0, 1) }, "00"), /"w" is I8/],
])("refuses a bad file %#", (bytes, message) => {
  expect(() => readSafetensors(bytes)).toThrow(message);
});
