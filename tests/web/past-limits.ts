// Inputs that are past a limit, or lie about their size: a name, the command's arguments, and what it must say.
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { constants, deflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import { encodeLink } from "../../web/formats/link/link.ts";
import { writeSafetensors } from "../../web/formats/saved/safetensors.ts";

const MB = 1_000_000;
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const layers = (count, width) => ({ hidden: Array(count).fill({ width }) });
const tiny = writeSafetensors([{ name: "0.weight", shape: [1, 1], values: Float32Array.of(1) }]);
const manifest = { format: "mlp-playground", version: 1, experiment: { version: 1 }, step: 0, checksum: "" };

/** A saved experiment whose entry `name` inflates to that many megabytes of `text`, and claims to have `claimed`. */
function bomb(name, text, megabytes, claimed = megabytes * MB) {
  const block = deflateRawSync(Buffer.alloc(MB, text), { finishFlush: constants.Z_FULL_FLUSH });
  const deflated = Buffer.concat([...Array(megabytes).fill(block), deflateRawSync("")]);
  const whole = { "experiment.json": Buffer.from(JSON.stringify(manifest)), "weights.safetensors": tiny };
  const zip = Buffer.from(zipSync({ ...whole, [name]: deflated }, { level: 0 }));
  // The entry was stored as it is. Both of its headers now say that it is deflated.
  for (const method of [zip.indexOf(name) - 22, zip.lastIndexOf(name) - 36]) {
    zip.writeUInt16LE(8, method);
    zip.writeUInt32LE(claimed, method + 14);
  }
  return zip;
}

function safetensors(header, claimed = BigInt(header.length)) {
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(claimed);
  return Buffer.concat([length, Buffer.from(header)]);
}

/** The arguments are functions, so that only one large input exists at a time. */
export function pastLimits(folder) {
  /** Zeros that take no room on disk fill it up to `size`. */
  function file(name, content, size) {
    const path = join(folder, name);
    writeFileSync(path, content);
    if (size) truncateSync(path, size);
    return path;
  }
  const text = (content, size) => ["train", file("experiment.json", content, size)];
  const document = (fields) => text(JSON.stringify({ version: 1, ...fields }));
  const link = (fields, view) => text(encodeLink({ experiment: { version: 1, ...fields }, view }));
  const saved = (...parts) => ["train", file("saved.mlp", bomb(...parts))];
  const weights = (bytes, size) => ["train", "--data", table("a,b\n1,2\n")[2], "--weights", file("w", bytes, size)];
  function tensor(dtype, shape, bytes) {
    const head = safetensors(JSON.stringify({ "0.weight": { dtype, shape, data_offsets: [0, bytes] } }));
    return weights(head, head.length + bytes);
  }
  const table = (content, size) => ["train", "--data", file("table.csv", content, size)];
  const challenge = encodeLink({ experiment: { version: 1 }, view: { goal: { metric: "loss", threshold: 1 } } });
  const list = (content, size) => ["grade", challenge, file("class.txt", content, size)];
  const blobs = (samples, dimensions) => ({ source: "blobs", samples, dimensions });

  return [
    ["33 layers", () => document({ network: layers(33, 2) }), /network\.hidden.*32/],
    ["a width of 2³² + 1", () => document({ network: layers(1, 2 ** 32 + 1) }), /width.*8,?192/],
    ["32 layers of 8,192", () => document({ network: layers(32, 8192) }), /parameters.*20,000,000/],
    ["a million samples of 8,192", () => document({ data: blobs(1e6, 8192) }), /60,000,000/],
    [
      "a huge batch",
      () => document({ data: { samples: 1e6 }, network: layers(1, 8192), training: { batchSize: "full" } }),
      /batchSize/,
    ],
    [
      "32 layers of 8,192 on the most data",
      () => document({ data: blobs(1e6, 59), network: layers(32, 8192) }),
      /20,000,000/,
    ],
    ["200,000 edits", () => document({ edits: Array(200_000).fill({}) }), /edits.*10,000/],
    ["too many epochs", () => ["train", file("plain.json", '{"version":1}'), "--epochs", "9".repeat(30)], /epochs/],
    ["too many points", () => document({ data: { points: Array(10_001).fill([0, 0, 0]) } }), /points.*10,?000/],
    ["100,000 unknown keys", () => document(Object.fromEntries(Array.from({ length: 1e5 }, (_, i) => [i, 0]))), /more/],
    ["deep JSON", () => text(`{"version":${nested(3 * MB)}}`), /nested more than 32/],
    ["wide JSON", () => text(`{"edits":[${"{},".repeat(2 * MB)}{}]}`), /more than 500,000 values/],
    ["long JSON", () => text("{", 390 * MB), /limit for an experiment is 8 MB/],
    ["a huge file", () => text("{", 5000 * MB), /limit is 400 MB/],
    ["a link that inflates", () => link({ text: "a".repeat(9 * MB) }), /limit is 8 MB/],
    ["a deep link", () => link({}, { lesson: JSON.parse(nested(100)) }), /nested more than 32/],
    ["a wide link", () => link({ edits: Array(600_000).fill(0) }), /more than 500,000 values/],
    ["a TensorFlow Playground link of a million layers", () => text(`#networkShape=${"1,".repeat(MB)}1`), /32/],
    [
      "a zip bomb as the manifest",
      () => saved("experiment.json", " ", 600),
      /experiment\.json is over the limit of 8 MB/,
    ],
    ["a zip bomb as the weights", () => saved("weights.safetensors", 0, 600), /over the limit of 128 MB/],
    ["a zip bomb as the table", () => saved("table.json", 0, 4000), /over the limit of 540 MB/],
    ["a zip bomb just within the limit", () => saved("table.json", 0, 530), /damaged/],
    ["a zip bomb that claims to be small", () => saved("table.json", "{", 20_000, 1000), /is damaged/],
    ["a header of 2⁶⁴ − 1 bytes", () => weights(safetensors("{}", 2n ** 64n - 1n)), /over 100 MB/],
    ["a deep header", () => weights(safetensors(`{"a":${nested(MB)}}`)), /nested more than 32/],
    ["a shape that overflows", () => tensor("F32", [2 ** 32, 2 ** 32], 0), /limit of 128 MB/],
    ["125 million weights", () => tensor("F16", [125 * MB], 250 * MB), /limit of 128 MB/],
    ["190 million weights", () => tensor("F16", [190 * MB], 380 * MB), /even as float64, is 256 MB/],
    ["a huge table", () => table("a,b\n", 401 * MB), /limit is 400 MB/],
    ["too many columns", () => table(`${"1,".repeat(5000)}1\n`.repeat(3)), /5,000 columns/],
    ["too many rows", () => table(`a,b\n${"1,2\n".repeat(2_100_000)}`), /2,000,000 rows/],
    ["too many rows, all quoted", () => table(Buffer.alloc(260 * MB, `${'"1.5",'.repeat(19)}"a"\n`)), /2,000,000 rows/],
    ["a long list of links", () => list(challenge, 390 * MB), /limit for a list of links is 20 MB/],
    ["too many links", () => list(`${challenge}\n`.repeat(5001)), /at most 5,000 links/],
  ];
}
