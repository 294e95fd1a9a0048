// The inputs that each fuzzer starts from. They are the same on every run.
import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { catalogue } from "../../web/engine/types.ts";
import { encodeLink } from "../../web/formats/link/link.ts";
import { writeSafetensors } from "../../web/formats/saved/safetensors.ts";
import { writeSaved } from "../../web/formats/saved/saved.ts";
import { experimentsOf, GENERATED } from "../web/drawn-experiments.ts";

const json = JSON.stringify;
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 1, numRuns });

const table = {
  name: "t.csv",
  decimalMark: ",",
  columns: [
    { name: "a", cells: ["1,5", "2"] },
    { name: "b", unnamed: true, cells: ["x", ""] },
  ],
};
const goal = { metric: "accuracy", threshold: 0.9, split: "train", parameters: 20, steps: 300 };
const view = {
  panels: ["loss"],
  controls: { "*": "locked" },
  prompt: "Try",
  goal,
  theme: "dark",
  height: 400,
  autoplay: true,
};
const experiment = {
  version: 1,
  data: { source: "xor", points: [[1, 2, 0]] },
  edits: [{ step: 1, learningRate: 0.1 }],
};
const content = { experiment, step: 3, view, table };
const link = encodeLink({ experiment });
const address = `https://example.edu/play/${link}`;

const weights = writeSafetensors([
  { name: "0.weight", shape: [1, 2], values: Float32Array.of(1, -2) },
  { name: "0.bias", shape: [1], values: Float32Array.of(0.5) },
]);
const halves = (dtype) => `12345678${json({ w: { dtype, shape: [4], data_offsets: [0, 8] } })}\0|\0<\x01\0\x7f\x7f`;
const manifest = { format: "mlp-playground", version: 1, experiment, step: 3, checksum: "0", view };
/** A zip file holds the time at which it was made, in its entries' headers. */
function timeless(zip) {
  const bytes = Buffer.from(zip);
  for (const [signature, offset] of [
    ["PK\x03\x04", 10],
    ["PK\x01\x02", 12],
  ]) {
    for (let at = bytes.indexOf(signature); at >= 0; at = bytes.indexOf(signature, at + 1))
      bytes.writeUInt32LE(0, at + offset);
  }
  return bytes;
}

const COURSE = "web/lessons/course";
const lessons = readdirSync(COURSE)
  .sort()
  .filter((name) => name.endsWith(".json"))
  .map((name) => JSON.parse(readFileSync(`${COURSE}/${name}`, "utf8")));
const steps = lessons.flatMap((lesson) => lesson.steps);

const COLUMNS = [
  "1,234.5\n-0.5\n2e3\nn/a",
  "1.234,5\n1 234,5\n1’000\n5-",
  "$12\n($5)\nUS$ 7.50\n12 %",
  "3 kg\n4.5 kg\n−6 kg",
  "2024-01-31\n2024-02\n2024/2/29T18:00:00+01:00",
  "31/01/2024\n1/2/24\n31.01.2024 6:00:30 PM",
  "January 31, 2024\n1st Feb 99\n18.00.00",
  "Yes\nyes.\nNO\nno\n?",
];

const SHEET = `<worksheet><dimension ref="A1:B3"/><cols><col min="1" max="1" hidden="1"/></cols><sheetData>
  <row r="1"><c r="A1" t="inlineStr"><is><t>x</t></is></c><c r="B1" t="str"><v>y</v></c></row>
  <row r="2" hidden="1"><c r="A2" s="1"><v>45000</v></c><c r="B2" s="2"><v>1.5</v></c></row>
  <row r="3"><c r="A3"><f>A2</f></c><c r="B3" t="b"><v>1</v></c><c r="C3"/></row>
  <row r="4"><c r="A4" t="d"><v>2024-03-05T13:08:00</v></c><c r="B4" t="d"><v>PT1H<![CDATA[30M]]></v></c></row>
  </sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells></worksheet>`;
const SHEETS = `<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  <workbookPr date1904="true"/>
  <sheets><sheet name="a" state="hidden" r:id="s0"/><sheet name="b" r:id="s1"/></sheets></workbook>`;

async function engineSeeds() {
  const file = { name: "t.csv", digest: "0", sheet: "s" };
  const named = {
    source: "table",
    file,
    target: "a",
    inputs: ["b"],
    missing: ["-"],
    types: [{ name: "a", type: "date" }],
  };
  const documents = [
    ...catalogue.datasets.map(({ defaults }) => defaults),
    { version: 1, data: named },
    ...(await sample(experimentsOf(...GENERATED), 200)),
    ...(await sample(experimentsOf("table"), 200)),
    ...(await sample(experimentsOf("mnist"), 30)),
  ];
  const choices = await sample(fc.noBias(fc.uint8Array({ minLength: 250, maxLength: 250 })), documents.length);
  return documents.map((document, index) => Buffer.concat([Buffer.from(`${json(document)}\0`), choices[index]]));
}

export const seeds = {
  engine: await engineSeeds(),
  link: [link, encodeLink(content), `<${address.replace("#", "%23")}>`, `${link.slice(0, 40)}\r\n> ${link.slice(40)}`],
  linked: [json(content)],
  tensorflow: [
    "https://playground.tensorflow.org/#activation=relu&batchSize=7&dataset=xor&learningRate=0.1&networkShape=4,2&seed=0.5",
    "#problem=regression&amp;regDataset=reg-gauss&regularization=L1&regularizationRate=0.1&noise=5&initZero=true).",
    "#x=false%26sinX=true&percTrainData=70&regularization_hide=true&numNodes1_hide=true&networkShape=3",
  ],
  attributes: [json(experiment), link].map(
    (it) => `${it}\x0012\0step\0fast\0 \0loss, network\0width\0*\0play\0Try\0dark`,
  ),
  entries: [
    `Week 3\r\n\r\nName,Link\r\n"Lovelace, ""Ada""","${address}"\r\nBo,\r\n`,
    `- [Ada](${address})\nBo:\n\n${link};;`,
    `> Ada ${address.slice(0, 60)}\n> ${address.slice(60)}`,
  ],
  safetensors: [weights, halves("F16"), halves("BF16"), halves("F64").replace("[4]", "[1]")],
  saved: [`${json(manifest)}\0weights\0${json(table)}`, timeless(writeSaved({ ...manifest, weights, table }))],
  lesson: steps.map((step) => json({ version: 1, title: "", steps: [{ ...step, experiment: { version: 1 } }] })),
  prose: steps.map((step) => step.explain),
  table: [
    'Survey\n\nid,"size, cm",kind\n,(cm),\n1,2.5,a\n2,3.5,"b ""c"""\n3,NA,a\nTotal,6,\nSource: ours\n',
    "\ufeffwhen;price;\r\n31.01.2024;1,5 €;\r\n01.02.2024;2,5 €;\r\n",
    "# x y\n1   2\n3\t4\n5 6\n",
    '"a"\t"b"\n"r1"\t1\t2\n"r2"\t3\t4\n',
    "0|1|2\n5|6|7\n8|9\n",
    Buffer.from("\ufeffä,b\n1,2\n", "utf16le"),
    Buffer.from("größe, b\n1, \x80\n", "latin1"),
  ],
  sheet: [SHEET, SHEET.replaceAll(/ r="\w+"/g, ""), `${SHEET}\0${SHEETS}`],
  column: COLUMNS,
};
